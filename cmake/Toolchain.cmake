# Finds Clang's libraries, and the tools that make a build quick.

set(CUTIDY_LLVM_MAJOR 22)
find_package(LLVM ${CUTIDY_LLVM_MAJOR}.1 REQUIRED CONFIG HINTS /usr/lib/llvm-${CUTIDY_LLVM_MAJOR})

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

if(EXISTS ${LLVM_TOOLS_BINARY_DIR}/ld.lld)
  add_link_options(-B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld)
endif()

add_library(llvm_support INTERFACE)
target_include_directories(llvm_support SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(llvm_support INTERFACE LLVMSupport)
