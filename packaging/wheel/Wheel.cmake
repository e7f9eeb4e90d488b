# Run by CPack's External generator on the staged files: makes the wheel of them.

# The hook's script is for pre-commit's own environments, which hold nothing but the wheel.
file(COPY_FILE ${CMAKE_CURRENT_LIST_DIR}/../../integrations/pre-commit/hook
  ${CPACK_TEMPORARY_DIRECTORY}/bin/cutidy-pre-commit)
execute_process(
  COMMAND ${CPACK_CUTIDY_PYTHON} -B ${CMAKE_CURRENT_LIST_DIR}/make_wheel.py
          --version ${CPACK_PACKAGE_VERSION} --platform ${CPACK_CUTIDY_PLATFORM}
          --summary ${CPACK_PACKAGE_DESCRIPTION_SUMMARY}
          ${CPACK_TEMPORARY_DIRECTORY} ${CPACK_TOPLEVEL_DIRECTORY}
  OUTPUT_VARIABLE CPACK_EXTERNAL_BUILT_PACKAGES OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
