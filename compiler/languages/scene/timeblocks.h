#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/settings.h"

namespace gfc::scene {

inline constexpr SettingKey timeblocks_setting{"sif.timeblocks", SettingKey::Kind::texts};

/// How many characters name a location, by convention.
inline constexpr std::size_t location_size = 3;
/// How many name one of the shipped game's timeblocks.
inline constexpr std::size_t timeblock_size = 4;

/// The game's timeblocks in story order, and what the names of files say about them. All results are in lower case.
class Timeblocks {
 public:
  /// With no names, these are the shipped game's.
  explicit Timeblocks(const std::vector<std::string>& names);
  explicit Timeblocks(const Settings& settings);

  const std::vector<std::string>& all() const { return names_; }
  bool contains(std::string_view name) const;

  struct FileName {
    std::string location;
    /// Empty for a generic file.
    std::string timeblock;
  };
  FileName split(const Path& scene) const;
  /// The end of a name that has the form of the shipped game's timeblocks, such as `110p`, or else nothing.
  static std::optional<std::string> lookalike_ending(std::string_view name);
  /// Whether a name has that form: a day, two digits of the hour, and `a` or `p`.
  static bool is_by_the_clock(std::string_view name);

 private:
  using Position = std::vector<std::string>::const_iterator;
  /// The longest timeblock that ends `text` and is not all of it.
  Position ending(std::string_view text) const;

  std::vector<std::string> names_;
};

}  // namespace gfc::scene
