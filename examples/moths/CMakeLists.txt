set(out ${CMAKE_CURRENT_BINARY_DIR}/out)
add_custom_command(OUTPUT ${out}/moth.o ${out}/moth.h
  COMMAND gfc build ${CMAKE_CURRENT_SOURCE_DIR}/moth.sbl -o ${out} --format concise
  DEPENDS gfc moth.sbl VERBATIM)
add_custom_target(moth DEPENDS ${out}/moth.h)

add_executable(moths game.c)
target_link_libraries(moths PRIVATE ${out}/moth.o)

add_executable(moths_live game.c)
target_compile_definitions(moths_live PRIVATE HOT_RELOAD)
target_link_libraries(moths_live PRIVATE gfc_library)

foreach(game moths moths_live)
  add_dependencies(${game} moth)
  target_include_directories(${game} PRIVATE ${out})
  gfc_hold_to_standard(${game})
endforeach()
