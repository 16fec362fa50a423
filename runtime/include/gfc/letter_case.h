#pragma once

#include <string>
#include <string_view>

namespace gfc::runtime {

/// Moves the ASCII and Latin-1 letters of UTF-8 text from the case that starts at `from` to the one that starts at
/// `to`. The compiler and the loaders share it, so that they agree on which names are the same.
inline std::string change_case(std::string_view text, char from, char to) {
  constexpr unsigned char latin1_lead = 0xC3;
  std::string result(text);
  unsigned char previous = 0;
  for (char& c : result) {
    const auto byte = static_cast<unsigned char>(c);
    // After their lead byte, the Latin-1 letters lie as the ASCII ones do. One place among them holds × or ÷.
    const int latin1 = byte - (from + 0x3F);
    const bool is_latin1_letter = previous == latin1_lead && latin1 >= 0 && latin1 <= 0x1E && latin1 != 0x17;
    if ((c >= from && c < from + 26) || is_latin1_letter) c = static_cast<char>(c - from + to);
    previous = byte;
  }
  return result;
}

}  // namespace gfc::runtime
