#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gfc {

struct CodePoint {
  char32_t value;
  /// How many bytes encode it; 0 where the text does not start with well-formed UTF-8.
  std::uint32_t size;
};

/// For a text that does not start with ASCII.
CodePoint first_wide_code_point(std::string_view text);
inline CodePoint first_code_point(std::string_view text) {
  const bool is_plain = !text.empty() && static_cast<unsigned char>(text.front()) < 0x80;
  return is_plain ? CodePoint{static_cast<char32_t>(text.front()), 1} : first_wide_code_point(text);
}
void append_code_point(std::string& text, char32_t code_point);
inline bool starts_code_point(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }
std::uint32_t count_code_points(std::string_view text);
/// True for the no-break and typographic spaces that word processors put in place of a plain one.
bool is_unusual_space(char32_t code_point);
bool is_ascii(std::string_view text);
/// Without the spaces of any kind, and the tabs, at either end.
std::string_view trimmed(std::string_view text);

/// How many cells of a terminal it takes: none for a combining mark, and two for East Asian scripts and emoji.
std::size_t width_of(std::string_view text);

/// Unicode's simple case folding, for comparing names in any script. It may change the length.
std::string case_folded(std::string_view text);
/// These change the case of ASCII and Latin-1 letters only, as the runtime does, so that the compiler and a game agree
/// on which names in a binary are the same. They never change the length.
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
bool same_ignoring_case(std::string_view left, std::string_view right);

/// The element of `table` whose `name` is this one but for letter case; null if there is none.
template <typename Table>
auto find_named(const Table& table, std::string_view name) -> decltype(&*table.begin()) {
  for (const auto& element : table) {
    if (element.name.size() == name.size() && same_ignoring_case(element.name, name)) return &element;
  }
  return nullptr;
}

template <typename Table>
std::vector<std::string> names_in(const Table& table) {
  std::vector<std::string> names;
  names.reserve(table.size());
  for (const auto& element : table) names.emplace_back(element.name);
  return names;
}

/// The contents of a string literal in straight or curly quotes. A backslash escapes a quote, itself, and those of
/// `n` and `t` that are in `control_escapes`; before anything else it is an ordinary character.
std::string unquote(std::string_view literal, std::string_view control_escapes = {});
/// Whether `unquote` would take the start of this text for an escape.
bool starts_with_escape(std::string_view text, std::string_view control_escapes);
/// The inverse of `unquote`.
std::string quote(std::string_view text, std::string_view control_escapes = {});
/// A string for Graphviz, which also reads `&name;` in a label.
std::string dot_string(std::string_view text);

/// The whole text as a finite decimal number, with an optional sign.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);
/// The seconds in `5.25`, `1:05.25` or `00:01:05.25`.
std::optional<double> parse_clock_time(std::string_view text);

/// The author's text, safe and short enough to stand in a one-line message.
std::string excerpt(std::string_view text);
/// Makes any bytes safe to print on one line of a terminal.
std::string printable(std::string_view text);
/// The steps of those two. The first puts U+FFFD for each byte that is not UTF-8, and the others need text without any.
std::string well_formed(std::string_view text);
std::string with_control_pictures(std::string_view text);
std::string shortened(std::string_view text);
/// "1 link", "2 links".
std::string counted(std::size_t count, std::string_view noun);
/// "a link", "an end".
std::string with_article(std::string_view noun);
/// "a, b or c".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction);
/// "a, b and c", or with room for two, "a, b and 5 more".
std::string listed_at_most(std::vector<std::string> items, std::size_t most);
std::string joined(const std::vector<std::string>& items, std::string_view separator);

/// Counts insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view from, std::string_view to);
/// The candidate that `word` is most plausibly a typo for, if any.
std::optional<std::string> nearest(std::string_view word, const std::vector<std::string>& candidates);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_letter_or_digit(char c) { return is_letter(c) || is_digit(c); }
/// Whether it can stand in a name of C or SBL.
constexpr bool is_in_name(char c) { return is_letter_or_digit(c) || c == '_'; }

}  // namespace gfc
