#pragma once

#include <string>
#include <string_view>

namespace gfc::runtime {

/// UTF-8 text in which a letter and the accents after it are one character, as keyboards type them. macOS may store
/// them apart in a file's name. It knows the letters of modern European languages and Vietnamese, and kana.
std::string with_composed_accents(std::string_view text);

}  // namespace gfc::runtime
