#include "options/options.h"

#include "support/format.h"
#include "support/text.h"

namespace gfc {

const Option jobs_option{.name = "--jobs",
                         .help = "The most threads to use (default: one a processor)",
                         .kind = Option::Kind::integer,
                         .value_name = "N",
                         .range = {1, 256},
                         .short_name = "-j"};

std::string Option::full_help() const {
  if (takers.empty()) return std::string(help);
  return formatted("{}: {}{}", takers, lower_case(help.substr(0, 1)), help.substr(1));
}

Option Option::with_help(std::string_view other_help) const {
  Option copy = *this;
  copy.help = other_help;
  return copy;
}

Arguments& Arguments::set(const Option& option, std::vector<std::string> values) {
  values_[option.name] = std::move(values);
  return *this;
}

std::vector<std::string> Arguments::texts(const Option& option) const {
  return has(option) ? values_.at(option.name) : std::vector<std::string>();
}

std::string Arguments::text_or(const Option& option, std::string_view fallback) const {
  const std::vector<std::string> values = texts(option);
  return values.empty() ? std::string(fallback) : values.front();
}

std::optional<std::string> Arguments::text(const Option& option) const {
  std::string value = text_or(option, "");
  return value.empty() ? std::nullopt : std::optional(std::move(value));
}

std::optional<std::uint32_t> Arguments::integer(const Option& option) const {
  const auto value = parse_integer(text_or(option, ""));
  return value ? std::optional(static_cast<std::uint32_t>(*value)) : std::nullopt;
}

std::optional<double> Arguments::number(const Option& option) const { return parse_number(text_or(option, "")); }

}  // namespace gfc
