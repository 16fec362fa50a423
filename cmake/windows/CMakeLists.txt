# The runtime for 64-bit Windows, as an archive. Pack.cmake.in configures this project for MinGW.
cmake_minimum_required(VERSION 3.25)
project(gfc_windows LANGUAGES CXX)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)

include(${root}/cmake/Targets.cmake)
set(CMAKE_CXX_EXTENSIONS OFF)
add_subdirectory(${root}/runtime runtime)
if(GFC_TRANSLATION_UNITS)
  set_property(TARGET gfc_runtime PROPERTY SOURCES ${GFC_TRANSLATION_UNITS})
endif()
target_compile_options(gfc_runtime PRIVATE -O2 -fno-exceptions -fno-rtti ${GFC_WARNINGS})
target_link_options(gfc_runtime_shared PRIVATE -s)

# Unlike the import library that GNU ld writes, this one is in Microsoft's own format, which every linker reads.
set(exports ${PROJECT_BINARY_DIR}/runtime/gfc_runtime.def)
add_custom_command(OUTPUT gfc_runtime.lib COMMAND ${GFC_DLLTOOL} -m i386:x86-64 -d ${exports} -l gfc_runtime.lib
  DEPENDS ${exports} VERBATIM)
add_custom_target(import_library ALL DEPENDS gfc_runtime.lib gfc_runtime_shared)

install(DIRECTORY ${root}/runtime/ DESTINATION . PATTERN jit.h EXCLUDE PATTERN arena.sbl EXCLUDE)
install(TARGETS gfc_runtime DESTINATION lib)
install(FILES $<TARGET_FILE:gfc_runtime_shared> ${PROJECT_BINARY_DIR}/gfc_runtime.lib DESTINATION lib/gfc)
install(FILES ${root}/docs/windows.md DESTINATION .)
install(FILES ${root}/LICENSE DESTINATION licences RENAME gfc.txt)
# The DLL holds parts of these two. The texts are those of Debian's packages.
install(FILES /usr/share/doc/mingw-w64-common/copyright DESTINATION licences RENAME mingw-w64.txt)
install(FILES /usr/share/doc/gcc-mingw-w64-base/copyright DESTINATION licences RENAME gcc-runtime.txt)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME gfc-runtime-${GFC_VERSION}-windows-x86_64)
include(CPack)
