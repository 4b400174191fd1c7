# Defines the targets `jansson`, `libuv` and `Iconv::Iconv`, or names all that is missing at once.

# `debian` and `homebrew` are the names of the packages that bring it.
macro(lacking what debian homebrew)
  list(APPEND missing "${what}")
  list(APPEND missing_debian ${debian})
  list(APPEND missing_homebrew ${homebrew})
endmacro()

macro(stop_if_lacking)
  if(missing)
    list(JOIN missing ", " missing)
    list(JOIN missing_debian " " missing_debian)
    list(JOIN missing_homebrew " " missing_homebrew)
    message(FATAL_ERROR "torchport cannot be built without: ${missing}\n"
      "  Debian, Ubuntu: apt-get install ${missing_debian}\n"
      "  macOS: brew install ${missing_homebrew}\n" "${ARGN}")
  endif()
endmacro()

# The remaining arguments are the names that its static library goes by.
macro(add_system_library name debian)
  pkg_check_modules(${name} QUIET IMPORTED_TARGET ${name})
  add_library(${name} INTERFACE)
  if(NOT ${name}_FOUND)
    lacking(${name} ${debian} ${name})
  elseif(TORCHPORT_STATIC)
    find_library(${name}_ARCHIVE NAMES ${ARGN} HINTS ${${name}_LIBRARY_DIRS} ${${name}_LIBDIR})
    if(NOT ${name}_ARCHIVE)
      lacking("${name}'s static library" ${debian} ${name})
      set(advice "Where the system has only shared libraries, link to those: pass "
        "-DTORCHPORT_STATIC=OFF to cmake, or "
        "--config-settings=cmake.define.TORCHPORT_STATIC=OFF to pip.")
    endif()
    set(needs ${${name}_STATIC_LIBRARIES})
    list(REMOVE_ITEM needs jansson uv uv_a)
    target_include_directories(${name} SYSTEM INTERFACE ${${name}_INCLUDE_DIRS})
    target_link_libraries(${name} INTERFACE ${${name}_ARCHIVE} ${needs})
  else()
    target_link_libraries(${name} INTERFACE PkgConfig::${name})
  endif()
endmacro()

find_package(PkgConfig QUIET)
if(NOT PKG_CONFIG_FOUND)
  lacking("pkg-config, which finds jansson and libuv"
    "pkg-config;libjansson-dev;libuv1-dev" "pkg-config;jansson;libuv")
  stop_if_lacking()
endif()

add_system_library(jansson libjansson-dev libjansson.a)
add_system_library(libuv libuv1-dev libuv.a libuv_a.a)
include("${CMAKE_CURRENT_LIST_DIR}/TreeSitter.cmake")
stop_if_lacking(${advice})
add_tree_sitter()

find_package(Iconv REQUIRED)
if(TORCHPORT_STATIC)
  find_package(Threads REQUIRED)
  target_link_libraries(libuv INTERFACE Threads::Threads ${CMAKE_DL_LIBS})
endif()
