# Makes the packages of the current build folder in FOLDER, and unpacks the archive in FOLDER/unpacked.
file(REMOVE_RECURSE ${FOLDER})
execute_process(COMMAND ${CMAKE_CPACK_COMMAND} -B ${FOLDER} COMMAND_ERROR_IS_FATAL ANY)
# This is where they were installed, which nothing may lead back to.
file(REMOVE_RECURSE ${FOLDER}/_CPack_Packages)
file(GLOB archive ${FOLDER}/*.tar.gz)
file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${FOLDER}/unpacked)
