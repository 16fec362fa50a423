# How the project's own targets are made and warned about.

# GCC takes each source of a unity build for a header, and would warn of its private types.
set(GFC_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
  $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)

# Turns on the warnings for a target, and enrols its sources for clang-tidy.
function(gfc_hold_to_standard target)
  target_compile_options(${target} PRIVATE ${GFC_WARNINGS})
  set_property(GLOBAL APPEND PROPERTY GFC_LINTED_TARGETS ${target})
endfunction()

# The time of these folders goes on the disk, on LLVM or on the phases that they call, so -O2 would only slow the build.
set(GFC_LIGHTLY_OPTIMISED bindings bytecode c commands dap driver emit engine entries hot_reload ide llvm lsp options os output preview project
  protocol registry report runners sbl sentences testing)
set(GFC_LIGHT_OPTIMISATION -O1)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13
    AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # -O2 implies these, and without them GCC would refuse the precompiled headers.
  list(APPEND GFC_LIGHT_OPTIMISATION -munroll-only-small-loops -mvzeroupper)
endif()

# Compiles a target's sources as one translation unit for each folder (a unity build), so that templates are
# instantiated and optimised once for the folder. Its lightly optimised folders share one unit. A private name must be
# unique in its unit. The sources that follow the target are compiled alone.
function(gfc_compile_folders_together target)
  if(NOT GFC_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  get_target_property(source_dir ${target} SOURCE_DIR)
  get_target_property(binary_dir ${target} BINARY_DIR)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${source_dir})
    cmake_path(GET source FILENAME name)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set(is_light OFF)
    if(group IN_LIST GFC_LIGHTLY_OPTIMISED AND NOT source_dir MATCHES "/(tests|runtime)$")
      set(is_light ON)
      set(group light)
    endif()
    if(name MATCHES "\\.cpp$" AND NOT name IN_LIST ARGN)
      set_property(SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY UNITY_GROUP ${group})
      set(source ${binary_dir}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx)
      if(is_light)
        set_property(SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS
          "$<$<CONFIG:Release>:${GFC_LIGHT_OPTIMISATION}>")
      endif()
    endif()
    list(APPEND units ${source})
  endforeach()
  list(REMOVE_DUPLICATES units)
  set_property(TARGET ${target} PROPERTY GFC_TRANSLATION_UNITS ${units})
endfunction()

# For a source of many tiny functions, which only jump on (gfc/detail/entry_points.h). Padding, unwind tables and debugging
# information would each be larger than their code.
function(gfc_compile_as_entry_pool target source level)
  set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
    "${level};-foptimize-sibling-calls;-g0;-fno-exceptions;-fno-asynchronous-unwind-tables;-fno-sanitize=all")
endfunction()

# For a source of many small functions that neither throw nor call anything which can, and that jump to each other once
# they are optimised. Unwind tables would add a third to their size.
function(gfc_compile_as_threaded_code target source)
  set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES COMPILE_OPTIONS
    "$<$<CONFIG:Release>:-fno-exceptions;-fno-asynchronous-unwind-tables>")
endfunction()

# Without this, GCC expects other units to share a template's code, and so keeps it out of line.
set(GFC_UNSHARED_TEMPLATES --param=comdat-sharing-probability=0)

set(GFC_SMALLEST_CODE -Oz)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  set(GFC_SMALLEST_CODE -Os)
endif()

# For the translation units whose names match. The part of the runtime that keeps monsters must stay small, and a game
# spends its time in their code and not in that.
function(gfc_compile_for_size target pattern)
  get_target_property(units ${target} GFC_TRANSLATION_UNITS)
  list(FILTER units INCLUDE REGEX "(${pattern})[^/]*$")
  set_property(SOURCE ${units} TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS
    "$<$<CONFIG:Release>:${GFC_SMALLEST_CODE};-ffunction-sections;$<$<CXX_COMPILER_ID:GNU>:${GFC_UNSHARED_TEMPLATES};-fno-rtti>>")
endfunction()

# Makes a library from the sources in and below compiler/<folder>, and names it for the folder: languages/sbl gives
# gfc_sbl. PRECOMPILED names a set of cmake/Precompiled.cmake, and is `standard` unless given. EXCEPT leaves out
# files and folders, and ALONE keeps sources out of the unity build.
function(gfc_add_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRECOMPILED" "PUBLIC;PRIVATE;EXCEPT;ALONE")
  if(NOT arg_PRECOMPILED)
    set(arg_PRECOMPILED standard)
  endif()
  cmake_path(GET folder FILENAME name)
  set(top ${PROJECT_SOURCE_DIR}/compiler/${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${top}/*.cpp ${top}/*/*.cpp)
  foreach(part IN LISTS arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "/${folder}/${part}")
  endforeach()
  add_library(gfc_${name} STATIC ${sources})
  target_include_directories(gfc_${name} PUBLIC ${PROJECT_SOURCE_DIR}/compiler)
  target_link_libraries(gfc_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  gfc_use_precompiled(${arg_PRECOMPILED} gfc_${name})
  gfc_compile_folders_together(gfc_${name} ${arg_ALONE})
  gfc_hold_to_standard(gfc_${name})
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
