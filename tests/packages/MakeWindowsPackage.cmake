# Makes the current build folder's archive for Windows, and unpacks it in FOLDER. Without MinGW there is none.
file(REMOVE_RECURSE ${FOLDER})
include(${CMAKE_CURRENT_BINARY_DIR}/PackWindows.cmake)
file(GLOB archive ${FOLDER}/*.zip)
if(archive)
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${FOLDER})
endif()
