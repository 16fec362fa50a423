#include "scene/timeblocks.h"

#include <algorithm>

#include "base/text.h"

namespace gfc::scene {
namespace {

constexpr std::string_view digits = "0123456789";

std::vector<std::string> texts_of(const std::vector<Settings::Value>& values) {
  std::vector<std::string> texts;
  std::ranges::transform(values, std::back_inserter(texts), &Settings::Value::text);
  return texts;
}

}  // namespace

Timeblocks::Timeblocks(const Settings& settings) : Timeblocks(texts_of(settings[timeblocks_setting])) {}

Timeblocks::Timeblocks(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (!name.empty() && !contains(name)) names_.push_back(lower_case(name));
  }
  if (!names_.empty()) return;
  names_ = {"110a", "112p", "102p", "104p", "106p", "207a", "210a", "212p", "202p",
            "205p", "202a", "307a", "310a", "312p", "303p", "306p", "309p"};
}

bool Timeblocks::contains(std::string_view name) const { return std::ranges::count(names_, lower_case(name)) != 0; }

Timeblocks::Position Timeblocks::ending(std::string_view text) const {
  const auto overlap = [&](const std::string& name) { return text.ends_with(name) && text != name ? name.size() : 0; };
  const auto longest = std::ranges::max_element(names_, {}, overlap);
  return overlap(*longest) != 0 ? longest : names_.end();
}

std::optional<std::string> Timeblocks::lookalike_ending(std::string_view name) {
  constexpr std::size_t size = 4;
  if (name.size() <= size) return std::nullopt;
  const std::string end = lower_case(name.substr(name.size() - size));
  const bool looks_alike = end.find_first_not_of(digits) == size - 1 && (end.back() == 'a' || end.back() == 'p');
  return looks_alike ? std::optional(end) : std::nullopt;
}

/// A timeblock's first character is its day.
std::vector<std::string> Timeblocks::on_days(std::string_view days) const {
  std::vector<std::string> fitting;
  std::ranges::copy_if(names_, std::back_inserter(fitting),
                       [&](const std::string& timeblock) { return days.find(timeblock[0]) != std::string_view::npos; });
  if (fitting.empty() && !days.empty()) fitting.push_back(std::string(days) + "all");
  return fitting;
}

Timeblocks::FileName Timeblocks::split(const Path& scene) const {
  const std::string stem = lower_case(scene.stem().string());
  const auto timeblock = ending(stem);
  if (timeblock == names_.end()) return {stem};
  return {stem.substr(0, stem.size() - timeblock->size()), *timeblock};
}

std::vector<std::string> Timeblocks::of_action_file(std::string_view name) const {
  const std::string stem = lower_case(name.substr(0, name.rfind('.')));
  const auto without_last = [&](std::size_t size) { return std::string_view(stem).substr(0, stem.size() - size); };

  // `loc_23all`, and `loc23all`, where the location may itself end in digits.
  if (constexpr std::string_view all = "all"; stem.ends_with(all)) {
    const std::string_view start = without_last(all.size());
    const std::size_t underscore = start.rfind('_');
    const std::string_view days =
        start.substr(underscore != std::string_view::npos ? underscore + 1 : std::min(location_size, start.size()));
    if (days.find_first_not_of(digits) == std::string_view::npos) return on_days(days);
  }
  // `loc202p` and `loc110a112p`.
  if (const auto last = ending(stem); last != names_.end()) {
    return {std::min(ending(without_last(last->size())), last), last + 1};
  }
  // `loc110a04p`, whose end has the day of its start.
  for (auto last = names_.begin(); last != names_.end(); ++last) {
    if (!stem.ends_with(std::string_view(*last).substr(1))) continue;
    const auto first = ending(without_last(last->size() - 1));
    if (first <= last && first->front() == last->front()) return {first, last + 1};
  }
  if (const auto unknown = lookalike_ending(stem)) return {*unknown};
  return {};
}

}  // namespace gfc::scene
