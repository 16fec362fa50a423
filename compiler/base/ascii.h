#pragma once

/// Classes of ASCII characters. Those of <cctype> follow the locale, which a game that links libgfc may have set.
namespace gfc {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_letter_or_digit(char c) { return is_letter(c) || is_digit(c); }
/// Whether it can stand in a name of C or SBL.
constexpr bool is_in_name(char c) { return is_letter_or_digit(c) || c == '_'; }

}  // namespace gfc
