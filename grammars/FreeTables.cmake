# cmake -P FreeTables.cmake SOURCE...
# ANTLR 4.13.1 never frees a thread's tables, so `check --watch`, or a game that compiles on short-lived threads, would
# lose half a megabyte with each thread. This gives them an owner in the generated sources.
math(EXPR last "${CMAKE_ARGC} - 1")
foreach(index RANGE 3 ${last})
  file(READ "${CMAKE_ARGV${index}}" code)
  string(REGEX REPLACE "\n([A-Za-z]+StaticData) \\*([A-Za-z]+) = nullptr;" "\nstd::unique_ptr<\\1> \\2;" code "${code}")
  string(REPLACE "= staticData.release();" "= std::move(staticData);" code "${code}")
  file(WRITE "${CMAKE_ARGV${index}}" "${code}")
endforeach()
