#include "languages/sba/ide/durations.h"

#include <cmath>
#include <limits>

#include "support/text.h"

namespace gfc::sba {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// A formula is products and quotients, of numbers, parameters, and differences in parentheses.
class Formula {
 public:
  explicit Formula(const Step& step) : step_(step), rest_(step.action->seconds) {}

  double value() {
    const double result = product();
    return rest_.empty() ? result : unknown;
  }

 private:
  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  double product() {
    for (double result = operand();;) {
      if (take(" × ")) {
        result *= operand();
      } else if (take(" / ")) {
        result /= operand();
      } else {
        return result;
      }
    }
  }

  double operand() {
    if (take("(")) {
      const double left = product(), right = take(" − ") ? product() : unknown;
      return take(")") ? left - right : unknown;
    }
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" )"));
    rest_.remove_prefix(word.size());
    const Parameter* parameter = find_named(step_.action->parameters, word);
    if (parameter == nullptr) return parse_number(word).value_or(unknown);
    const auto* number = std::get_if<double>(&step_.arguments[parameter - step_.action->parameters.data()].value);
    return number != nullptr ? *number : unknown;
  }

  const Step& step_;
  std::string_view rest_;
};

}  // namespace

std::optional<double> seconds_of(const Step& step) {
  const double seconds = Formula(step).value();
  return std::isfinite(seconds) ? std::optional(seconds) : std::nullopt;
}

}  // namespace gfc::sba
