#pragma once

#include <string>
#include <vector>

/// Writes the scripts of `gfc completions` from an outline of the commands.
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

/// A script for bash, zsh or fish. The first outline is that of gfc itself.
std::string completion_script(const std::string& shell, const std::vector<CommandOutline>& commands);

}  // namespace gfc::driver
