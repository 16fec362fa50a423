#pragma once

#include <map>
#include <set>

#include "ir/module.h"

/// What a program's parts are called in C#.
namespace gfc::ir::csharp {

/// `GoTo` for `go_to`. It starts with a capital, so it is no keyword.
std::string pascal_case(std::string_view name);

/// The names of one scope. One that is taken gets a trailing underscore.
class Scope {
 public:
  /// `taken` has a space between each two names.
  explicit Scope(std::string_view taken);

  /// For a type, a member or an enum's member.
  std::string add_member(std::string_view name) { return add(pascal_case(name)); }
  /// `volleySize`, or `@class`.
  std::string add_parameter(std::string_view name);

 private:
  std::string add(std::string name);

  std::set<std::string> taken_;
};

/// The names in a program's namespace.
class TypeNames {
 public:
  explicit TypeNames(const Module& flat);

  const std::string& of(const Monster& monster) const { return monsters_.at(monster.name); }
  /// As a declaration spells it: `int`, `Mood` or `Items<Vec>`.
  std::string of(Type type) const;
  /// The enums and structs that the game can meet.
  const std::map<Type, std::string>& declared() const { return declared_; }

 private:
  const Types& types_;
  std::map<std::string, std::string> monsters_;
  std::map<Type, std::string> declared_;
};

}  // namespace gfc::ir::csharp
