# How the project's own targets are made, warned about and linted.

# Turns on the warnings for a target, and enrols its sources for clang-tidy.
function(gfc_hold_to_standard target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
  set_property(GLOBAL APPEND PROPERTY GFC_LINTED_TARGETS ${target})
endfunction()

# Makes the library gfc_<folder> from the sources of compiler/<folder>.
function(gfc_add_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/compiler/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(gfc_${folder} STATIC ${sources})
  target_include_directories(gfc_${folder} PUBLIC ${PROJECT_SOURCE_DIR}/compiler)
  target_link_libraries(gfc_${folder} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  gfc_hold_to_standard(gfc_${folder})
endfunction()

# Lets `target` include `code` as "`name`.inc". It was made from the files that follow.
function(gfc_add_embedded target name code)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  file(WRITE ${folder}/${name}.new "${code}")
  file(COPY_FILE ${folder}/${name}.new ${folder}/${name}.inc ONLY_IF_DIFFERENT)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()

# Lets a target's sources say `#include "<name>.inc"` for the text of some files, as a string literal.
function(gfc_embed_text target name)
  set(literal "R\"embedded(")
  foreach(file IN LISTS ARGN)
    file(READ ${file} text)
    string(APPEND literal "${text}")
  endforeach()
  string(APPEND literal ")embedded\"\n")
  gfc_add_embedded(${target} ${name} "${literal}" ${ARGN})
endfunction()

# Lets `target` include "`name`.inc": for each file, its path below `base` and its bytes, as a pair of initialisers.
function(gfc_embed_files target name base)
  set(table "")
  foreach(file IN LISTS ARGN)
    file(READ ${file} hex HEX)
    file(SIZE ${file} size)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${hex}")
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${base} OUTPUT_VARIABLE path)
    string(APPEND table "{\"${path}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  gfc_add_embedded(${target} ${name} "${table}" ${ARGN})
endfunction()

# Adds `format` and `lint`, which take their tools from PATH. A source is tidied again only when its object file is
# rebuilt.
function(gfc_add_lint_targets)
  # clang-tidy must read the standard library of the compiler that builds the project.
  set(system_headers ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
  list(FILTER system_headers EXCLUDE REGEX "/[0-9.]+/include(-fixed)?$")
  list(TRANSFORM system_headers PREPEND --extra-arg=-isystem)

  get_property(targets GLOBAL PROPERTY GFC_LINTED_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(sources ${target} SOURCES)
    get_target_property(source_dir ${target} SOURCE_DIR)
    get_target_property(binary_dir ${target} BINARY_DIR)
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${source_dir})
      cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${source_dir} OUTPUT_VARIABLE name)
      set(object ${binary_dir}/CMakeFiles/${target}.dir/${name}${CMAKE_CXX_OUTPUT_EXTENSION})
      add_custom_command(OUTPUT ${object}.tidied
        COMMAND clang-tidy --quiet -p ${PROJECT_BINARY_DIR} --extra-arg=-nostdlibinc ${system_headers} ${source}
        COMMAND ${CMAKE_COMMAND} -E touch ${object}.tidied
        DEPENDS ${object} ${PROJECT_SOURCE_DIR}/.clang-tidy
        COMMENT "clang-tidy ${name}" VERBATIM)
      list(APPEND stamps ${object}.tidied)
    endforeach()
  endforeach()

  foreach(folder compiler lsp runtime tests examples)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.c ${folder}/*.h)
    list(APPEND code ${found})
  endforeach()
  add_custom_target(format COMMAND clang-format -i ${code} COMMENT clang-format VERBATIM)
  add_custom_target(lint COMMAND clang-format --dry-run --Werror ${code} DEPENDS ${stamps}
    COMMENT clang-format VERBATIM)
  add_dependencies(lint ${targets})
endfunction()
