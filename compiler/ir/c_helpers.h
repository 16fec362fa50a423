#pragma once

#include <set>
#include <string>

namespace gfc::ir {

/// The small functions that give generated C the arithmetic of ir/evaluate.h, whatever the compiler and its flags.
class CHelpers {
 public:
  static bool is_name(std::string_view name);

  /// `name(arguments)`.
  std::string call(std::string_view name, std::string_view arguments);
  /// The definitions of those that were called, and of what they call.
  std::string definitions() const;

 private:
  std::set<std::string, std::less<>> called_;
};

}  // namespace gfc::ir
