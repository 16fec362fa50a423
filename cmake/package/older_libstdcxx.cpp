// The one function that the built runtime would need from the libstdc++ of GCC 13 or later. With a weak copy of its
// own, it also links with GCC 12.

#include <string>

template void std::basic_string<char>::_M_replace_cold(char*, std::size_t, const char*, std::size_t, std::size_t);
