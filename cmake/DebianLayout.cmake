# Run by CPack on the files that it is about to pack.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
  # Debian's zsh reads site-functions below /usr/local only.
  file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
  execute_process(COMMAND gzip -9 --no-name "${share}/man/man1/labrun.1" COMMAND_ERROR_IS_FATAL ANY)
endif()
