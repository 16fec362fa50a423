gfc_add_assets(moth SOURCES moth.sbl)

add_executable(moths game.c)
target_link_libraries(moths PRIVATE moth)

# This one uses only the header.
add_executable(moths_live game.c)
target_compile_definitions(moths_live PRIVATE HOT_RELOAD)
target_link_libraries(moths_live PRIVATE moth gfc::jit)

gfc_hold_to_standard(moths)
gfc_hold_to_standard(moths_live)
