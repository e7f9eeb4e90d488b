# Run by CPack on the staged files: no package is made of files that need a newer system.

execute_process(
  COMMAND ${CPACK_CUTIDY_PYTHON} -B ${CMAKE_CURRENT_LIST_DIR}/promise.py ${CPACK_TEMPORARY_DIRECTORY}
  COMMAND_ERROR_IS_FATAL ANY)
