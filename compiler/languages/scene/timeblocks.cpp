#include "languages/scene/timeblocks.h"

#include <algorithm>

#include "support/text.h"

namespace gfc::scene {
namespace {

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

bool Timeblocks::is_by_the_clock(std::string_view name) {
  return name.size() == timeblock_size && name.find_first_not_of("0123456789") == timeblock_size - 1 &&
         (name.back() == 'a' || name.back() == 'p');
}

Timeblocks::FileName Timeblocks::split(const Path& scene) const {
  const std::string stem = lower_case(scene.stem().string());
  const auto timeblock = ending(stem);
  if (timeblock == names_.end()) return {stem};
  return {stem.substr(0, stem.size() - timeblock->size()), *timeblock};
}

}  // namespace gfc::scene
