gfc_add_assets(words SOURCES ../words)

add_executable(comic comic.cpp)
target_link_libraries(comic PRIVATE words gfc::runtime)
gfc_hold_to_standard(comic)
