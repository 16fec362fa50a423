# cmake -P FreeTables.cmake SOURCE...
# ANTLR 4.13.1 never frees a thread's tables, so `check --watch`, or a game that compiles on short-lived threads, would
# lose half a megabyte with each thread. This gives them an owner in the generated sources.

# Another release of ANTLR may write other code, and the leak would then come back unseen.
function(replace_or_fail pattern replacement)
  if(NOT code MATCHES "${pattern}")
    message(FATAL_ERROR "${CMAKE_ARGV${index}} does not have the code that FreeTables.cmake patches: ${pattern}")
  endif()
  string(REGEX REPLACE "${pattern}" "${replacement}" code "${code}")
  set(code "${code}" PARENT_SCOPE)
endfunction()

math(EXPR last "${CMAKE_ARGC} - 1")
foreach(index RANGE 3 ${last})
  file(READ "${CMAKE_ARGV${index}}" code)
  replace_or_fail("\n([A-Za-z]+StaticData) \\*([A-Za-z]+) = nullptr;" "\nstd::unique_ptr<\\1> \\2;")
  replace_or_fail("= staticData\\.release\\(\\);" "= std::move(staticData);")
  file(WRITE "${CMAKE_ARGV${index}}" "${code}")
endforeach()
