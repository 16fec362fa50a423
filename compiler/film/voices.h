#pragma once

#include <map>

#include "base/language.h"
#include "film/model.h"

namespace gfc::film {

/// Finds voice files, and warns of those that are missing or are not sound.
class VoiceFinder {
 public:
  explicit VoiceFinder(Context& context) : context_(context) {}

  std::optional<Path> find(const Text& voice);

 private:
  Context& context_;
  /// What is wrong with each file that has been looked at; empty for nothing.
  std::map<Path, std::string> flaws_;
};

}  // namespace gfc::film
