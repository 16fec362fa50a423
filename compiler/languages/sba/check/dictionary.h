#pragma once

#include "core/language.h"
#include "languages/sba/check/contents.h"
#include "languages/sba/model.h"

namespace gfc::sba {

/// A dictionary with all of its sources, or with some.
struct Dictionary {
  Contents contents;
  /// Those that a sentence can pick come first.
  std::vector<Script> scripts;
  /// The names of those.
  std::vector<ScriptName> names;
  /// Without any that another hides.
  std::vector<Character> characters;
};

/// Checks the sources against the dictionary and each other. Given all of them, it also checks the rest of its files.
Dictionary check_dictionary(Path root, const Unit& unit, Context& context);

}  // namespace gfc::sba
