add_executable(make_sounds make_sounds.cpp synthesiser.cpp)
gfc_hold_to_standard(make_sounds)
