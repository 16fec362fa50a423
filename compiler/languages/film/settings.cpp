#include "languages/film/settings.h"

#include <algorithm>

#include "languages/film/check/tag_index.h"
#include "support/text.h"

namespace gfc::film {

std::size_t analysis_budget_in(const Settings& settings) {
  constexpr std::int64_t default_budget = 16'000;
  constexpr std::size_t steps_per_unit = 1'000;
  const std::vector<Settings::Value>& values = settings[budget_setting];
  return (values.empty() ? default_budget : values.front().integer) * steps_per_unit;
}

double fps_in(const Settings& settings) {
  return settings[fps_setting].empty() ? default_fps : settings[fps_setting].front().number;
}

Traits traits_in(const Settings& settings, Diagnostics& diagnostics) {
  Traits traits;
  const std::vector<Settings::Value>& names = settings[traits_setting];
  if (names.size() > traits.size()) {
    diagnostics.report(codes::invalid_setting, names[traits.size()].span,
                       "a profile has only {} scores, so there can be no more traits", traits.size());
  }
  for (std::size_t i = 0; i < std::min(names.size(), traits.size()); ++i) {
    const std::string& name = names[i].text;
    const auto is_same = [&](std::string_view other) { return case_folded(other) == case_folded(name); };
    if (!can_be_tag(name) || is_digit(name.front()) || name.find_first_of("+-") != std::string::npos) {
      diagnostics.report(codes::invalid_setting, names[i].span,
                         "a trait's name is one word that starts with a letter, and has no `+` or `-`");
    } else if (is_same(points_name) || std::ranges::any_of(traits, is_same)) {
      diagnostics.report(codes::invalid_setting, names[i].span, "there is already a score called `{}`", excerpt(name));
    } else {
      traits[i] = name;
    }
  }
  return traits;
}

std::string language_in(const Settings& settings, Diagnostics& diagnostics) {
  for (const Settings::Value& code : settings[language_setting]) {
    if (is_language_code(code.text)) return code.text;
    diagnostics.report(codes::invalid_setting, code.span,
                       R"(a language is given by its code, such as "fr" or "pt_BR")");
  }
  return Film().language;
}

bool is_language_code(std::string_view text) {
  const std::string_view language = text.substr(0, text.find_first_of("-_@"));
  return (language.size() == 2 || language.size() == 3) && std::ranges::all_of(language, is_letter) &&
         is_letter_or_digit(text.back()) &&
         std::ranges::all_of(text, [](char c) { return is_in_name(c) || c == '-' || c == '@'; });
}

}  // namespace gfc::film
