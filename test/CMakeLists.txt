add_subdirectory(fuzz)

find_package(Catch2 3 CONFIG QUIET HINTS ${CUTIDY_DEPS_DIR}/catch2)
if(NOT Catch2_FOUND)
  message(STATUS "Catch2 3 was not found, so the tests are left out. scripts/test installs it.")
  return()
endif()

# A folder called `data` holds what tests read, not tests.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "(^|/)data/|^(fuzz|tools)/")
if(NOT TARGET cutidy_runtime_core)
  list(FILTER sources EXCLUDE REGEX "^runtime/")
endif()
add_executable(cutidy_tests ${sources})
target_link_libraries(cutidy_tests PRIVATE cutidy_tool Catch2::Catch2WithMain
  $<TARGET_NAME_IF_EXISTS:cutidy_runtime_core>)
# NPP's headers may be installed apart from the toolkit.
find_path(CUTIDY_NPP_HEADERS nppdefs.h HINTS ${CUTIDY_DEPS_DIR}/npp PATH_SUFFIXES
  targets/${CMAKE_SYSTEM_PROCESSOR}-linux/include targets/sbsa-linux/include)
target_compile_definitions(cutidy_tests PRIVATE
  CUTIDY_COMPILER="${CMAKE_CXX_COMPILER}"
  CUTIDY_NPP_HEADERS="${CUTIDY_NPP_HEADERS}"
  CUTIDY_PROGRAM="$<TARGET_FILE:cutidy>"
  CUTIDY_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  CUTIDY_LLVM_PROGRAMS="${LLVM_TOOLS_BINARY_DIR}"
  CUTIDY_BUILD_DIR="${PROJECT_BINARY_DIR}")
# Tests spend their time in the program, so optimising them would only slow the build.
target_compile_options(cutidy_tests PRIVATE -O0)
target_precompile_headers(cutidy_tests PRIVATE
  <catch2/catch_test_macros.hpp> <catch2/generators/catch_generators.hpp>
  <catch2/matchers/catch_matchers_string.hpp> <llvm/ADT/ArrayRef.h> <llvm/ADT/StringRef.h>
  <llvm/Support/Error.h> <filesystem> <functional> <map>)
add_dependencies(cutidy_tests cutidy)

# The tests of the bundled declarations read them, and the toolkit's, through libclang.
find_library(CUTIDY_LIBCLANG clang PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
if(CUTIDY_LIBCLANG)
  add_executable(cutidy_describe tools/describe_declarations.cpp)
  target_include_directories(cutidy_describe SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS} ${LLVM_INSTALL_PREFIX}/include)
  target_link_libraries(cutidy_describe PRIVATE cutidy_options ${CUTIDY_LIBCLANG})
  set_target_properties(cutidy_describe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(cutidy_tests cutidy_describe)
endif()

include(Catch)
catch_discover_tests(cutidy_tests PROPERTIES SKIP_RETURN_CODE 4 TIMEOUT 300)
