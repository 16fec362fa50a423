find_package(Threads REQUIRED)
find_package(ANTLR4 REQUIRED)
find_package(CLI11 2.3 REQUIRED)
find_package(fmt 11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)

# The C library's own. A prefix may hold GNU libiconv's header too, which would hide it and need that library.
find_file(GFC_ICONV_H iconv.h PATHS ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH REQUIRED)

find_path(GFC_FFI_INCLUDE_DIR ffi.h REQUIRED)
if(GFC_STATIC)
  find_library(GFC_FFI_LIBRARY libffi.a REQUIRED)
else()
  find_library(GFC_FFI_LIBRARY ffi REQUIRED)
endif()

# Only its C and C++ libraries are used, with the Clang that is found for compiler/preview/.
find_path(GFC_EMSCRIPTEN cache/sysroot/lib/wasm32-emscripten/libc++-noexcept.a
  PATHS ${EMSCRIPTEN_ROOT} PATH_SUFFIXES lib/emscripten-4.0.9 NO_DEFAULT_PATH REQUIRED)

set(ZLIB_USE_STATIC_LIBS ${GFC_STATIC})
find_package(LLVM 21.1 REQUIRED CONFIG)

if(GFC_STATIC)
  # LLVM's package names the shared zstd.
  find_library(GFC_ZSTD_ARCHIVE libzstd.a REQUIRED)
  get_target_property(support_libraries LLVMSupport INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM support_libraries REPLACE "^zstd::.*" ${GFC_ZSTD_ARCHIVE})
  set_target_properties(LLVMSupport PROPERTIES INTERFACE_LINK_LIBRARIES "${support_libraries}")
endif()
