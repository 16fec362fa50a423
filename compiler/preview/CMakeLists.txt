# The previews' data is C++. Their pages are TypeScript, with the runtime's players as WebAssembly, and both are built
# here and compiled into gfc.
set(made ${CMAKE_CURRENT_BINARY_DIR}/made)
file(MAKE_DIRECTORY ${made})

find_program(GFC_NODE node REQUIRED)
find_program(GFC_WASM_COMPILER NAMES clang++-21 clang++ REQUIRED)
find_program(GFC_WASM_LINKER wasm-ld REQUIRED)
set(sysroot ${GFC_EMSCRIPTEN}/cache/sysroot)
# What Emscripten's libraries may ask of the page. Any other missing symbol stays an error of the link.
file(WRITE ${made}/imports.txt "_abort_js\nemscripten_resize_heap\n")

# Compiles a source of the project for WebAssembly, once, and adds its object to the list that is named.
function(gfc_compile_to_wasm list source)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
  string(MAKE_C_IDENTIFIER ${name} stem)
  set(object ${made}/${stem}.o)
  set(${list} ${${list}} ${object} PARENT_SCOPE)
  get_property(is_made SOURCE ${object} PROPERTY GENERATED)
  if(is_made)
    return()
  endif()
  add_custom_command(OUTPUT ${object}
    COMMAND ${GFC_WASM_COMPILER} --target=wasm32-unknown-emscripten --sysroot=${sysroot}
      -isystem ${sysroot}/include/compat -std=c++${CMAKE_CXX_STANDARD} -Oz -ffp-contract=off -fno-exceptions -fno-rtti
      -DFMT_USE_LOCALE=0 -I${PROJECT_SOURCE_DIR}/runtime/include -I${PROJECT_SOURCE_DIR}/compiler
      "-idirafter$<JOIN:$<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>,;-idirafter>"
      -MMD -MF ${object}.d -c ${source} -o ${object}
    DEPENDS ${source} DEPFILE ${object}.d
    COMMENT "Compiling ${name} for WebAssembly" COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# Makes `name`.wasm of players/`name`.cpp and the sources that follow, and adds it to the list `players`.
function(gfc_add_player name)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB sources players/bridge.cpp players/${name}.cpp ${PROJECT_SOURCE_DIR}/runtime/src/atom_reader.cpp ${ARGN})
  foreach(source IN LISTS sources)
    gfc_compile_to_wasm(objects ${source})
  endforeach()
  # These are the builds of its libraries that Emscripten comes with.
  add_custom_command(OUTPUT ${made}/${name}.wasm
    COMMAND ${GFC_WASM_LINKER} --no-entry --export=__wasm_call_ctors --strip-all --allow-undefined-file=${made}/imports.txt
      ${objects} -L${sysroot}/lib/wasm32-emscripten
      -lc++-noexcept -lc++abi-debug-noexcept -lnoexit -lc-debug -ldlmalloc-debug -lcompiler_rt
      -o ${made}/${name}.wasm
    DEPENDS ${objects} COMMENT "Linking ${name}.wasm" VERBATIM)
  set(players ${players} ${made}/${name}.wasm PARENT_SCOPE)
endfunction()

gfc_add_player(film runtime/src/film_*.cpp runtime/src/atom_writer.cpp compiler/base/format.cpp compiler/base/text.cpp
  compiler/film/kinds.cpp compiler/film/narration.cpp compiler/film/playing.cpp)
gfc_add_player(scene runtime/src/scene*.cpp runtime/src/sheep.cpp)
gfc_add_player(movie runtime/src/movie*.cpp)

file(GLOB page_sources CONFIGURE_DEPENDS pages/*.ts pages/*.json pages/*/*.ts pages/*/*.tsx pages/*/*.css)
add_custom_command(OUTPUT ${made}/programs.inc ${made}/page-libraries.txt
  COMMAND ${GFC_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/pages/build.ts ${made} ${GFC_EMSCRIPTEN}
  DEPENDS ${page_sources} ${players} COMMENT "Bundling the preview pages" VERBATIM)
install(FILES ${made}/page-libraries.txt DESTINATION share/doc/gfc/licences)

gfc_add_folder(preview PRECOMPILED json PUBLIC gfc_engine nlohmann_json::nlohmann_json)
target_include_directories(gfc_preview SYSTEM PRIVATE ${made})
set_property(SOURCE programs.cpp PROPERTY OBJECT_DEPENDS ${made}/programs.inc)

file(GLOB player_sources CONFIGURE_DEPENDS players/*.cpp)
add_library(gfc_players OBJECT ${player_sources})
target_link_libraries(gfc_players PRIVATE gfc_film)
gfc_use_precompiled(standard gfc_players)
gfc_hold_to_standard(gfc_players)
