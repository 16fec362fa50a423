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

# Makes `name`.wasm of players/`name`.cpp and the sources that follow, and adds it to the list `players`. They are
# compiled as one translation unit, since most of the time goes on reading the standard library.
function(gfc_add_player name)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  set(sources "")
  foreach(pattern IN LISTS ARGN ITEMS ${PROJECT_SOURCE_DIR}/runtime/src/atoms/*.cpp players/bridge.cpp players/${name}.cpp)
    file(GLOB found ${pattern})
    list(APPEND sources ${found})
  endforeach()
  list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n")
  string(JOIN "" includes ${sources})
  file(CONFIGURE OUTPUT ${made}/${name}.cpp CONTENT "${includes}" @ONLY)
  add_custom_command(OUTPUT ${made}/${name}.wasm
    COMMAND ${GFC_WASM_COMPILER} --target=wasm32-unknown-emscripten --sysroot=${sysroot}
      -isystem ${sysroot}/include/compat -std=c++${CMAKE_CXX_STANDARD} -Oz -ffp-contract=off -fno-exceptions -fno-rtti
      -DFMT_USE_LOCALE=0 -I${PROJECT_SOURCE_DIR}/runtime/include -I${PROJECT_SOURCE_DIR}/compiler
      "-idirafter$<JOIN:$<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>,;-idirafter>"
      -MMD -MF ${made}/${name}.d -MT ${made}/${name}.wasm -c ${made}/${name}.cpp -o ${made}/${name}.o
    # These are the builds of its libraries that Emscripten comes with.
    COMMAND ${GFC_WASM_LINKER} --no-entry --export=__wasm_call_ctors --strip-all --allow-undefined-file=${made}/imports.txt
      ${made}/${name}.o -L${sysroot}/lib/wasm32-emscripten
      -lc++-noexcept -lc++abi-debug-noexcept -lnoexit -lc-debug -ldlmalloc-debug -lcompiler_rt
      -o ${made}/${name}.wasm
    DEPENDS ${made}/${name}.cpp DEPFILE ${made}/${name}.d
    COMMENT "Compiling ${name}.wasm" COMMAND_EXPAND_LISTS VERBATIM)
  set(players ${players} ${made}/${name}.wasm PARENT_SCOPE)
endfunction()

gfc_add_player(film compiler/support/format.cpp compiler/support/text.cpp runtime/src/film/*.cpp
  compiler/languages/film/kinds.cpp compiler/languages/film/texts.cpp
  compiler/languages/film/story/narration.cpp compiler/languages/film/story/playing.cpp
  compiler/languages/film/story/outlook.cpp compiler/languages/film/story/relevance.cpp
  compiler/languages/film/story/sightings.cpp compiler/languages/film/story/state_space.cpp)
gfc_add_player(viewer runtime/src/film/*.cpp)
gfc_add_player(scene runtime/src/scene/*.cpp)
gfc_add_player(movie runtime/src/movie/*.cpp compiler/languages/movie/emit/aim.cpp)

file(GLOB page_sources CONFIGURE_DEPENDS pages/*.ts pages/*.json pages/*/*.ts pages/*/*.tsx pages/*/*.css)
add_custom_command(OUTPUT ${made}/programs.inc ${made}/page-libraries.txt
  COMMAND ${GFC_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/pages/build.ts ${made} ${GFC_EMSCRIPTEN}
  DEPENDS ${page_sources} ${players} COMMENT "Bundling the preview pages" VERBATIM)
install(FILES ${made}/page-libraries.txt DESTINATION share/doc/gfc/licences)

gfc_add_folder(preview EXCEPT players/ ALONE programs.cpp PRECOMPILED json PUBLIC gfc_engine gfc_scene)
target_include_directories(gfc_preview SYSTEM PRIVATE ${made})
set_property(SOURCE programs.cpp PROPERTY OBJECT_DEPENDS ${made}/programs.inc)

file(GLOB player_sources CONFIGURE_DEPENDS players/*.cpp)
# Only so that they are linted.
add_library(gfc_players OBJECT ${player_sources})
target_link_libraries(gfc_players PRIVATE gfc_film)
gfc_use_precompiled(standard gfc_players)
gfc_hold_to_standard(gfc_players)
