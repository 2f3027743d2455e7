# Run by CPack on the staged files: Debian wants a copyright file, and its documents compressed.

if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
file(RENAME ${share}/doc/jogak/LICENSE ${share}/doc/jogak/copyright)
file(COPY_FILE ${CPACK_JOGAK_SOURCE}/CHANGELOG.md ${share}/doc/jogak/changelog)
file(GLOB manuals ${share}/man/*/*)
execute_process(COMMAND gzip -9n ${share}/doc/jogak/changelog ${manuals} COMMAND_ERROR_IS_FATAL ANY)
