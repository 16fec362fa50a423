# Precompiled headers, without which much of a build goes on reading the same libraries again.

# Makes the set `name`: the standard library and HEADERS, precompiled with OPTIONS.
function(gfc_add_precompiled name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES;OPTIONS")
  set(target gfc_precompiled_${name})
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(${target} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <cmath> <deque> <filesystem> <functional> <map> <memory> <optional> <ranges> <set> <span>
    <stop_token> <string> <unordered_map> <unordered_set> <variant> <vector> ${arg_HEADERS})
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
  # The warnings too must be the same: -Wpedantic changes what GCC predefines.
  target_compile_options(${target} PRIVATE ${GFC_WARNINGS} ${arg_OPTIONS})
  set_property(GLOBAL APPEND PROPERTY GFC_PRECOMPILED_TARGETS ${target})
endfunction()

# Compiles the targets that follow with the set `name`, and so with its options.
function(gfc_use_precompiled name)
  foreach(target IN LISTS ARGN)
    target_precompile_headers(${target} REUSE_FROM gfc_precompiled_${name})
    target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:gfc_precompiled_${name},COMPILE_OPTIONS>)
    target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:gfc_precompiled_${name},COMPILE_DEFINITIONS>)
  endforeach()
endfunction()

gfc_add_precompiled(standard)
gfc_add_precompiled(json HEADERS <nlohmann/json.hpp> LIBRARIES nlohmann_json::nlohmann_json)
