file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB by_hand CONFIGURE_DEPENDS monsters/*.c)
file(GLOB monsters CONFIGURE_DEPENDS monsters/*.sbl)
set_property(SOURCE ${by_hand} PROPERTY COMPILE_OPTIONS -O2)

list(TRANSFORM monsters REPLACE "^.*/(.*)\\.sbl$" "${CMAKE_CURRENT_BINARY_DIR}/\\1.o" OUTPUT_VARIABLE objects)
add_custom_command(OUTPUT ${objects} COMMAND gfc build -o ${CMAKE_CURRENT_BINARY_DIR} ${monsters}
  DEPENDS gfc ${monsters} COMMENT "Building the benchmark's monsters" VERBATIM)

add_executable(gfc_bench ${sources} ${by_hand})
target_link_libraries(gfc_bench PRIVATE gfc_test_support ${objects})
add_custom_target(gfc_bench_monsters DEPENDS ${objects})
add_dependencies(gfc_bench gfc_bench_monsters)
gfc_compile_folders_together(gfc_bench)
gfc_hold_to_standard(gfc_bench)
add_test(NAME Bench.RunsAtATinySize COMMAND gfc_bench --tiny)
