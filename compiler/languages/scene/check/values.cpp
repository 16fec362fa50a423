#include "languages/scene/check/values.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "support/format.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

struct Number {
  double value;
  /// The part of the text that counts.
  std::string_view text;
};

/// Doubled signs count once, and whatever follows a number is dropped.
std::optional<Number> read_number(std::string_view text) {
  while (text.starts_with("--") || text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const char* const first = std::to_address(text.begin());
  const auto [end, error] = std::from_chars(first, first + text.size(), value);
  if (error != std::errc() || !std::isfinite(value)) return std::nullopt;
  return Number{value, {first, end}};
}

bool is_whole_text(const Number& number, std::string_view text) {
  return text == number.text || (text.starts_with('+') && text.substr(1) == number.text);
}

Reading read_scalar(std::string_view text) {
  const auto number = read_number(text);
  if (!number) return {};
  return {number->value, is_whole_text(*number, text) ? std::nullopt : std::optional<std::string>(number->text)};
}

/// In a text that `has_wildcards`, a `/*` that touches a name is part of that name.
std::string without_comments(std::string_view text, bool has_wildcards = false) {
  std::string result;
  for (std::size_t open = text.find("/*"); open != std::string_view::npos; open = text.find("/*")) {
    const bool is_wildcard = has_wildcards && open > 0 && text[open - 1] != ' ' && text[open - 1] != '\t';
    result += text.substr(0, is_wildcard ? open + 1 : open);
    text.remove_prefix(is_wildcard ? open + 1 : std::min(text.find("*/", open + 2), text.size() - 2) + 2);
  }
  return result.append(text);
}

/// With a `size` of 0, any number of components will do.
Reading read_vector(std::string_view written, std::size_t size) {
  const bool has_comments = written.find("/*") != std::string_view::npos;
  const std::string stripped = has_comments ? without_comments(written) : "";
  const std::string_view text = has_comments ? stripped : written;
  const std::size_t open = text.find('{');
  if (open == std::string::npos) return {};
  const std::size_t close = std::min(text.find('}', open), text.size());
  bool is_clean = open == 0 && close + 1 == text.size();
  std::vector<double> numbers;
  std::vector<std::string_view> spellings;
  numbers.reserve(size);
  spellings.reserve(size);
  for (std::size_t start = open + 1; start <= close;) {
    const std::size_t end = std::min(text.find(',', start), close);
    const std::string_view component = trimmed(text.substr(start, end - start));
    start = end + 1;
    const auto number = read_number(component);
    if (!number && !component.empty()) return {};
    is_clean = is_clean && number && is_whole_text(*number, component);
    if (!number) continue;
    numbers.push_back(number->value);
    spellings.emplace_back(number->text);
  }
  if (size == 0 ? numbers.empty() : numbers.size() != size) return {};
  if (is_clean) return {std::move(numbers)};
  return {std::move(numbers), formatted("{{{}}}", joined({spellings.begin(), spellings.end()}, ","))};
}

}  // namespace

std::size_t length_of(Type vector) {
  switch (vector) {
    case Type::vector2: return 2;
    case Type::vector3: return 3;
    case Type::rectangle: return 4;
    default: return SIZE_MAX;
  }
}

Reading read_value(std::string_view text, const KeySchema& key) {
  switch (key.type) {
    case Type::number: return read_scalar(text);
    case Type::vector2:
    case Type::vector3:
    case Type::rectangle: return read_vector(text, length_of(key.type));
    case Type::number_or_vector:
      return text.find('{') == std::string_view::npos ? read_scalar(text) : read_vector(text, 0);
    case Type::choice:
      if (std::ranges::count(key.choices, lower_case(text)) == 0) return {};
      [[fallthrough]];
    default: return {without_comments(text, key.name == "netpath")};
  }
}

std::string describe_type(const KeySchema& key) {
  switch (key.type) {
    case Type::number: return "a number";
    case Type::vector2: return "two numbers in braces";
    case Type::vector3: return "three numbers in braces";
    case Type::rectangle: return "four numbers in braces";
    case Type::number_or_vector: return "a number, or numbers in braces";
    case Type::choice: return listed({key.choices.begin(), key.choices.end()}, "or");
    default: return "a name";
  }
}

}  // namespace gfc::scene
