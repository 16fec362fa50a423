#pragma once

#include <string>
#include <vector>

namespace gfc::driver {

/// What can be typed as a value.
struct Completable {
  enum class Kind { nothing, file, folder, word };

  Kind kind = Kind::nothing;
  /// They hold no character that is special to a shell.
  std::vector<std::string> words;
};

struct OptionOutline {
  /// With their dashes.
  std::vector<std::string> names;
  std::string help;
  bool takes_value;
  Completable value;
};

struct CommandOutline {
  std::string name;
  std::string help;
  std::vector<OptionOutline> options;
  /// The first of the arguments that are no options, and the others.
  Completable first;
  Completable rest;
};

/// As one word for a shell. fish reads it as the others do only where the text has no backslash.
std::string single_quoted(std::string_view text);

/// A script for bash, zsh or fish. The first outline is that of gfc itself.
std::string completion_script(const std::string& shell, const std::vector<CommandOutline>& commands);

}  // namespace gfc::driver
