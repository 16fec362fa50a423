#include <algorithm>
#include <compare>
#include <utility>

#include "languages/film/check/passes.h"
#include "support/text.h"

namespace gfc::film {
namespace {

/// Removes the digits that start the text, and gives them without leading zeros.
std::string_view take_number(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

std::strong_ordering compare_naturally(std::string_view left, std::string_view right) {
  while (!left.empty() && !right.empty()) {
    if (is_digit(left.front()) && is_digit(right.front())) {
      const std::string_view first = take_number(left), second = take_number(right);
      if (first != second) return std::pair(first.size(), first) <=> std::pair(second.size(), second);
    } else if (left.front() == right.front()) {
      left.remove_prefix(1);
      right.remove_prefix(1);
    } else {
      break;
    }
  }
  return left <=> right;
}

}  // namespace

bool is_earlier_reference(std::string_view left, std::string_view right) {
  const std::strong_ordering order = compare_naturally(left, right);
  return std::is_eq(order) ? left < right : std::is_lt(order);
}

}  // namespace gfc::film
