# add_subdirectory(deem), and then target_link_libraries(game PRIVATE deem::deem).
cmake_minimum_required(VERSION 3.16)
project(deem LANGUAGES C)

option(DEEM_WITH_YAML "Read YAML, with libyaml" OFF)
option(DEEM_WITH_JSON "Read JSON, with cJSON" OFF)
option(DEEM_WITH_PATTERNS "Match `pattern` and `match`, with PCRE2" OFF)

add_library(deem STATIC deem.c)
add_library(deem::deem ALIAS deem)
target_include_directories(deem PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
set_target_properties(deem PROPERTIES C_STANDARD 11 POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)

# These come after the game's own flags, so they undo a fast mode for floats that it has set.
if(MSVC)
  target_compile_options(deem PRIVATE /fp:precise /utf-8 /bigobj)
else()
  target_compile_options(deem PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
  # With these, a game that links with --gc-sections carries only what it can reach.
  target_compile_options(deem PRIVATE -ffunction-sections -fdata-sections)
  find_package(Threads REQUIRED)
  target_link_libraries(deem PRIVATE m Threads::Threads)
endif()

function(deem_add_part option header suffix)
  if(NOT ${option})
    return()
  endif()
  find_path(${option}_INCLUDE_DIR ${header} PATH_SUFFIXES ${suffix})
  find_library(${option}_LIBRARY NAMES ${ARGN})
  if(NOT ${option}_INCLUDE_DIR OR NOT ${option}_LIBRARY)
    message(FATAL_ERROR "${option} needs ${header} and its library: install them, or set "
                        "${option}_INCLUDE_DIR and ${option}_LIBRARY")
  endif()
  target_compile_definitions(deem PRIVATE ${option})
  target_include_directories(deem SYSTEM PRIVATE "${${option}_INCLUDE_DIR}")
  target_link_libraries(deem PRIVATE "${${option}_LIBRARY}")
endfunction()

deem_add_part(DEEM_WITH_YAML yaml.h yaml yaml)
deem_add_part(DEEM_WITH_JSON cJSON.h cjson cjson)
deem_add_part(DEEM_WITH_PATTERNS pcre2.h pcre2 pcre2-8)
