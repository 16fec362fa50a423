# The targets `format` and `lint`, which take their tools from PATH. Include it after every other target is made.

# clang-tidy must read the standard library of the compiler that builds the project.
set(clang_system_flags ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
list(FILTER clang_system_flags EXCLUDE REGEX "/[0-9.]+/include(-fixed)?$")
list(TRANSFORM clang_system_flags PREPEND -isystem)
list(PREPEND clang_system_flags -nostdlibinc)

# Precompiles each set of headers again, for Clang, which looks for HEADER.pch before GCC's HEADER.gch.
function(gfc_precompile_for_clang result)
  file(STRINGS cmake/environments/lint.txt clang REGEX "^clang-[0-9]+=")
  string(REGEX REPLACE "^clang(-[0-9]+)=.*" "clang++\\1" clang ${clang})
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -dumpmachine OUTPUT_VARIABLE machine OUTPUT_STRIP_TRAILING_WHITESPACE)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" configuration)
  separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${configuration}}")

  get_property(targets GLOBAL PROPERTY GFC_PRECOMPILED_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(binary_dir ${target} BINARY_DIR)
    set(header ${binary_dir}/CMakeFiles/${target}.dir/cmake_pch.hxx)
    set(folders $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    add_custom_command(OUTPUT ${header}.pch
      COMMAND ${clang} --target=${machine} ${flags} -std=c++${CMAKE_CXX_STANDARD} -fPIC -fvisibility=hidden
        $<TARGET_PROPERTY:${target},COMPILE_OPTIONS> ${clang_system_flags}
        "$<$<BOOL:${folders}>:-isystem$<JOIN:${folders},;-isystem>>"
        -w -fpch-instantiate-templates -x c++-header ${header} -o ${header}.pch
      DEPENDS ${header}.gch
      COMMENT "Precompiling ${target} for clang-tidy" COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND outputs ${header}.pch)
  endforeach()
  set(${result} ${outputs} PARENT_SCOPE)
endfunction()

# Sets `result` to a stamp for each enrolled translation unit. One is tidied again only when its object file is rebuilt.
function(gfc_tidy_sources result)
  gfc_precompile_for_clang(precompiled)
  list(TRANSFORM clang_system_flags PREPEND --extra-arg= OUTPUT_VARIABLE extra_arguments)
  # Clang would refuse its precompiled headers at another level of optimisation.
  list(TRANSFORM GFC_LIGHT_OPTIMISATION PREPEND --removed-arg= OUTPUT_VARIABLE removed_arguments)
  list(APPEND extra_arguments ${removed_arguments} --removed-arg=${GFC_UNSHARED_TEMPLATES})
  get_property(targets GLOBAL PROPERTY GFC_LINTED_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(sources ${target} GFC_TRANSLATION_UNITS)
    if(NOT sources)
      get_target_property(sources ${target} SOURCES)
    endif()
    get_target_property(source_dir ${target} SOURCE_DIR)
    get_target_property(binary_dir ${target} BINARY_DIR)
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${source_dir})
      cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${source_dir} OUTPUT_VARIABLE name)
      string(REGEX REPLACE "^.*/Unity/" "Unity/" name ${name})
      set(object ${binary_dir}/CMakeFiles/${target}.dir/${name}${CMAKE_CXX_OUTPUT_EXTENSION})
      add_custom_command(OUTPUT ${object}.tidied
        COMMAND clang-tidy --quiet --config-file=${PROJECT_SOURCE_DIR}/.clang-tidy -p ${PROJECT_BINARY_DIR} ${extra_arguments} ${source}
        COMMAND ${CMAKE_COMMAND} -E touch ${object}.tidied
        DEPENDS ${object} ${precompiled} ${PROJECT_SOURCE_DIR}/.clang-tidy
        COMMENT "clang-tidy ${target}: ${name}" VERBATIM)
      list(APPEND stamps ${object}.tidied)
    endforeach()
  endforeach()
  set(${result} ${stamps} PARENT_SCOPE)
endfunction()

function(gfc_add_lint_targets)
  foreach(folder cmake compiler dap lsp runtime tests examples web)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.c ${folder}/*.h)
    list(APPEND code ${found})
  endforeach()
  gfc_tidy_sources(stamps)
  add_custom_target(format COMMAND clang-format -i ${code} COMMENT clang-format VERBATIM)
  add_custom_target(lint COMMAND clang-format --dry-run --Werror ${code} DEPENDS ${stamps}
    COMMENT clang-format VERBATIM)
  get_property(targets GLOBAL PROPERTY GFC_LINTED_TARGETS)
  get_property(precompiled GLOBAL PROPERTY GFC_PRECOMPILED_TARGETS)
  add_dependencies(lint ${targets} ${precompiled})
endfunction()

gfc_add_lint_targets()
