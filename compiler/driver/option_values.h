#pragma once

#include <algorithm>

#include <CLI/CLI.hpp>

#include "base/code.h"
#include "base/format.h"
#include "base/text.h"
#include "driver/completions.h"

/// The kinds of value that options take: how CLI11 is to check them, and what a shell may offer for them. They are
/// inline because each source that includes CLI11 is slow to compile.
namespace gfc::driver {

inline void choose_from(CLI::Option* option, const std::vector<std::string>& choices) {
  const auto check = [=](const std::string& value) {
    return std::ranges::count(choices, value) != 0
               ? ""
               : formatted("`{}` is not known; use {}", value, listed(choices, "or"));
  };
  option->type_name(joined(choices, "|"))->check(CLI::Validator(check, ""));
}

/// CLI11 would read `010` as octal.
inline CLI::Validator decimal(std::int64_t least, std::int64_t most) {
  const auto normalise = [=](std::string& value) -> std::string {
    const auto number = parse_integer(value);
    if (!number || number < least || number > most) {
      return formatted("`{}` is not a whole number from {} to {}", value, least, most);
    }
    value = std::to_string(*number);
    return "";
  };
  return {normalise, ""};
}

/// CLI11 would read `0,5` as 5, and an empty argument as none.
inline CLI::Validator real_number() {
  const auto check = [](const std::string& value) {
    return parse_number(value) ? "" : formatted("`{}` is not a number, such as 1.5", value);
  };
  return {check, ""};
}

/// An argument says what it takes in its type's name, or, if that is empty, in its own.
inline Completable completable_of(const CLI::Option& option) {
  using enum Completable::Kind;
  const std::string type = option.get_type_name().empty() ? option.get_name() : option.get_type_name();
  if (type == "FILE" || type == "FILES" || type == "PATH") return {file};
  if (type == "DIR") return {folder};
  if (type == "CODE") return {word, Code::all_names()};
  if (type.find('|') != std::string::npos) return {word, CLI::detail::split(type, '|')};
  return {};
}

inline CommandOutline outline_of(const CLI::App& command) {
  CommandOutline outline{command.get_name(), command.get_description()};
  for (const CLI::Option* option : command.get_options()) {
    if (option->get_group().empty()) continue;
    if (option->get_positional()) {
      if (outline.first.kind == Completable::Kind::nothing) outline.first = completable_of(*option);
      if (option->get_expected_max() > 1) outline.rest = outline.first;
      continue;
    }
    OptionOutline entry{{}, option->get_description(), option->get_items_expected_max() > 0, completable_of(*option)};
    for (const std::string& name : option->get_snames()) entry.names.push_back('-' + name);
    for (const std::string& name : option->get_lnames()) entry.names.push_back("--" + name);
    outline.options.push_back(std::move(entry));
  }
  return outline;
}

}  // namespace gfc::driver
