#include "support/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <span>

#include <gfc/letter_case.h>

#include "support/format.h"

namespace gfc {
namespace {

constexpr std::size_t longest_excerpt = 60;

/// A quick bound on the edit distance in any letter case: each byte that only one of them has takes an edit.
std::size_t edits_at_least(std::string_view one, std::string_view other) {
  const auto kinds_in = [](std::string_view text) {
    std::uint64_t kinds = 0;
    for (const unsigned char byte : text) kinds |= std::uint64_t{1} << ((byte & 0x1FU) | (byte & 0x40U) >> 1U);
    return kinds;
  };
  const std::uint64_t ones = kinds_in(one), others = kinds_in(other);
  return std::max(std::popcount(ones & ~others), std::popcount(others & ~ones));
}

}  // namespace

std::uint32_t count_code_points(std::string_view text) {
  return static_cast<std::uint32_t>(std::ranges::count_if(text, starts_code_point));
}

bool is_unusual_space(char32_t code_point) {
  return code_point == 0xA0 || (code_point >= 0x2000 && code_point <= 0x200B) || code_point == 0x202F ||
         code_point == 0x3000 || code_point == 0xFEFF;
}

bool is_ascii(std::string_view text) {
  std::uint64_t all_bits = 0, word = 0;
  for (; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    all_bits |= word;
  }
  for (const unsigned char byte : text) all_bits |= byte;
  return (all_bits & 0x8080'8080'8080'8080U) == 0;
}

std::string_view trimmed(std::string_view text) {
  const auto space_at = [&](std::size_t offset) {
    const auto [value, size] = first_code_point(text.substr(offset));
    return value == ' ' || value == '\t' || is_unusual_space(value) ? size : 0;
  };
  while (const std::uint32_t size = space_at(0)) text.remove_prefix(size);
  while (!text.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && !starts_code_point(text[last])) --last;
    if (last + space_at(last) != text.size()) break;
    text = text.substr(0, last);
  }
  return text;
}

std::string lower_case(std::string_view text) { return runtime::change_case(text, 'A', 'a'); }

std::string upper_case(std::string_view text) { return runtime::change_case(text, 'a', 'A'); }

bool same_ignoring_case(std::string_view left, std::string_view right) {
  // The two cases of a letter differ in one bit, which tells most words apart without a copy.
  const auto may_be_same = [](char one, char other) { return (one | 0x20) == (other | 0x20); };
  return std::ranges::equal(left, right, may_be_same) && (left == right || lower_case(left) == lower_case(right));
}

bool starts_with_escape(std::string_view text, std::string_view control_escapes) {
  if (text.size() < 2 || text[0] != '\\') return false;
  const std::string_view next = text.substr(1);
  return next[0] == '"' || next[0] == '\\' || next.starts_with("“") || next.starts_with("”") ||
         control_escapes.find(next[0]) != std::string_view::npos;
}

std::string unquote(std::string_view literal, std::string_view control_escapes) {
  literal.remove_prefix(first_code_point(literal).size);
  literal.remove_suffix(literal.ends_with('"') ? 1 : std::string_view("”").size());
  if (literal.find('\\') == std::string_view::npos) return std::string(literal);
  std::string text;
  for (std::size_t i = 0; i < literal.size(); ++i) {
    if (!starts_with_escape(literal.substr(i), control_escapes)) {
      text += literal[i];
      continue;
    }
    const char escaped = literal[++i];
    text += escaped == 'n' ? '\n' : escaped == 't' ? '\t' : escaped;
  }
  return text;
}

std::string quote(std::string_view text, std::string_view control_escapes) {
  std::string literal = "\"";
  for (const char c : text) {
    const char letter = c == '\n' ? 'n' : 't';
    const bool is_control = (c == '\n' || c == '\t') && control_escapes.find(letter) != std::string_view::npos;
    if (is_control || c == '"' || c == '\\') literal += '\\';
    literal += is_control ? letter : c;
  }
  return literal + '"';
}

std::string dot_string(std::string_view text) {
  std::string escaped;
  for (const char c : text)
    escaped += c == '&' ? "&amp;" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return '"' + escaped + '"';
}

std::string shortened(std::string_view text) {
  if (text.size() <= longest_excerpt) return std::string(text);
  std::size_t cut = longest_excerpt;
  while (cut > 0 && !starts_code_point(text[cut])) --cut;
  return std::string(text.substr(0, cut)) + "…";
}

std::string with_control_pictures(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (; !text.empty(); text.remove_prefix(1)) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const bool is_c1_control = byte == 0xC2 && text.size() > 1 && static_cast<unsigned char>(text[1]) < 0xA0;
    if (byte < ' ') {
      // The pictures start at ␀, and differ only in their last byte.
      result.append("␀").back() += text[0];
    } else if (byte == 0x7F || is_c1_control) {
      result += "\uFFFD";
      if (is_c1_control) text.remove_prefix(1);
    } else {
      result += text[0];
    }
  }
  return result;
}

