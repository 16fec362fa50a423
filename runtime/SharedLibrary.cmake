# The target gfc_runtime_shared: the monsters' C API as gfc_runtime.dll or libgfc_runtime.so, for a game that cannot
# link C++. It is linked from gfc_runtime, and is built only on request.

# It exports the functions that monsters.h declares, and the externs that a world supplies.
file(GLOB interface_files CONFIGURE_DEPENDS include/gfc/monsters.h src/world/default_*.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${interface_files})
set(exports "")
foreach(file IN LISTS interface_files)
  file(READ ${file} text)
  string(REGEX MATCHALL "\n[a-z][^\n(;]* sbl_[a-z0-9_]+\\(" declarations "${text}")
  list(TRANSFORM declarations REPLACE ".* (sbl_[a-z0-9_]+)\\(" "\\1")
  list(APPEND exports ${declarations})
endforeach()

file(CONFIGURE OUTPUT shared.cpp CONTENT "")
add_library(gfc_runtime_shared SHARED EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/shared.cpp)
target_link_libraries(gfc_runtime_shared PRIVATE gfc_runtime)
target_include_directories(gfc_runtime_shared INTERFACE include)

# In the static library's folder, -lgfc_runtime would choose this one.
set(folder ${CMAKE_CURRENT_BINARY_DIR}/gfc)
if(CMAKE_LIBRARY_OUTPUT_DIRECTORY)
  set(folder ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/gfc)
endif()
set_target_properties(gfc_runtime_shared PROPERTIES OUTPUT_NAME gfc_runtime
  LIBRARY_OUTPUT_DIRECTORY ${folder} RUNTIME_OUTPUT_DIRECTORY ${folder} ARCHIVE_OUTPUT_DIRECTORY ${folder})

if(WIN32)
  list(JOIN exports "\n" names)
  file(CONFIGURE OUTPUT gfc_runtime.def CONTENT "LIBRARY gfc_runtime.dll\nEXPORTS\n${names}\n")
  target_sources(gfc_runtime_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/gfc_runtime.def)
  set_property(TARGET gfc_runtime_shared PROPERTY PREFIX "")
  target_link_options(gfc_runtime_shared PRIVATE "$<$<BOOL:${MINGW}>:-static;LINKER:--gc-sections>")
else()
  # A version script cannot export a hidden name.
  set_target_properties(gfc_runtime PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET default)
  target_compile_options(gfc_runtime PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/gfc_runtime.map)
  file(CONFIGURE OUTPUT ${script} CONTENT "{ global: ${exports}; local: *; };\n")
  set_property(TARGET gfc_runtime_shared PROPERTY LINK_DEPENDS ${script})
  list(TRANSFORM exports PREPEND LINKER:--undefined= OUTPUT_VARIABLE wanted)
  target_link_options(gfc_runtime_shared PRIVATE LINKER:--version-script=${script},--gc-sections,--as-needed ${wanted})
  if(GFC_STATIC OR PROJECT_IS_TOP_LEVEL)
    target_link_options(gfc_runtime_shared PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endif()
