# Has CPack make the archive and the .deb of a build that needs only the C library, and writes PackWindows.cmake.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  add_library(gfc_older_libstdcxx OBJECT ${CMAKE_CURRENT_LIST_DIR}/package/older_libstdcxx.cpp)
  target_link_libraries(gfc_runtime PRIVATE gfc_older_libstdcxx)
  gfc_hold_to_standard(gfc_older_libstdcxx)
endif()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_FILE_NAME gfc-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_VENDOR "The gfc authors")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION "gfc checks, compiles and runs branching films, scenes, keyframe movies,
sentence animation and monster AI. It comes with a language server, a
runtime for games, a library for hot reload and a CMake package.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/FinishPackage.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
# The compiler's own C library is the oldest that the binaries are sure to run on, whatever this machine has.
find_file(GFC_GLIBC_FEATURES features.h PATHS ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH)
if(GFC_GLIBC_FEATURES)
  file(STRINGS ${GFC_GLIBC_FEATURES} glibc_minor REGEX "^#define[ \t]+__GLIBC_MINOR__")
  string(REGEX MATCH "[0-9]+" glibc_minor "${glibc_minor}")
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.${glibc_minor})")
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # Without dpkg to ask, CPack would say i386.
  set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE amd64)
endif()

include(CPack)

# The runtime for Windows is a build of its own, from the same translation units.
get_property(runtime_units TARGET gfc_runtime PROPERTY GFC_TRANSLATION_UNITS)
configure_file(${CMAKE_CURRENT_LIST_DIR}/windows/Pack.cmake.in PackWindows.cmake @ONLY)
