# One library for each layer. tests/unit/whole/layering_test.cpp holds the includes to the same dependencies.
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(runtime_headers ${PROJECT_SOURCE_DIR}/runtime/include/gfc)

# format.cpp holds fmt's implementation, which it must ask for before any other source includes fmt.
gfc_add_folder(support ALONE format.cpp PUBLIC gfc_runtime PRIVATE LLVMSupport Threads::Threads
  nlohmann_json::nlohmann_json)
target_include_directories(gfc_support SYSTEM PUBLIC $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)
target_include_directories(gfc_support SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
gfc_add_embedded(gfc_support libc_iconv "#include \"${GFC_ICONV_H}\"\n")
gfc_add_folder(options PUBLIC gfc_support PRIVATE CLI11::CLI11)
gfc_add_folder(protocol PRECOMPILED json PUBLIC gfc_support nlohmann_json::nlohmann_json)
gfc_add_folder(core PUBLIC gfc_options)
gfc_add_folder(syntax PUBLIC gfc_core ANTLR4::runtime)

gfc_add_folder(ir PUBLIC gfc_core)
gfc_embed_text(gfc_ir c_library_globals_txt ${here}/ir/abi/c_library_globals.txt)
gfc_embed_text(gfc_ir c_library_macros_txt ${here}/ir/abi/c_library_macros.txt)

gfc_add_folder(backends/bindings PUBLIC gfc_ir)
gfc_embed_text(gfc_bindings sbl_h ${runtime_headers}/sbl.h)
gfc_embed_text(gfc_bindings program_h ${runtime_headers}/program.h)
gfc_embed_text(gfc_bindings monsters_h ${runtime_headers}/monsters.h)
gfc_embed_text(gfc_bindings dictionary_h ${runtime_headers}/dictionary.h)
file(GLOB fixed_csharp CONFIGURE_DEPENDS backends/bindings/csharp/*.cs)
gfc_embed_text(gfc_bindings bindings_cs ${fixed_csharp})
gfc_add_folder(backends/c PUBLIC gfc_bindings)
gfc_embed_text(gfc_c c_helpers_txt ${here}/backends/c/helpers.txt)
gfc_add_folder(backends/bytecode PUBLIC gfc_ir)
llvm_map_components_to_libnames(llvm_libraries orcjit passes nativecodegen
  aarch64codegen aarch64desc aarch64info webassemblycodegen webassemblydesc webassemblyinfo)
gfc_add_folder(backends/llvm PUBLIC gfc_ir PRIVATE ${llvm_libraries})
target_include_directories(gfc_llvm SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})

set(parsing gfc_grammars gfc_syntax)
gfc_add_folder(languages/film PUBLIC gfc_core PRIVATE ${parsing} nlohmann_json::nlohmann_json)
gfc_add_folder(languages/scene PUBLIC gfc_core PRIVATE ${parsing} nlohmann_json::nlohmann_json)
gfc_add_folder(languages/movie PUBLIC gfc_core PRIVATE ${parsing} nlohmann_json::nlohmann_json)
gfc_add_folder(languages/sbl PUBLIC gfc_ir PRIVATE ${parsing} nlohmann_json::nlohmann_json)
gfc_embed_text(gfc_sbl arena_sbl ${PROJECT_SOURCE_DIR}/runtime/arena.sbl)
gfc_add_folder(languages/sba PUBLIC gfc_sbl PRIVATE ${parsing} nlohmann_json::nlohmann_json)
gfc_embed_text(gfc_sba macro_actions_sbl ${here}/languages/sba/emit/macro_actions.sbl)

gfc_add_folder(report PRECOMPILED json PUBLIC gfc_core nlohmann_json::nlohmann_json)
file(GLOB explanations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/diagnostics/*.md)
gfc_embed_text(gfc_report explanations_md ${explanations})
gfc_add_folder(project PUBLIC gfc_core PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
gfc_add_folder(ide PUBLIC gfc_project gfc_report)
gfc_add_folder(engine PRECOMPILED json ALONE large_entry_pool.cpp
  PUBLIC gfc_project gfc_report gfc_film gfc_movie gfc_sba gfc_c gfc_llvm gfc_bytecode PRIVATE ${GFC_FFI_LIBRARY})
target_include_directories(gfc_engine SYSTEM PRIVATE ${GFC_FFI_INCLUDE_DIR})
gfc_compile_as_entry_pool(gfc_engine engine/interpreter/large_entry_pool.cpp -O1)
gfc_add_folder(debugger PUBLIC gfc_engine)
add_subdirectory(preview)

gfc_add_folder(registry PRECOMPILED json PUBLIC gfc_preview)
file(GLOB_RECURSE templates CONFIGURE_DEPENDS registry/templates/*)
gfc_embed_files(gfc_registry templates ${here}/registry/templates ${templates})
set(words ${PROJECT_SOURCE_DIR}/examples/words)
file(GLOB starter_cast ${words}/*/cat*.meta ${words}/*/cat*.png ${words}/*/robot*.meta ${words}/*/robot*.png)
gfc_embed_files(gfc_registry starter_cast ${words} ${starter_cast} ${words}/Backgrounds/beach.png)
gfc_add_folder(testing PRECOMPILED json PUBLIC gfc_registry)

gfc_add_folder(driver EXCEPT main.cpp PRECOMPILED json PUBLIC gfc_testing PRIVATE gfc_dap gfc_lsp)
file(GLOB workflows CONFIGURE_DEPENDS driver/workflows/*)
gfc_embed_files(gfc_driver workflows ${here}/driver/workflows ${workflows})
foreach(target gfc_report gfc_driver)
  target_compile_definitions(${target} PRIVATE GFC_VERSION="${PROJECT_VERSION}")
endforeach()

add_executable(gfc driver/main.cpp)
add_executable(gfc::gfc ALIAS gfc)
target_link_libraries(gfc PRIVATE gfc_driver)
# The build cache tells one gfc from another by this.
target_link_options(gfc PRIVATE LINKER:--build-id=sha1)
target_compile_definitions(gfc PRIVATE $<$<BOOL:${GFC_SANITISE}>:GFC_SANITISED>)
# With the flags of the libraries, it can share their precompiled headers.
target_compile_options(gfc PRIVATE -fPIC)
gfc_use_precompiled(json gfc)
gfc_hold_to_standard(gfc)

add_library(gfc_library SHARED libgfc/jit.cpp)
add_library(gfc::jit ALIAS gfc_library)
set_target_properties(gfc_library PROPERTIES OUTPUT_NAME gfc EXPORT_NAME jit)
target_include_directories(gfc_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>)
target_link_libraries(gfc_library PRIVATE gfc_registry)
# A game may have an LLVM or a C++ runtime of its own.
target_link_options(gfc_library PRIVATE LINKER:--version-script=${here}/libgfc/exports.map)
# One of its threads may be compiling when the game exits, or closes the library.
target_link_options(gfc_library PRIVATE LINKER:--wrap=__cxa_atexit,-z,nodelete)
gfc_use_precompiled(json gfc_library)
gfc_hold_to_standard(gfc_library)

if(GFC_STATIC)
  set(standing_alone -static-libstdc++ -static-libgcc LINKER:--gc-sections,--as-needed)
  target_link_options(gfc_library PRIVATE ${standing_alone})
  # Without relocations to apply or libraries to load, a check of one file starts in a few milliseconds.
  # LLVM's hundreds of static initialisers are kept together, or they would page in most of its code.
  target_link_options(gfc PRIVATE ${standing_alone} -no-pie LINKER:-z,keep-text-section-prefix)
endif()
