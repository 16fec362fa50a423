file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB by_hand CONFIGURE_DEPENDS monsters/*.c)
file(GLOB monsters CONFIGURE_DEPENDS monsters/*.sbl)
set_property(SOURCE ${by_hand} PROPERTY COMPILE_OPTIONS -O2 -ffp-contract=off)

# Each source is built three ways. A copy of its program's object keeps one global name, since the plain object has
# the others.
set(built ${CMAKE_CURRENT_BINARY_DIR})
set(objects)
set(outputs)
set(hide_names)
foreach(source IN LISTS monsters)
  cmake_path(GET source STEM name)
  set(own_objects ${built}/plain/${name}.o ${built}/${name}_program.o)
  set(own_outputs ${own_objects} ${built}/program/${name}.h ${built}/bytecode/${name}.sbc)
  list(APPEND objects ${own_objects})
  list(APPEND outputs ${own_outputs})
  list(APPEND hide_names COMMAND ${CMAKE_OBJCOPY} --keep-global-symbol=${name}_program
    ${built}/program/${name}.o ${built}/${name}_program.o)
endforeach()
add_custom_command(OUTPUT ${outputs}
  COMMAND gfc build --no-cache -o ${built}/plain ${monsters}
  COMMAND gfc build -o ${built}/bytecode --program --emit bytecode ${monsters}
  COMMAND gfc build --no-cache -o ${built}/program --program ${monsters}
  ${hide_names}
  DEPENDS gfc ${monsters} COMMENT "Building the benchmark's monsters" VERBATIM)

add_executable(gfc_bench ${sources} ${by_hand})
target_include_directories(gfc_bench SYSTEM PRIVATE ${built})
set_property(SOURCE monster_code.cpp PROPERTY COMPILE_DEFINITIONS GFC_BENCH_BYTECODE="${built}/bytecode")
target_link_libraries(gfc_bench PRIVATE ${objects} gfc_test_support)
add_custom_target(gfc_bench_monsters DEPENDS ${outputs})
add_dependencies(gfc_bench gfc_bench_monsters)
gfc_compile_folders_together(gfc_bench monster_code.cpp)
gfc_hold_to_standard(gfc_bench)
add_test(NAME Bench.RunsAtATinySize COMMAND gfc_bench --tiny)
