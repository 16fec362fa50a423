# These tests use the archive and the .deb, which the first of them makes.
set(made ${CMAKE_CURRENT_BINARY_DIR}/made)
add_test(NAME Packages.AreMade
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${made} -P ${CMAKE_CURRENT_SOURCE_DIR}/MakePackages.cmake
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
set_tests_properties(Packages.AreMade PROPERTIES FIXTURES_SETUP packages)

add_executable(gfc_package_tests cmake_test.cpp contents_test.cpp installation.cpp pre_commit_test.cpp windows_test.cpp)
target_link_libraries(gfc_package_tests PRIVATE gfc_test_support GTest::gmock_main)
target_compile_definitions(gfc_package_tests PRIVATE GFC_VERSION="${PROJECT_VERSION}")
set_property(SOURCE installation.cpp PROPERTY COMPILE_DEFINITIONS GFC_PACKAGE_FOLDER="${made}")
gfc_use_precompiled(tests gfc_package_tests)
gfc_compile_folders_together(gfc_package_tests installation.cpp)
gfc_hold_to_standard(gfc_package_tests)
gtest_discover_tests(gfc_package_tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60 TEST_FILTER -PackagesWindows.*
  PROPERTIES FIXTURES_REQUIRED packages)

add_test(NAME PackagesWindows.IsMade
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${made}/windows -P ${CMAKE_CURRENT_SOURCE_DIR}/MakeWindowsPackage.cmake
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
set_tests_properties(PackagesWindows.IsMade PROPERTIES FIXTURES_SETUP windows DEPENDS Packages.AreMade)
add_test(NAME PackagesWindows.RunsUnderWine COMMAND gfc_package_tests --gtest_filter=PackagesWindows.*)
set_tests_properties(PackagesWindows.RunsUnderWine PROPERTIES FIXTURES_REQUIRED windows
  SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")

# MSVC cannot run here. This refuses GNU's extensions, and has libc++ act as Microsoft's library does: the iterators of
# an array and of a string_view are not pointers, and a header cannot be relied on to include another.
get_property(runtime_units TARGET gfc_runtime PROPERTY GFC_TRANSLATION_UNITS)
if(runtime_units)
  set(sysroot ${GFC_EMSCRIPTEN}/cache/sysroot)
  add_test(NAME PackagesWindows.TheRuntimeIsStandardCpp
    COMMAND ${GFC_WASM_COMPILER} --target=wasm32-unknown-emscripten --sysroot=${sysroot} -isystem ${sysroot}/include/compat
      -std=c++${CMAKE_CXX_STANDARD} -fsyntax-only -fno-exceptions -fno-rtti -pedantic-errors -Werror=gnu
      -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW
      -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES -I${PROJECT_SOURCE_DIR}/runtime/include ${runtime_units})
endif()
