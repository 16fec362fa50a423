# These tests use the archive and the .deb, which the first of them makes.
set(made ${CMAKE_CURRENT_BINARY_DIR}/made)
add_test(NAME Packages.AreMade
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${made} -P ${CMAKE_CURRENT_SOURCE_DIR}/MakePackages.cmake
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
set_tests_properties(Packages.AreMade PROPERTIES FIXTURES_SETUP packages)

add_executable(gfc_package_tests cmake_test.cpp contents_test.cpp installation.cpp pre_commit_test.cpp)
target_link_libraries(gfc_package_tests PRIVATE gfc_test_support GTest::gmock_main)
target_compile_definitions(gfc_package_tests PRIVATE GFC_VERSION="${PROJECT_VERSION}")
set_property(SOURCE installation.cpp PROPERTY COMPILE_DEFINITIONS GFC_PACKAGE_FOLDER="${made}")
gfc_use_precompiled(tests gfc_package_tests)
gfc_compile_folders_together(gfc_package_tests installation.cpp)
gfc_hold_to_standard(gfc_package_tests)
gtest_discover_tests(gfc_package_tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60 PROPERTIES FIXTURES_REQUIRED packages)
