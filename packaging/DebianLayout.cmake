# Run by CPack on the staged files: moves them to where Debian wants them.

if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
# Slim images keep only the file of this name.
file(RENAME ${share}/doc/cutidy/NOTICES ${share}/doc/cutidy/copyright)
execute_process(COMMAND gzip -9n ${share}/man/man1/cutidy.1 COMMAND_ERROR_IS_FATAL ANY)
