# One library for each folder. tests/unit/layering_test.cpp holds the includes to the same dependencies.
gfc_add_folder(base PUBLIC gfc_runtime PRIVATE ANTLR4::runtime Threads::Threads)
target_include_directories(gfc_base SYSTEM PUBLIC $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)
gfc_add_embedded(gfc_base libc_iconv "#include \"${GFC_ICONV_H}\"\n")

gfc_add_folder(ir PUBLIC gfc_base PRIVATE ${GFC_FFI_LIBRARY})
file(GLOB optimiser CONFIGURE_DEPENDS ir/optimise/*.cpp)
target_sources(gfc_ir PRIVATE ${optimiser})
target_include_directories(gfc_ir SYSTEM PRIVATE ${GFC_FFI_INCLUDE_DIR})
gfc_embed_text(gfc_ir c_helpers_txt ${CMAKE_CURRENT_SOURCE_DIR}/ir/c_helpers.txt)
gfc_embed_text(gfc_ir c_library_globals_txt ${CMAKE_CURRENT_SOURCE_DIR}/ir/c_library_globals.txt)
gfc_embed_text(gfc_ir c_library_macros_txt ${CMAKE_CURRENT_SOURCE_DIR}/ir/c_library_macros.txt)
gfc_embed_text(gfc_ir sbl_h ${PROJECT_SOURCE_DIR}/runtime/include/gfc/sbl.h)

gfc_add_folder(film PUBLIC gfc_base
  PRIVATE gfc_grammar_Axi gfc_grammar_Mlf gfc_grammar_Kicad gfc_grammar_Netlist gfc_grammar_Xref
          nlohmann_json::nlohmann_json)
gfc_add_folder(scene PUBLIC gfc_base PRIVATE gfc_grammar_Sif gfc_grammar_Sheep nlohmann_json::nlohmann_json)
gfc_add_folder(movie PUBLIC gfc_base PRIVATE gfc_grammar_Movie nlohmann_json::nlohmann_json)
gfc_add_folder(sbl PUBLIC gfc_ir PRIVATE gfc_grammar_Sbl)
gfc_embed_text(gfc_sbl arena_sbl ${PROJECT_SOURCE_DIR}/runtime/arena.sbl)
gfc_add_folder(sba PUBLIC gfc_sbl PRIVATE gfc_grammar_Sba gfc_grammar_Meta nlohmann_json::nlohmann_json)
gfc_embed_text(gfc_sba dictionary_h ${PROJECT_SOURCE_DIR}/runtime/include/gfc/dictionary.h)
gfc_embed_text(gfc_sba macro_actions_sbl ${CMAKE_CURRENT_SOURCE_DIR}/sba/macro_actions.sbl)

llvm_map_components_to_libnames(llvm_libraries orcjit passes nativecodegen
  aarch64codegen aarch64desc aarch64info webassemblycodegen webassemblydesc webassemblyinfo)
gfc_add_folder(codegen PUBLIC gfc_ir PRIVATE ${llvm_libraries})
target_include_directories(gfc_codegen SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})

gfc_add_folder(project PUBLIC gfc_film gfc_scene gfc_movie gfc_sbl gfc_sba
  PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
gfc_add_folder(engine PUBLIC gfc_project gfc_codegen)
add_subdirectory(preview)

gfc_add_folder(driver PRECOMPILED json PUBLIC gfc_preview PRIVATE gfc_lsp CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(gfc_driver PRIVATE GFC_VERSION="${PROJECT_VERSION}")
file(GLOB explanations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/diagnostics/*.md)
gfc_embed_text(gfc_driver explanations_md ${explanations})
file(GLOB_RECURSE templates CONFIGURE_DEPENDS driver/templates/*)
gfc_embed_files(gfc_driver templates ${CMAKE_CURRENT_SOURCE_DIR}/driver/templates ${templates})
set(words ${PROJECT_SOURCE_DIR}/examples/words)
file(GLOB starter_cast ${words}/*/cat*.meta ${words}/*/cat*.png ${words}/*/robot*.meta ${words}/*/robot*.png)
gfc_embed_files(gfc_driver starter_cast ${words} ${starter_cast} ${words}/Backgrounds/beach.png)

add_executable(gfc driver/main.cpp)
add_executable(gfc::gfc ALIAS gfc)
target_link_libraries(gfc PRIVATE gfc_driver)
target_compile_definitions(gfc PRIVATE $<$<BOOL:${GFC_SANITISE}>:GFC_SANITISED>)
gfc_hold_to_standard(gfc)

add_library(gfc_library SHARED engine/library/jit.cpp)
add_library(gfc::jit ALIAS gfc_library)
set_target_properties(gfc_library PROPERTIES OUTPUT_NAME gfc EXPORT_NAME jit)
target_include_directories(gfc_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>)
target_link_libraries(gfc_library PRIVATE gfc_engine)
# A game may have an LLVM or a C++ runtime of its own.
target_link_options(gfc_library PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/engine/library/exports.map)
gfc_hold_to_standard(gfc_library)

if(GFC_STATIC)
  set(standing_alone -static-libstdc++ -static-libgcc LINKER:--gc-sections,--as-needed)
  target_link_options(gfc_library PRIVATE ${standing_alone})
  # Without relocations to apply or libraries to load, a check of one file starts in a few milliseconds.
  # LLVM's hundreds of static initialisers are kept together, or they would page in most of its code.
  target_link_options(gfc PRIVATE ${standing_alone} -no-pie LINKER:-z,keep-text-section-prefix)
endif()
