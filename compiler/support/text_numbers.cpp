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

std::optional<double> parse_clock_time(std::string_view text) {
  constexpr double sixty = 60;
  double seconds = 0;
  for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
    end = text.find(':', start);
    const std::optional<double> number = parse_number(text.substr(start, end - start));
    if (!number) return std::nullopt;
    seconds = seconds * sixty + *number;
  }
  return seconds;
}

}  // namespace gfc
