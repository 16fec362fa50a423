#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/settings.h"

namespace gfc::scene {

inline constexpr SettingKey timeblocks_setting{"sif.timeblocks", SettingKey::Kind::texts};

/// How many characters name a location, by convention.
inline constexpr std::size_t location_size = 3;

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

  /// The timeblocks that an action file's name confines it to; empty where it does not. A name that asks for a time
  /// which the game does not have gives that time.
  std::vector<std::string> of_action_file(std::string_view name) const;

 private:
  using Position = std::vector<std::string>::const_iterator;
  /// The longest timeblock that ends `text` and is not all of it.
  Position ending(std::string_view text) const;
  /// In story order where both ends are timeblocks, and otherwise by the clock.
  std::vector<std::string> between(const std::string& first, const std::string& last) const;
  std::vector<std::string> on_days(std::string_view days) const;

  std::vector<std::string> names_;
};

}  // namespace gfc::scene
