# Makes the library gfc_runtime from the sources that follow its folder of headers. The installed package uses this too.
function(gfc_add_runtime headers)
  add_library(gfc_runtime STATIC ${ARGN})
  target_include_directories(gfc_runtime PUBLIC "${headers}")
  target_compile_features(gfc_runtime PUBLIC cxx_std_20)
  # A fused multiply and add would make the arena play differently on different processors.
  target_compile_options(gfc_runtime PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)
  target_compile_options(gfc_runtime PRIVATE $<$<CXX_COMPILER_ID:MSVC>:/utf-8>)
endfunction()
