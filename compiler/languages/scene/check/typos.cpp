#include "languages/scene/check/typos.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/decimal_comma.h"
#include "languages/scene/check/values.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::string_view brackets = "()[]{}<>";

std::string_view unbracketed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(brackets), text.size()));
  return trimmed(text.substr(0, text.find_last_not_of(brackets) + 1));
}

/// What lies between the last word of `words` and the rest, if `is_item` takes that word. Blanks stay.
std::optional<Span> gap_before_last(Span words, std::string_view marks, const auto& is_item) {
  const std::string_view text = words.text();
  const std::size_t start = text.find_last_of(marks) + 1;
  if (start == 0 || !is_item(text.substr(start))) return std::nullopt;
  const std::size_t end = text.substr(0, start).find_last_not_of(" \t.;") + 1;
  if (end == 0) return std::nullopt;
  const std::string_view gap = text.substr(end, start - end);
  return words.of(gap.substr(0, gap.find_last_not_of(blanks) + 1));
}

auto is_key_of(const LineSchema& line) {
  return [&line](std::string_view word) { return find_named(line.keys, word) != nullptr; };
}

}  // namespace

Span with_comma(Span item) {
  const std::string_view text = item.file->text();
  const auto at = [](std::size_t offset) { return static_cast<std::uint32_t>(offset); };
  if (const std::size_t next = text.find_first_not_of(blanks, item.end); next < text.size() && text[next] == ',') {
    return {item.file, item.begin, at(std::min(text.find_first_not_of(blanks, next + 1), text.size()))};
  }
  const std::size_t previous = text.substr(0, item.begin).find_last_not_of(blanks);
  return previous < text.size() && text[previous] == ',' ? Span{item.file, at(previous), item.end} : item;
}

std::optional<Span> comma_within_key(Span key, const LineSchema& line) {
  return gap_before_last(key, " \t.;", is_key_of(line));
}

std::optional<Span> comma_within_value(Span value, const LineSchema& line) {
  const std::size_t equals = value.text().find('=');
  if (equals == std::string_view::npos) return gap_before_last(value, " \t}", is_key_of(line));
  const Span words = value.of(trimmed(value.text().substr(0, equals)));
  // A brace that is never closed takes in the commas that are there.
  if (std::ranges::count(words.text(), '{') > std::ranges::count(words.text(), '}')) return std::nullopt;
  const auto before_key = gap_before_last(words, " \t}.;", is_key_of(line));
  return before_key ? before_key : gap_before_last(words, " \t}", [](std::string_view word) { return !word.empty(); });
}

void suggest_comma(Diagnostic& diagnostic, Span place) {
  diagnostic.message += "; is a comma missing?";
  // A point may belong to a file's name.
  diagnostic.fix("add the comma", place, ",").doubt_fixes(place.text().find('.') != std::string_view::npos);
}

bool loses_something(std::string_view text, std::string_view repair) {
  return !std::ranges::equal(text | std::views::filter(is_letter_or_digit),
                             repair | std::views::filter(is_letter_or_digit));
}

std::size_t rejoin_vector(std::span<const syntax::Item> items, syntax::Item& joined) {
  joined = items.front();
  if (!joined.value || joined.value->text().find('{') != std::string_view::npos) return 1;
  const auto is_number = [](const syntax::Item& item) {
    return !item.value && parse_number(unbracketed(item.key.text()));
  };
  const auto end = std::find_if_not(items.begin() + 1, items.end(), is_number);
  joined.value = joined.value->through((end - 1)->span());
  return static_cast<std::size_t>(end - items.begin());
}

void suggest_braces(Diagnostic& diagnostic, const KeySchema& key) {
  const std::string_view text = diagnostic.span.text();
  // A brace that is never closed takes in the items after it.
  const std::size_t letter = text.find_first_not_of("0123456789+-., \t()[]{}<>");
  const std::string_view vector =
      trimmed(letter == std::string_view::npos ? text : text.substr(0, text.rfind(',', letter)));
  std::string braced = formatted("{{{}}}", unbracketed(vector));
  if (braced.find(',') == std::string::npos) std::ranges::replace(braced, ' ', ',');
  if (is_vector(key.type) && read_value(braced, key).is_clean())
    diagnostic.fix(formatted("write `{}`", excerpt(braced)), diagnostic.span.of(vector), braced);
}

bool has_too_many_numbers(Span vector, const KeySchema& key) {
  const std::size_t count = std::ranges::count(vector.text(), ',') + 1;
  return count > length_of(key.type);
}

void warn_of_split_numbers(Span written, const KeySchema& key, const Value& value, Diagnostics& diagnostics) {
  const auto* numbers = std::get_if<std::vector<double>>(&value);
  const std::size_t colour = length_of(Type::vector3);
  const auto is_whole = [](double number) { return number == std::floor(number); };
  // Someone who writes one point writes no decimal commas, and a range is two numbers.
  if (numbers == nullptr || numbers->size() == colour || numbers->size() < (key.name == "ambient" ? 2 : colour) ||
      !std::ranges::all_of(*numbers, is_whole)) {
    return;
  }
  diagnostics.report(codes::decimal_comma, written, "this is read as {} numbers; {}", numbers->size(), decimals_advice);
}

}  // namespace gfc::scene
