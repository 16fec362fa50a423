gfc_add_assets(tower_monsters SOURCES tower.sbl PROGRAM)

add_executable(tower game.c)
target_link_libraries(tower PRIVATE tower_monsters)

# This one uses only the header.
add_executable(tower_live game.c)
target_compile_definitions(tower_live PRIVATE HOT_RELOAD)
target_link_libraries(tower_live PRIVATE tower_monsters gfc::jit)

gfc_hold_to_standard(tower)
gfc_hold_to_standard(tower_live)
