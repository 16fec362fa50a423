# How the project's own targets are made and warned about.

set(GFC_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)

# Turns on the warnings for a target, and enrols its sources for clang-tidy.
function(gfc_hold_to_standard target)
  target_compile_options(${target} PRIVATE ${GFC_WARNINGS})
  set_property(GLOBAL APPEND PROPERTY GFC_LINTED_TARGETS ${target})
endfunction()

# Makes the library gfc_<folder> from the sources of compiler/<folder>. PRECOMPILED is `standard` unless given.
function(gfc_add_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRECOMPILED" "PUBLIC;PRIVATE")
  if(NOT arg_PRECOMPILED)
    set(arg_PRECOMPILED standard)
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/compiler/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(gfc_${folder} STATIC ${sources})
  target_include_directories(gfc_${folder} PUBLIC ${PROJECT_SOURCE_DIR}/compiler)
  target_link_libraries(gfc_${folder} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  gfc_use_precompiled(${arg_PRECOMPILED} gfc_${folder})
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
