# add_tree_sitter() defines `tree_sitter_python`: the tree-sitter runtime with the Python grammar.
# A recent pair on the system is used as it is. Otherwise both come from their makers' npm packages.

set(TORCHPORT_DOWNLOADS "${CMAKE_BINARY_DIR}/downloads" CACHE PATH
  "Where the tree-sitter tarballs are kept; put them there to build offline")
set(runtime_package tree-sitter 0.25.1
  07aeba8dd71630e7e72b2d4ca3bd2680c3471824100cc5ebff44e78a6ed0b6d3)
set(grammar_package tree-sitter-python 0.25.0
  63b76b3fa8181fd79eaad4abcdb21e2babcb504dbfc7710a89934fa456d26096)

function(need_npm_for name version sha256)
  if(NOT EXISTS "${TORCHPORT_DOWNLOADS}/${name}-${version}.tgz")
    set(needs_npm TRUE PARENT_SCOPE)
  endif()
endfunction()

function(unpack_npm_package result name version sha256)
  set(tarball "${TORCHPORT_DOWNLOADS}/${name}-${version}.tgz")
  set(folder "${CMAKE_BINARY_DIR}/third_party/${name}-${version}")
  set(${result} "${folder}/package" PARENT_SCOPE)
  if(EXISTS "${folder}/unpacked")
    return()
  endif()
  if(NOT EXISTS "${tarball}")
    file(MAKE_DIRECTORY "${TORCHPORT_DOWNLOADS}")
    execute_process(COMMAND "${NPM}" pack --loglevel=error "${name}@${version}"
      WORKING_DIRECTORY "${TORCHPORT_DOWNLOADS}" OUTPUT_QUIET RESULT_VARIABLE failed)
    if(failed)
      message(FATAL_ERROR "npm could not fetch ${name}@${version}. To build offline, set "
        "TORCHPORT_DOWNLOADS to a folder that holds ${name}-${version}.tgz.")
    endif()
  endif()
  file(SHA256 "${tarball}" actual)
  if(NOT actual STREQUAL sha256)
    message(FATAL_ERROR "${tarball} has sha256 ${actual}, not ${sha256}. Delete it and try again.")
  endif()
  file(ARCHIVE_EXTRACT INPUT "${tarball}" DESTINATION "${folder}")
  file(TOUCH "${folder}/unpacked")
endfunction()

function(add_tree_sitter)
  if(system_tree_sitter)
    add_library(tree_sitter_python INTERFACE)
    target_link_libraries(tree_sitter_python INTERFACE PkgConfig::SYSTEM_TREE_SITTER)
    return()
  endif()
  unpack_npm_package(runtime ${runtime_package})
  unpack_npm_package(grammar ${grammar_package})
  set(runtime "${runtime}/vendor/tree-sitter/lib")
  add_library(tree_sitter_python STATIC
    "${runtime}/src/lib.c" "${grammar}/src/parser.c" "${grammar}/src/scanner.c")
  target_compile_definitions(tree_sitter_python PRIVATE TREE_SITTER_REUSE_ALLOCATOR)
  target_include_directories(tree_sitter_python SYSTEM PUBLIC "${runtime}/include")
  target_include_directories(tree_sitter_python PRIVATE "${runtime}/src" "${grammar}/src")
endfunction()

if(NOT TORCHPORT_STATIC)
  pkg_check_modules(SYSTEM_TREE_SITTER QUIET IMPORTED_TARGET
    tree-sitter>=0.25 tree-sitter-python>=0.25)
  set(system_tree_sitter ${SYSTEM_TREE_SITTER_FOUND})
endif()
if(NOT system_tree_sitter)
  need_npm_for(${runtime_package})
  need_npm_for(${grammar_package})
  find_program(NPM NAMES npm.cmd npm)
  if(needs_npm AND NOT NPM)
    lacking("npm, which fetches tree-sitter's sources" npm node)
  endif()
endif()
