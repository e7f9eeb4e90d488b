# How the project declares its libraries.

option(CUTIDY_WERROR "Treat compiler warnings as errors" OFF)

add_library(cutidy_options INTERFACE)
target_include_directories(cutidy_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(cutidy_options INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${CUTIDY_WERROR}>:-Werror>)

# When it optimises, GCC 12 sees these in correct uses of std::string and std::optional.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_compile_options(cutidy_options INTERFACE -Wno-restrict -Wno-maybe-uninitialized)
endif()

# cutidy_library(NAME [USES target...]): every source in the current folder and below.
function(cutidy_library name)
  cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC cutidy_options ${ARG_USES})
endfunction()

# cutidy_embed(TARGET NAME GLOB): NAME.inc lists the matching files as {"name", "text"} pairs.
function(cutidy_embed target name pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.inc)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DPATTERN=${pattern} -DOUTPUT=${output}
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()

# Every target shares one include root, so a step of the build checks what each folder includes.
set(layered_sources "")
foreach(folder support contracts report analysis checks driver frontend runtime tool)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.h ${folder}/*.cpp)
  list(APPEND layered_sources ${found})
endforeach()
add_custom_command(OUTPUT layers.checked
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/Layers.cmake
  COMMAND ${CMAKE_COMMAND} -E touch layers.checked
  DEPENDS ${layered_sources} ${PROJECT_SOURCE_DIR}/cmake/Layers.cmake
  COMMENT "Checking what each folder includes"
  VERBATIM)
add_custom_target(cutidy_layers ALL DEPENDS layers.checked)
