# CPack runs this on a package's files, just before it packs them.
if(CPACK_GENERATOR STREQUAL DEB)
  set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
  # Debian's zsh has site-functions only under /usr/local.
  file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
  file(COPY_FILE "${share}/doc/gfc/licences/gfc.txt" "${share}/doc/gfc/copyright")
endif()
