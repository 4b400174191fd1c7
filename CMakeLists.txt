cmake_minimum_required(VERSION 3.19)
project(torchport VERSION 0.1.0 LANGUAGES C)

option(TORCHPORT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TORCHPORT_FUZZ "Link the fuzz targets; needs Clang and TORCHPORT_SANITIZE" OFF)
option(TORCHPORT_STATIC "Link jansson, libuv and tree-sitter into the program" OFF)
option(TORCHPORT_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
if(TORCHPORT_SANITIZE)
  # Optimising further doubles the time of this build, which the tests do not win back.
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

# Walking tree-sitter's tree is many small calls, which only inline across files.
if(NOT TORCHPORT_SANITIZE AND (CMAKE_BUILD_TYPE STREQUAL Release OR CMAKE_CONFIGURATION_TYPES))
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE)
endif()

include(cmake/Libraries.cmake)

# From here on, the code is ours.
include_directories("${CMAKE_SOURCE_DIR}")
if(WIN32)
  # libuv includes <windows.h>, whose parts for windows and drawing take names such as INPUT.
  add_compile_definitions(WIN32_LEAN_AND_MEAN NOGDI NOUSER)
endif()
if(TORCHPORT_FUZZ)
  add_compile_options(-g -fsanitize=fuzzer-no-link)
endif()
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wno-missing-field-initializers
    $<$<BOOL:${TORCHPORT_WERROR}>:-Werror>)
endif()

function(add_layer name)
  file(GLOB sources CONFIGURE_DEPENDS "${name}/*.c")
  add_library(${name} STATIC ${sources})
endfunction()

add_layer(base)

add_executable(embed-mappings mappings/tools/embed.c mappings/rule_groups.c)
target_link_libraries(embed-mappings base jansson)
file(GLOB_RECURSE mapping_data CONFIGURE_DEPENDS RELATIVE "${CMAKE_SOURCE_DIR}/mappings"
  mappings/*.json mappings/*.py recorder/*.py)
list(FILTER mapping_data EXCLUDE REGEX "^tools/")
list(TRANSFORM mapping_data PREPEND "mappings/" OUTPUT_VARIABLE mapping_paths)
add_custom_command(OUTPUT mapping_data.c
  COMMAND embed-mappings "${CMAKE_BINARY_DIR}/mapping_data.c" ${mapping_data}
  WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}/mappings"
  DEPENDS embed-mappings ${mapping_paths})

add_layer(mappings)
target_sources(mappings PRIVATE "${CMAKE_BINARY_DIR}/mapping_data.c")
target_link_libraries(mappings PUBLIC base PRIVATE jansson)

add_layer(analysis)
target_link_libraries(analysis PUBLIC mappings PRIVATE tree_sitter_python)

add_layer(protocol)
target_link_libraries(protocol PUBLIC base jansson)

file(GLOB_RECURSE server_sources CONFIGURE_DEPENDS server/*.c)
list(FILTER server_sources EXCLUDE REGEX "/server/main\\.c$")
add_library(server STATIC ${server_sources})
target_compile_definitions(server PUBLIC TORCHPORT_VERSION="${PROJECT_VERSION}")
target_link_libraries(server PUBLIC analysis protocol libuv Iconv::Iconv)

add_executable(torchport server/main.c)
target_link_libraries(torchport server)

if(NOT SKBUILD)
  add_executable(torchport-probe tests/probe/probe.c)
  target_link_libraries(torchport-probe analysis jansson)
  add_executable(torchport-shapes tests/probe/shapes.c)
  target_link_libraries(torchport-shapes server tree_sitter_python)
  add_executable(torchport-parse EXCLUDE_FROM_ALL tests/bench/parse.c)
  target_link_libraries(torchport-parse base tree_sitter_python libuv)
  if(NOT MSVC)
    add_subdirectory(tests/fuzz)
  endif()
endif()

include(cmake/Install.cmake)
