#include "scene/timeblocks.h"

#include <algorithm>

#include "base/text.h"

namespace gfc::scene {

Timeblocks::Timeblocks(const Settings& settings) {
  for (const Settings::Value& name : settings[timeblocks_setting]) {
    if (!name.text.empty()) names_.push_back(lower_case(name.text));
  }
  if (!names_.empty()) return;
  names_ = {"110a", "112p", "102p", "104p", "106p", "207a", "210a", "212p", "202p",
            "205p", "202a", "307a", "310a", "312p", "303p", "306p", "309p"};
}

bool Timeblocks::contains(std::string_view name) const { return std::ranges::count(names_, lower_case(name)) != 0; }

Timeblocks::Position Timeblocks::ending(std::string_view text) const {
  return std::ranges::find_if(names_, [&](const std::string& name) { return text.ends_with(name) && text != name; });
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

  // `loc_23all`: a timeblock's first character is its day.
  if (constexpr std::string_view all = "all"; stem.ends_with(all) && stem.find('_') != std::string::npos) {
    const std::string_view days = without_last(all.size()).substr(stem.rfind('_') + 1);
    std::vector<std::string> fitting;
    std::ranges::copy_if(names_, std::back_inserter(fitting), [&](const std::string& timeblock) {
      return days.find(timeblock[0]) != std::string_view::npos;
    });
    return fitting;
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
  return {};
}

}  // namespace gfc::scene
