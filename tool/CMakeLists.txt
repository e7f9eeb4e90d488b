# All but main is a library, so that tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(cutidy_tool STATIC ${sources})
target_link_libraries(cutidy_tool PUBLIC cutidy_driver cutidy_frontend cutidy_report
  cutidy_protocol LLVMDebugInfoDWARF LLVMObject ${CMAKE_DL_LIBS})
target_compile_definitions(cutidy_tool PRIVATE CUTIDY_VERSION="${PROJECT_VERSION}")

add_executable(cutidy main.cpp)
target_link_libraries(cutidy PRIVATE cutidy_tool)
if(TARGET cutidy_host)
  add_dependencies(cutidy cutidy_host)
endif()
