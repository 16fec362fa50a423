#include "scene/slips.h"

#include <algorithm>

#include "base/text.h"
#include "scene/values.h"

namespace gfc::scene {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::string_view brackets = "()[]{}<>";

std::string_view unbracketed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(brackets), text.size()));
  return trimmed(text.substr(0, text.find_last_not_of(brackets) + 1));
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

std::optional<Span> missing_comma(Span text, const LineSchema& line) {
  const std::string_view before_equals = trimmed(text.text().substr(0, text.text().find('=')));
  const std::size_t gap = before_equals.find_last_of(" \t}");
  if (gap == std::string_view::npos) return std::nullopt;
  const bool has_equals = text.text().find('=') != std::string_view::npos;
  if (!has_equals && find_named(line.keys, before_equals.substr(gap + 1)) == nullptr) return std::nullopt;
  return text.of(trimmed(before_equals.substr(0, gap + 1))).at_end();
}

void suggest_comma(Diagnostic& diagnostic, Span place) {
  diagnostic.message += "; is a comma missing?";
  diagnostic.fix("add the comma", place, ",");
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
  const std::string braced = formatted("{{{}}}", unbracketed(vector));
  if (const Reading reading = read_value(braced, key); is_vector(key.type) && reading.value && !reading.repair)
    diagnostic.fix(formatted("write `{}`", excerpt(braced)), diagnostic.span.of(vector), braced);
}

}  // namespace gfc::scene