std::string counted(std::size_t count, std::string_view noun) {
  return formatted("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string with_article(std::string_view noun) {
  return formatted("{} {}", noun.find_first_of("aeiou") == 0 ? "an" : "a", noun);
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction) {
  if (items.size() < 2) return joined(items, "");
  return formatted("{} {} {}", joined({items.begin(), items.end() - 1}, ", "), conjunction, items.back());
}

std::string listed_at_most(std::vector<std::string> items, std::size_t most) {
  if (const std::size_t count = items.size(); count > most) {
    items.resize(most);
    items.push_back(formatted("{} more", count - most));
  }
  return listed(items, "and");
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
  std::string text;
  for (const std::string& item : items) {
    if (&item != items.data()) text += separator;
    text += item;
  }
  return text;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  for (; !from.empty() && !to.empty() && from.front() == to.front(); to.remove_prefix(1)) from.remove_prefix(1);
  for (; !from.empty() && !to.empty() && from.back() == to.back(); to.remove_suffix(1)) from.remove_suffix(1);
  const std::size_t width = to.size() + 1;
  // Names are compared by the million, and their rows fit on the stack.
  std::array<std::size_t, 3 * longest_excerpt> short_rows;
  std::vector<std::size_t> long_rows(3 * width > short_rows.size() ? 3 * width : 0);
  std::size_t* const rows = long_rows.empty() ? short_rows.data() : long_rows.data();
  std::span<std::size_t> before(rows, width), previous(rows + width, width), current(rows + 2 * width, width);
  std::iota(current.begin(), current.end(), 0);
  for (std::size_t i = 1; i <= from.size(); ++i) {
    std::swap(before, previous);
    std::swap(previous, current);
    current[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t replaced = previous[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      current[j] = std::min({previous[j] + 1, current[j - 1] + 1, replaced});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        current[j] = std::min(current[j], before[j - 2] + 1);
      }
    }
  }
  return current.back();
}

std::optional<std::string> nearest(std::string_view word, const std::vector<std::string>& candidates) {
  if (word.size() > longest_excerpt) return std::nullopt;
  const std::string lowered = lower_case(word);
  std::size_t best_distance = (word.size() + 1) / 3 + 1;
  std::optional<std::string> best;
  for (const std::string& candidate : candidates) {
    const std::size_t gap = std::max(word.size(), candidate.size()) - std::min(word.size(), candidate.size());
    if (gap > best_distance || candidate == word) continue;
    if (edits_at_least(word, candidate) > best_distance) continue;
    const std::size_t distance = edit_distance(lowered, lower_case(candidate));
    // Ties go to the first in the alphabet, so that the answer does not depend on the order of a hash table.
    if (distance < best_distance || (distance == best_distance && best && candidate < *best)) {
      best_distance = distance;
      best = candidate;
    }
  }
  return best;
}

}  // namespace gfc
