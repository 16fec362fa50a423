# Generates gfc_grammar_<Name> for each grammar. Common.g4 and Tracks.g4 are only imported.
file(GLOB grammars CONFIGURE_DEPENDS *.g4)
list(FILTER grammars EXCLUDE REGEX "/(Common|Tracks)\\.g4$")

# ANTLR cannot be told to include the parsers' base classes, so they come as a precompiled header. Each thread has a
# prediction cache of its own, so that threads do not queue for one lock. ANTLR's assertions are dynamic_casts.
gfc_add_precompiled(grammars HEADERS ${PROJECT_SOURCE_DIR}/compiler/base/antlr_parser.h LIBRARIES ANTLR4::runtime
  OPTIONS -w -I${PROJECT_SOURCE_DIR}/compiler -DANTLR4_USE_THREAD_LOCAL_CACHE=1 -DNDEBUG)

foreach(grammar IN LISTS grammars)
  cmake_path(GET grammar STEM name)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
  set(generated ${folder}/${name}Lexer.cpp ${folder}/${name}Lexer.h ${folder}/${name}Parser.cpp ${folder}/${name}Parser.h)
  add_custom_command(OUTPUT ${generated}
    COMMAND ${ANTLR4_COMMAND} -Dlanguage=Cpp -Werror -no-listener -package gfc::grammar -DcontextSuperClass=Rule
      -o ${folder} ${name}.g4
    COMMAND ${CMAKE_COMMAND} -P FreeTables.cmake ${folder}/${name}Lexer.cpp ${folder}/${name}Parser.cpp
    DEPENDS ${grammar} Common.g4 Tracks.g4 FreeTables.cmake
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "ANTLR ${name}.g4" VERBATIM)
  add_library(gfc_grammar_${name} STATIC ${generated})
  target_include_directories(gfc_grammar_${name} SYSTEM PUBLIC ${folder})
  target_link_libraries(gfc_grammar_${name} PUBLIC ANTLR4::runtime PRIVATE gfc_base)
  gfc_use_precompiled(grammars gfc_grammar_${name})
  list(APPEND targets gfc_grammar_${name})
endforeach()
set(GFC_GRAMMARS ${targets} PARENT_SCOPE)
