# Finds ANTLR's tool and its C++ runtime, which have no CMake package. ANTLR4_ROOT names their prefix.
# Defines ANTLR4_COMMAND and the target ANTLR4::runtime.
find_program(ANTLR4_JAVA java)
find_file(ANTLR4_JAR NAMES antlr4.jar antlr-complete.jar PATH_SUFFIXES lib share/java)
find_path(ANTLR4_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime)
find_library(ANTLR4_LIBRARY NAMES libantlr4-runtime.a antlr4-runtime)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ANTLR4 REQUIRED_VARS ANTLR4_LIBRARY ANTLR4_INCLUDE_DIR ANTLR4_JAR ANTLR4_JAVA)

if(ANTLR4_FOUND)
  set(ANTLR4_COMMAND ${ANTLR4_JAVA} -cp ${ANTLR4_JAR} org.antlr.v4.Tool)
  add_library(ANTLR4::runtime UNKNOWN IMPORTED)
  set_target_properties(ANTLR4::runtime PROPERTIES
    IMPORTED_LOCATION ${ANTLR4_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${ANTLR4_INCLUDE_DIR}
    INTERFACE_LINK_LIBRARIES Threads::Threads)
endif()
