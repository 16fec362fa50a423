#pragma once

// These mark the functions that src/runtime.ts calls, and those that it supplies. This folder is compiled for the build
// machine too, so that it gets the same warnings and lint as the rest.
#ifdef __wasm__
#define GFC_EXPORT(name) name [[clang::export_name(#name)]]
#define GFC_IMPORT(name) name [[clang::import_module("game"), clang::import_name(#name)]]
#else
#define GFC_EXPORT(name) name
#define GFC_IMPORT(name) name
#endif
