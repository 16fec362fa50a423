#pragma once

#include <string>
#include <vector>

#include "base/settings.h"

namespace gfc::scene {

inline constexpr SettingKey timeblocks_setting{"sif.timeblocks", SettingKey::Kind::texts};

/// The game's timeblocks in story order, and what the names of files say about them. All results are in lower case.
class Timeblocks {
 public:
  explicit Timeblocks(const Settings& settings);

  const std::vector<std::string>& all() const { return names_; }
  bool contains(std::string_view name) const;

  struct FileName {
    std::string location;
    /// Empty for a generic file.
    std::string timeblock;
  };
  FileName split(const Path& scene) const;

  /// The timeblocks that an action file's name confines it to; empty where it names none.
  std::vector<std::string> of_action_file(std::string_view name) const;

 private:
  using Position = std::vector<std::string>::const_iterator;
  /// The timeblock that ends `text` and is not all of it.
  Position ending(std::string_view text) const;

  std::vector<std::string> names_;
};

}  // namespace gfc::scene
