# Generates the library gfc_grammars, of a lexer and a parser for each grammar. Common.g4 and Tracks.g4 are only imported.
file(GLOB all_grammars CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.g4)
set(grammars ${all_grammars})
list(REMOVE_ITEM grammars Common.g4 Tracks.g4)

set(sources "")
foreach(grammar IN LISTS grammars)
  cmake_path(GET grammar STEM name)
  list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/${name}Lexer.cpp ${CMAKE_CURRENT_BINARY_DIR}/${name}Parser.cpp)
endforeach()
list(TRANSFORM sources REPLACE "\\.cpp$" .h OUTPUT_VARIABLE headers)

# One run for all of them, since Java takes longer to start than ANTLR takes for a grammar.
add_custom_command(OUTPUT ${sources} ${headers}
  COMMAND ${ANTLR4_COMMAND} -Dlanguage=Cpp -Werror -no-listener -package gfc::grammar -DcontextSuperClass=Rule
    -o ${CMAKE_CURRENT_BINARY_DIR} ${grammars}
  COMMAND ${CMAKE_COMMAND} -P FreeTables.cmake ${sources}
  DEPENDS ${all_grammars} FreeTables.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Running ANTLR" VERBATIM)

add_library(gfc_grammars STATIC ${sources} ${headers})
target_include_directories(gfc_grammars SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(gfc_grammars PUBLIC ANTLR4::runtime PRIVATE gfc_syntax)
# Each thread has a prediction cache of its own, so that threads do not queue for one lock. ANTLR's assertions are
# dynamic_casts. It cannot be told to include the parsers' base classes.
target_compile_definitions(gfc_grammars PRIVATE ANTLR4_USE_THREAD_LOCAL_CACHE=1 NDEBUG)
target_compile_options(gfc_grammars PRIVATE -w "SHELL:-include syntax/antlr_parser.h")
set_target_properties(gfc_grammars PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
