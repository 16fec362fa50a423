set(words ${PROJECT_SOURCE_DIR}/examples/words)
set(out ${CMAKE_CURRENT_BINARY_DIR}/out)
file(GLOB_RECURSE dictionary CONFIGURE_DEPENDS ${words}/*)
add_custom_command(OUTPUT ${out}/words.o ${out}/words.h
  COMMAND gfc build ${words} -o ${out} --format concise
  DEPENDS gfc ${dictionary} VERBATIM)
add_custom_target(words DEPENDS ${out}/words.h)

add_executable(comic comic.cpp)
add_dependencies(comic words)
target_include_directories(comic SYSTEM PRIVATE ${out})
target_link_libraries(comic PRIVATE ${out}/words.o gfc::runtime)
gfc_hold_to_standard(comic)
