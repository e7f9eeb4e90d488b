# Lays out the headers that the program needs when it runs.

set(foreign_headers "opencl|hlsl|hexagon|hvx_|riscv|sifive|andes|velintrin|wasm|altivec|ppc_|zos_")
string(APPEND foreign_headers "|s390|^vecintrin|msa\\.h|l(a)?sxintrin|_hip_|spirv|openmp_wrappers")
string(APPEND foreign_headers "|llvm_(libc|offload)_wrappers|xray|profile|fuzzer|modulemap")
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm")
  string(APPEND foreign_headers "|arm(_|64|intr)")
endif()
# Debian's folder is a link, which would be copied as one.
file(REAL_PATH ${LLVM_LIBRARY_DIR}/clang/${CUTIDY_LLVM_MAJOR}/include clang_headers)
file(GLOB headers RELATIVE ${clang_headers} ${clang_headers}/*)
list(FILTER headers EXCLUDE REGEX ${foreign_headers})
list(TRANSFORM headers PREPEND ${clang_headers}/)
file(COPY ${headers} DESTINATION ${CUTIDY_RESOURCE_DIR}/include)

set(own_headers ${PROJECT_SOURCE_DIR}/frontend/headers)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${own_headers}
  ${own_headers}/*.h ${own_headers}/*.hpp ${own_headers}/*.cuh)
foreach(header IN LISTS headers)
  configure_file(${own_headers}/${header} ${CUTIDY_RESOURCE_DIR}/${header} COPYONLY)
endforeach()

# The program's last resort for a toolkit is the one that scripts/setup installed.
if(EXISTS ${CUTIDY_DEPS_DIR}/cuda)
  file(CREATE_LINK ${CUTIDY_DEPS_DIR}/cuda ${CUTIDY_RESOURCE_DIR}/cuda SYMBOLIC)
endif()
