# Defines the target `tree_sitter_python`: the tree-sitter runtime with the Python grammar.
# A recent pair on the system is used as it is. Otherwise both come from their makers' npm packages.

pkg_check_modules(SYSTEM_TREE_SITTER QUIET IMPORTED_TARGET
  tree-sitter>=0.25 tree-sitter-python>=0.25)
if(SYSTEM_TREE_SITTER_FOUND)
  add_library(tree_sitter_python INTERFACE)
  target_link_libraries(tree_sitter_python INTERFACE PkgConfig::SYSTEM_TREE_SITTER)
  return()
endif()

set(TORCHPORT_DOWNLOADS "${CMAKE_BINARY_DIR}/downloads" CACHE PATH
  "Where the tree-sitter tarballs are kept; put them there to build offline")

function(unpack_npm_package name version sha256 result)
  set(tarball "${TORCHPORT_DOWNLOADS}/${name}-${version}.tgz")
  set(folder "${CMAKE_BINARY_DIR}/third_party/${name}-${version}")
  set(${result} "${folder}/package" PARENT_SCOPE)
  if(EXISTS "${folder}/unpacked")
    return()
  endif()
  if(NOT EXISTS "${tarball}")
    find_program(NPM NAMES npm npm.cmd)
    if(NOT NPM)
      message(FATAL_ERROR "npm is needed to fetch ${name}@${version}. Install npm, or put the "
        "tarball in ${TORCHPORT_DOWNLOADS}.")
    endif()
    file(MAKE_DIRECTORY "${TORCHPORT_DOWNLOADS}")
    execute_process(COMMAND "${NPM}" pack --silent "${name}@${version}"
      WORKING_DIRECTORY "${TORCHPORT_DOWNLOADS}" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  endif()
  file(SHA256 "${tarball}" actual)
  if(NOT actual STREQUAL sha256)
    message(FATAL_ERROR "${tarball} has sha256 ${actual}, not ${sha256}. Delete it and try again.")
  endif()
  file(ARCHIVE_EXTRACT INPUT "${tarball}" DESTINATION "${folder}")
  file(TOUCH "${folder}/unpacked")
endfunction()

unpack_npm_package(tree-sitter 0.25.1
  07aeba8dd71630e7e72b2d4ca3bd2680c3471824100cc5ebff44e78a6ed0b6d3 runtime)
unpack_npm_package(tree-sitter-python 0.25.0
  63b76b3fa8181fd79eaad4abcdb21e2babcb504dbfc7710a89934fa456d26096 grammar)

set(runtime "${runtime}/vendor/tree-sitter/lib")
add_library(tree_sitter_python STATIC
  "${runtime}/src/lib.c" "${grammar}/src/parser.c" "${grammar}/src/scanner.c")
target_include_directories(tree_sitter_python SYSTEM PUBLIC "${runtime}/include")
target_include_directories(tree_sitter_python PRIVATE "${runtime}/src" "${grammar}/src")
