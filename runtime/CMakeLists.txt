# The library that `cutidy run` injects, and the stand-in for a GPU.

function(runtime_library name type)
  cmake_parse_arguments(ARG "" "" "FOLDERS;USES" ${ARGN})
  list(TRANSFORM ARG_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARG_FOLDERS})
  add_library(${name} ${type} ${sources})
  target_link_libraries(${name} PUBLIC cutidy_options ${ARG_USES})
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

runtime_library(cutidy_protocol STATIC FOLDERS protocol)
configure_file(${PROJECT_SOURCE_DIR}/include/cutidy/reduction.h
  ${PROJECT_BINARY_DIR}/include/cutidy/reduction.h COPYONLY)

# Only CUDA 13 has the `cccl` folder. conda's layout has everything under `targets`.
find_program(CUTIDY_NVCC nvcc)
file(REAL_PATH ${CUTIDY_NVCC} nvcc)
find_path(CUTIDY_CUDA_ROOT include/cccl NO_DEFAULT_PATH
  PATHS ENV CUDA_PATH ENV CUDA_HOME ${nvcc}/../.. /usr/local/cuda /opt/cuda /usr
    ${CUTIDY_DEPS_DIR}/cuda
  PATH_SUFFIXES targets/x86_64-linux
  DOC "The CUDA 13 toolkit that the runtime is built against")
find_path(CUTIDY_CUPTI_INCLUDE cupti_callbacks.h HINTS ${CUTIDY_CUDA_ROOT}
  PATH_SUFFIXES include extras/CUPTI/include ../../extras/CUPTI/include)
find_library(CUTIDY_CUDART libcudart.so.13 HINTS ${CUTIDY_CUDA_ROOT} PATH_SUFFIXES lib64 lib)
if(NOT CUTIDY_CUDA_ROOT OR NOT CUTIDY_CUPTI_INCLUDE OR NOT CUTIDY_CUDART
    OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  message(WARNING "`cutidy run` will not work: it needs x86-64, and CUDA 13 with CUPTI's headers. "
    "Set CUTIDY_CUDA_ROOT to the toolkit.")
  return()
endif()

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)

# Writes MACRO(name) for each name in `text` that matches `pattern`.
function(list_names file macro pattern text)
  string(REGEX MATCHALL "${pattern}" names "${text}")
  list(TRANSFORM names REPLACE "${pattern}" "${macro}(\\1)\n")
  list(REMOVE_DUPLICATES names)
  string(JOIN "" content ${names})
  file(CONFIGURE OUTPUT ${generated}/${file} CONTENT "${content}")
endfunction()

file(READ ${CUTIDY_CUDA_ROOT}/include/driver_types.h text)
list_names(runtime_statuses.inc STATUS "\n +(cudaSuccess|cudaError[A-Za-z]+) += " "${text}")
file(READ ${CUTIDY_CUDA_ROOT}/include/cuda.h text)
list_names(driver_statuses.inc STATUS "\n +(CUDA_ERROR_[A-Z_]+) += " "${text}")
execute_process(COMMAND ${CMAKE_NM} --dynamic --defined-only ${CUTIDY_CUDART}
  OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
list_names(cudart_functions.inc EXPORTED " T (_*cuda[A-Za-z0-9_]+)" "${text}")

runtime_library(cutidy_runtime_core STATIC FOLDERS calls process reductions rules shadow
  USES cutidy_contracts cutidy_protocol)
target_include_directories(cutidy_runtime_core SYSTEM PUBLIC
  ${CUTIDY_CUDA_ROOT}/include ${CUTIDY_CUPTI_INCLUDE} ${generated})

# They carry their own C++ library, so as not to force a version of it on the program.
function(injected_library name folder)
  runtime_library(${name} SHARED FOLDERS ${folder} USES cutidy_runtime_core ${CMAKE_DL_LIBS} ${ARGN})
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/exports.map)
  target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc
    LINKER:--version-script=${exports} LINKER:-z,defs LINKER:-z,now LINKER:-z,nodelete)
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CUTIDY_RESOURCE_DIR}
    LINK_DEPENDS ${exports} BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")
endfunction()

injected_library(cutidy_runtime hooks)

# Under the real library's name, so that the loader looks no further.
injected_library(cutidy_host host_device cutidy_runtime)
set_target_properties(cutidy_host PROPERTIES NO_SONAME ON)
target_link_options(cutidy_host PRIVATE LINKER:-soname,libcudart.so.13)
