gfc_add_assets(tower_monsters SOURCES tower.sbl PROGRAM)

add_executable(tower game.c)
target_link_libraries(tower PRIVATE tower_monsters)

# These use only the header.
add_executable(tower_live game.c)
target_compile_definitions(tower_live PRIVATE HOT_RELOAD)
target_link_libraries(tower_live PRIVATE tower_monsters gfc::jit)

add_executable(tower_bytecode game.c)
target_compile_definitions(tower_bytecode PRIVATE BYTECODE)
target_link_libraries(tower_bytecode PRIVATE tower_monsters)

foreach(target tower tower_live tower_bytecode)
  gfc_hold_to_standard(${target})
endforeach()
