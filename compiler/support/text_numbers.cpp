// Apart from text.cpp, which the previews' players share: their C++ library cannot read a double.

#include <charconv>
#include <cmath>

#include "support/text.h"

namespace gfc {
namespace {

template <typename Number>
std::optional<Number> parse_whole_text(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const char* const first = std::to_address(text.begin());
  const auto [end, error] = std::from_chars(first, first + text.size(), value);
  if (error != std::errc() || end != first + text.size()) return std::nullopt;
  return value;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  const auto value = parse_whole_text<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) { return parse_whole_text<std::int64_t>(text); }

}  // namespace gfc
