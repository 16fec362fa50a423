gfc_add_assets(squad_monsters SOURCES squad.sbl RECORD)

add_executable(squad game.c)
target_link_libraries(squad PRIVATE squad_monsters)
gfc_hold_to_standard(squad)
