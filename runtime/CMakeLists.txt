# What ships inside a game. It needs only the standard library, and can be built alone: cmake -S runtime -B out
cmake_minimum_required(VERSION 3.25)
project(gfc_runtime LANGUAGES CXX)

include(gfcRuntime.cmake)
file(GLOB sources CONFIGURE_DEPENDS src/*/*.cpp)
gfc_add_runtime(${CMAKE_CURRENT_SOURCE_DIR}/include ${sources})
add_library(gfc::runtime ALIAS gfc_runtime)

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries)
  include(SharedLibrary.cmake)
endif()
