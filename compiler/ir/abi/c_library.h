#pragma once

#include <string_view>

/// The names that are taken once a game has included the standard headers of C and C++, or gfc's own C headers.
///
/// The two lists, c_library_macros.txt and c_library_globals.txt, hold what those headers really define in glibc, musl,
/// MinGW-w64, libstdc++ and libc++, extensions included. Adding a name changes the C names of sources that use it.
namespace gfc::ir {

/// Whether it has the form that compilers and libraries keep for their own macros: `__linux__`, `_WIN32`. There are too
/// many of those to list.
bool is_implementation_name(std::string_view name);
/// Whether it cannot be declared in any scope: an object-like macro such as `EOF`, or a word that behaves like one.
bool is_library_macro(std::string_view name);
/// Whether it cannot be declared at file scope: a macro, a type, a function or a variable.
bool is_library_global(std::string_view name);

}  // namespace gfc::ir
