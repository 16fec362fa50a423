#include "engine/runners/csv.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace gfc::engine {
namespace {

/// Spreadsheets for East Asia take the full-width signs too.
bool may_start_formula(std::string_view text) {
  constexpr std::u32string_view signs = U"=+-@#\r\n＝＋－＠";
  return !text.empty() && signs.find(first_code_point(text).value) != std::u32string_view::npos;
}

/// Whether a word can be part of a number, a date or a time.
bool goes_with_digits(std::string_view word, bool is_first) {
  constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                    "may",       "june",     "july",     "august",
                                                    "september", "october",  "november", "december"};
  const auto is_month = [&](std::string_view month) { return word.size() >= 3 && month.starts_with(word); };
  const bool is_suffix = word == "e" || word == "t" || word == "am" || word == "pm";
  return (is_suffix && !is_first) || std::ranges::any_of(months, is_month);
}

bool may_be_a_value(std::string_view text) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
  if (text == "true" || text == "false") return true;
  if (text.find_first_of("0123456789") == std::string_view::npos) return false;
  for (std::size_t start = text.find_first_of(letters); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_not_of(letters, start);
    if (!goes_with_digits(text.substr(start, end - start), start == 0)) return false;
    start = text.find_first_of(letters, end);
  }
  return true;
}

}  // namespace

std::string csv_text(std::string_view text) {
  const std::string core = lower_case(trimmed(text));
  const bool needs_guard =
      text.starts_with('\'') || text.starts_with('\t') || may_start_formula(core) || may_be_a_value(core);
  const bool is_word = !text.empty() && is_ascii(text) && text.find_first_of(" \t\r\n,;\"") == std::string_view::npos;
  if (is_word && !needs_guard) return std::string(text);
  std::string field = needs_guard ? "\"'" : "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

}  // namespace gfc::engine
