# Installs the licence of everything that is linked into gfc and libgfc. docs/installing.md lists them.
set(GFC_LICENCES share/doc/gfc/licences)

# Takes the text from share/licenses/<package> under a prefix, where ./x keeps those of the pinned toolchain.
function(gfc_install_licence name package)
  find_file(GFC_LICENCE_OF_${name} NAMES LICENSE LICENSE.TXT LICENSE.txt LICENSE.MIT RUNTIME.LIBRARY.EXCEPTION
    PATHS ${CMAKE_PREFIX_PATH} ${ANTLR4_ROOT} PATH_SUFFIXES share/licenses/${package} NO_DEFAULT_PATH)
  if(GFC_LICENCE_OF_${name})
    install(FILES ${GFC_LICENCE_OF_${name}} DESTINATION ${GFC_LICENCES} RENAME ${name}.txt)
  else()
    set_property(GLOBAL APPEND PROPERTY GFC_MISSING_LICENCES ${name})
  endif()
endfunction()

# For code inside another library, whose terms are only in the comment with a copyright at the top of its header.
function(gfc_install_notice name header)
  file(READ ${header} text)
  string(REGEX MATCH "/\\*[^/]*Copyright([^*]|\\*[^/])*\\*/" notice "${text}")
  if(notice STREQUAL "")
    set_property(GLOBAL APPEND PROPERTY GFC_MISSING_LICENCES ${name})
    return()
  endif()
  file(WRITE ${PROJECT_BINARY_DIR}/to_install/${name}.txt "${notice}\n")
  install(FILES ${PROJECT_BINARY_DIR}/to_install/${name}.txt DESTINATION ${GFC_LICENCES})
endfunction()

install(FILES LICENSE DESTINATION ${GFC_LICENCES} RENAME gfc.txt)
gfc_install_licence(llvm llvmdev/llvm)
# LLVM's packages leave this one out.
install(FILES cmake/licences/llvm-regex.txt DESTINATION ${GFC_LICENCES})
gfc_install_notice(llvm-xxhash ${LLVM_INCLUDE_DIR}/llvm/Support/xxhash.h)
gfc_install_notice(llvm-unicode ${LLVM_INCLUDE_DIR}/llvm/Support/ConvertUTF.h)
gfc_install_licence(antlr antlr-cpp-runtime)
gfc_install_licence(cli11 cli11)
gfc_install_licence(fmt fmt)
gfc_install_licence(nlohmann-json nlohmann_json)
gfc_install_licence(tomlplusplus tomlplusplus)
if(GFC_STATIC)
  gfc_install_licence(libffi libffi)
  gfc_install_licence(zlib zlib)
  gfc_install_licence(zstd zstd-static)
  gfc_install_licence(gcc-runtime gcc)
  # Such a build is made to be handed on.
  get_property(missing GLOBAL PROPERTY GFC_MISSING_LICENCES)
  if(missing)
    list(JOIN missing ", " names)
    install(CODE "message(FATAL_ERROR \"gfc cannot be installed without the licences of ${names}.\")")
  endif()
endif()
