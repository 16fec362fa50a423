add_library(gfc_fuzz_targets STATIC adapter.cpp binaries.cpp bundles.cpp bytecode.cpp cache_entries.cpp conversations.cpp
  film_files.cpp maps.cpp mutation.cpp output_list.cpp recordings.cpp saves.cpp server.cpp sources.cpp targets.cpp)
target_link_libraries(gfc_fuzz_targets PUBLIC gfc_test_support PRIVATE gfc_dap gfc_lsp)

# Every build compiles the entry points, but only one with Clang's sanitisers can link them.
add_library(gfc_fuzz_main OBJECT main.cpp)
target_link_libraries(gfc_fuzz_main PUBLIC gfc_fuzz_targets)
if(GFC_SANITISE STREQUAL "address")
  add_executable(gfc_fuzz)
  target_link_libraries(gfc_fuzz PRIVATE gfc_fuzz_main)
  target_link_options(gfc_fuzz PRIVATE -fsanitize=fuzzer)
  add_dependencies(gfc_fuzz gfc)
endif()

gfc_use_precompiled(tests gfc_fuzz_targets gfc_fuzz_main)
gfc_compile_folders_together(gfc_fuzz_targets)
gfc_hold_to_standard(gfc_fuzz_targets)
gfc_hold_to_standard(gfc_fuzz_main)
