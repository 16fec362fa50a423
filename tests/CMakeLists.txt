find_package(GTest REQUIRED)
include(GoogleTest)
# Optimising the tests would take longer than running them.
gfc_add_precompiled(tests HEADERS <gmock/gmock.h> <nlohmann/json.hpp>
  LIBRARIES GTest::gmock nlohmann_json::nlohmann_json OPTIONS -O0 -fPIC)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp agree/*.cpp agree/*.c reference/*.cpp)
list(FILTER support EXCLUDE REGEX "/agree/main\\.cpp$")
add_library(gfc_test_support STATIC ${support})
target_include_directories(gfc_test_support PUBLIC .)
target_link_libraries(gfc_test_support PUBLIC gfc_testing gfc_ide gfc_debugger)
gfc_use_precompiled(tests gfc_test_support)
set_property(SOURCE agree/harness.c agree/recorded_game.c PROPERTY SKIP_PRECOMPILE_HEADERS ON)
if(GFC_SANITISE)
  # Even a game in C then needs the toolchain's C++ library, which this libgfc does not hold.
  set(game_flags ${GFC_SANITISER_FLAGS} -fsanitize-link-c++-runtime -Qunused-arguments -lstdc++
    -Wl,-rpath,${CMAKE_BUILD_RPATH},-rpath-link,${CMAKE_BUILD_RPATH})
  list(JOIN game_flags " " game_flags)
endif()
set_property(SOURCE support/process.cpp PROPERTY COMPILE_DEFINITIONS
  GFC_SOURCE_ROOT="${PROJECT_SOURCE_DIR}"
  GFC_PROGRAM="$<TARGET_FILE:gfc>"
  GFC_LIBRARY_FOLDER="$<TARGET_FILE_DIR:gfc_library>"
  GFC_C_COMPILER="${CMAKE_C_COMPILER}"
  GFC_CXX_COMPILER="${CMAKE_CXX_COMPILER}"
  GFC_IS_RELEASE=$<CONFIG:Release>
  GFC_SANITISER_FLAGS="${game_flags}")

add_subdirectory(fuzz)

file(GLOB unit CONFIGURE_DEPENDS unit/*/*.cpp unit/*/*/*.cpp)
add_executable(gfc_tests ${unit})
target_link_libraries(gfc_tests PRIVATE gfc_test_support gfc_fuzz_targets gfc_library GTest::gmock gfc_grammars)
target_include_directories(gfc_tests PRIVATE unit)
gfc_use_precompiled(tests gfc_tests)

add_subdirectory(bench)

add_executable(gfc_agree agree/main.cpp)
target_link_libraries(gfc_agree PRIVATE gfc_test_support)

# gfc with one more language, for unit/registry/.
add_executable(gfc_with_tally tally/tally.cpp)
target_link_libraries(gfc_with_tally PRIVATE gfc_driver)
gfc_use_precompiled(tests gfc_with_tally gfc_agree)
target_compile_definitions(gfc_tests PRIVATE GFC_WITH_TALLY="$<TARGET_FILE:gfc_with_tally>")

foreach(target gfc_test_support gfc_tests gfc_agree gfc_with_tally)
  gfc_compile_folders_together(${target} process.cpp)
  gfc_hold_to_standard(${target})
endforeach()
add_dependencies(gfc_tests gfc gfc_with_tally)
add_dependencies(gfc_agree gfc)

# A new file in cases/ or docs/ is a new test, so the list is made again when one appears.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS cases/* ${PROJECT_SOURCE_DIR}/docs/*)
set_property(TARGET gfc_tests PROPERTY LINK_DEPENDS ${test_files})
gtest_discover_tests(gfc_tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60)

if(GFC_STATIC)
  add_subdirectory(packages)
endif()
