#include "scene/timeblocks.h"

#include <algorithm>

#include "base/text.h"

namespace gfc::scene {
namespace {

constexpr std::string_view digits = "0123456789";

constexpr std::size_t timeblock_size = 4;

/// A day, two digits of the hour, and `a` or `p`.
bool is_by_the_clock(std::string_view name) {
  return name.size() == timeblock_size && name.find_first_not_of(digits) == timeblock_size - 1 &&
         (name.back() == 'a' || name.back() == 'p');
}

int hours_of(std::string_view name) {
  return 24 * (name[0] - '0') + (10 * (name[1] - '0') + name[2] - '0') % 12 + (name[3] == 'p' ? 12 : 0);
}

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
  if (name.size() <= timeblock_size) return std::nullopt;
  const std::string end = lower_case(name.substr(name.size() - timeblock_size));
  return is_by_the_clock(end) ? std::optional(end) : std::nullopt;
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
  // `loc110a112p`, and `loc110a04p`, whose end has the day of its start.
  for (const std::size_t size : {timeblock_size, timeblock_size - 1}) {
    const auto first = stem.size() > size ? lookalike_ending(without_last(size)) : std::nullopt;
    if (!first) continue;
    const std::string end = stem.substr(stem.size() - size);
    const std::string last = first->substr(0, timeblock_size - size) + end;
    if (!is_by_the_clock(last)) continue;
    const std::vector<std::string> range = between(*first, last);
    return range.empty() ? std::vector{*first + end} : range;
  }
  // `loc202p`, and the ranges of a game whose timeblocks have another form.
  if (const auto last = ending(stem); last != names_.end()) {
    return {std::min(ending(without_last(last->size())), last), last + 1};
  }
  if (const auto unknown = lookalike_ending(stem)) return {*unknown};
  return {};
}

std::vector<std::string> Timeblocks::between(const std::string& first, const std::string& last) const {
  const auto from = std::ranges::find(names_, first), to = std::ranges::find(names_, last);
  if (to != names_.end() && from <= to) return {from, to + 1};
  std::vector<std::string> range;
  std::ranges::copy_if(names_, std::back_inserter(range), [&](const std::string& name) {
    return is_by_the_clock(name) && hours_of(first) <= hours_of(name) && hours_of(name) <= hours_of(last);
  });
  return range;
}

}  // namespace gfc::scene
