# find_package(cutidy) gives:
#
#   cutidy_check(TARGET [ALL] [OPTIONS option...])
#     Adds the target cutidy_TARGET, which lints TARGET's sources with the flags they are built with.
#     It is part of the target `cutidy`, and with ALL of the default build too.
#   cutidy::cutidy      the program
#   cutidy::reduction   the folder of <cutidy/reduction.h>

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(cutidy_FOUND FALSE)
  set(cutidy_NOT_FOUND_MESSAGE "cutidy's package needs CMake 3.20 or later.")
  return()
endif()
cmake_policy(VERSION 3.20...3.25)

if(NOT TARGET cutidy::cutidy)
  # On Debian this file is also found through /lib, which is a link to /usr/lib.
  file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" _cutidy_prefix)
  cmake_path(SET _cutidy_prefix NORMALIZE "${_cutidy_prefix}/../../..")
  add_executable(cutidy::cutidy IMPORTED)
  set_property(TARGET cutidy::cutidy PROPERTY IMPORTED_LOCATION "${_cutidy_prefix}bin/cutidy")
  add_library(cutidy::reduction INTERFACE IMPORTED)
  target_include_directories(cutidy::reduction INTERFACE "${_cutidy_prefix}include")
  unset(_cutidy_prefix)
endif()

# Leaves out headers, which are linted through the sources, and what the build has yet to generate.
function(_cutidy_list_sources target)
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  set(kept "")
  foreach(source IN LISTS sources)
    if(NOT source MATCHES "\\$<|>$")
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}" NORMALIZE)
      if(NOT EXISTS "${source}")
        continue()
      endif()
    endif()
    list(APPEND kept "${source}")
  endforeach()
  set_property(TARGET ${target} PROPERTY CUTIDY_SOURCES
    "$<FILTER:${kept},INCLUDE,\\.(cu|c|cc|cpp|cxx)$>")
endfunction()

function(cutidy_check target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG ALL "" OPTIONS)
  if(NOT TARGET "${target}")
    message(FATAL_ERROR "cutidy_check: '${target}' is not a target")
  elseif(DEFINED ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "cutidy_check: put OPTIONS before '${ARG_UNPARSED_ARGUMENTS}'")
  elseif(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "cutidy_check: ${CMAKE_GENERATOR} writes no compile_commands.json")
  endif()
  get_target_property(original ${target} ALIASED_TARGET)
  if(original)
    set(target ${original})
  endif()
  set(all "")
  if(ARG_ALL)
    set(all ALL)
  endif()

  set_property(TARGET ${target} PROPERTY EXPORT_COMPILE_COMMANDS ON)
  # Later lines may still add sources.
  cmake_language(EVAL CODE
    "cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==] CALL _cutidy_list_sources ${target})")
  get_target_property(folder ${target} SOURCE_DIR)
  add_custom_target(cutidy_${target} ${all}
    COMMAND cutidy::cutidy check -p "${CMAKE_BINARY_DIR}"
            "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},CUTIDY_SOURCES>>" ${ARG_OPTIONS}
    WORKING_DIRECTORY "${folder}"
    COMMENT "Linting ${target} with cutidy"
    COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)
  if(NOT TARGET cutidy)
    add_custom_target(cutidy)
  endif()
  add_dependencies(cutidy cutidy_${target})
endfunction()
