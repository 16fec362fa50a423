# What ships inside a game. It needs only the standard library, and can be built alone: cmake -S runtime -B out
cmake_minimum_required(VERSION 3.25)
project(gfc_runtime LANGUAGES CXX)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(gfc_runtime STATIC ${sources})
add_library(gfc::runtime ALIAS gfc_runtime)
target_include_directories(gfc_runtime PUBLIC include)
target_compile_features(gfc_runtime PUBLIC cxx_std_20)
# A fused multiply and add would make the arena play differently on different processors.
target_compile_options(gfc_runtime PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)
