# What `cmake --install` lays out. Nothing in it names its own place, so it can be moved.
include(CMakePackageConfigHelpers)
# Left to itself, GNUInstallDirs would choose by the machine that builds gfc.
set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where the libraries are installed, below the prefix")
include(GNUInstallDirs)

# The script is made on installing, so that building only gfc and its libraries is enough.
function(gfc_install_completions shell folder name)
  set(script ${PROJECT_BINARY_DIR}/to_install/${name})
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:gfc>\" completions ${shell} OUTPUT_FILE \"${script}\"
    COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${script} DESTINATION share/${folder})
endfunction()

# The toolchain links in an RPATH to its own libraries. INSTALL_REMOVE_ENVIRONMENT_RPATH removes that only where CMake
# has added another.
function(gfc_remove_installed_rpath target folder)
  set(installed "\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${folder}/$<TARGET_FILE_NAME:${target}>")
  install(CODE "file(RPATH_REMOVE FILE \"${installed}\")")
endfunction()

block()
  set(headers ${CMAKE_INSTALL_INCLUDEDIR})
  set(libraries ${CMAKE_INSTALL_LIBDIR})
  set(runtime_sources share/gfc/runtime)
  set(package ${CMAKE_INSTALL_LIBDIR}/cmake/gfc)
  set(made ${PROJECT_BINARY_DIR}/to_install)

  install(TARGETS gfc EXPORT gfcProgram)
  install(TARGETS gfc_library EXPORT gfcJit INCLUDES DESTINATION ${headers})
  add_dependencies(gfc_library gfc_runtime_shared)
  install(TARGETS gfc_runtime_shared DESTINATION ${libraries}/gfc)
  if(GFC_STATIC)
    gfc_remove_installed_rpath(gfc ${CMAKE_INSTALL_BINDIR})
    gfc_remove_installed_rpath(gfc_library ${CMAKE_INSTALL_LIBDIR})
    gfc_remove_installed_rpath(gfc_runtime_shared ${libraries}/gfc)
  endif()
  install(TARGETS gfc_runtime)
  install(DIRECTORY runtime/include/gfc DESTINATION ${headers})
  # In one folder, so that a game can compile them with one wildcard.
  file(GLOB runtime_files CONFIGURE_DEPENDS runtime/src/*/*)
  install(FILES ${runtime_files} DESTINATION ${runtime_sources})
  install(FILES kicad/gamefilm.kicad_sym DESTINATION share/gfc)
  install(DIRECTORY docs/ DESTINATION share/doc/gfc/manual)
  install(FILES CHANGELOG.md DESTINATION share/doc/gfc)
  gfc_install_completions(bash bash-completion/completions gfc)
  gfc_install_completions(zsh zsh/site-functions _gfc)
  gfc_install_completions(fish fish/vendor_completions.d gfc.fish)

  get_target_property(runtime_source_names gfc_runtime SOURCES)
  list(TRANSFORM runtime_source_names REPLACE ".*/" "")
  list(JOIN runtime_source_names " " runtime_source_names)
  configure_package_config_file(cmake/package/gfcConfig.cmake.in ${made}/gfcConfig.cmake
    INSTALL_DESTINATION ${package} PATH_VARS headers libraries runtime_sources NO_SET_AND_CHECK_MACRO)
  # A game for a 32-bit target still runs this gfc.
  write_basic_package_version_file(${made}/gfcConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
  install(EXPORT gfcProgram NAMESPACE gfc:: DESTINATION ${package})
  install(EXPORT gfcJit NAMESPACE gfc:: DESTINATION ${package})
  install(FILES ${made}/gfcConfig.cmake ${made}/gfcConfigVersion.cmake cmake/package/gfcAssets.cmake
    cmake/package/gfcLanguages.json runtime/gfcRuntime.cmake DESTINATION ${package})
endblock()
