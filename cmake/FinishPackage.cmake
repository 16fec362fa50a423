# CPack runs this on a package's files, just before it packs them.
if(CPACK_GFC_MISSING_LICENCES)
  list(JOIN CPACK_GFC_MISSING_LICENCES ", " names)
  message(FATAL_ERROR "A package must hold the licences of ${names}, which were not found. Remove the toolchain "
    "that ./x installed and build/release, so that both are made again.")
endif()

if(CPACK_GENERATOR STREQUAL DEB)
  set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
  # Debian's zsh has site-functions only under /usr/local.
  file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
  file(COPY_FILE "${share}/doc/gfc/licences/gfc.txt" "${share}/doc/gfc/copyright")
endif()
