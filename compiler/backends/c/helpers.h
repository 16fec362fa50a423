#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace gfc::ir {

/// The small functions that give generated C the arithmetic of ir/evaluate.h, whatever the compiler and its flags.
class CHelpers {
 public:
  static std::vector<std::string_view> names();
  /// Sets what a helper is called in the file, where the source may have taken its own name. Each needs this once.
  void rename(std::string_view name, std::string in_file) { names_in_file_[name] = std::move(in_file); }

  /// `name(arguments)`.
  std::string call(std::string_view name, std::string_view arguments);
  /// The definitions of those that were called, and of what they call.
  std::string definitions() const;

 private:
  std::set<std::string, std::less<>> called_;
  std::map<std::string_view, std::string> names_in_file_;
};

}  // namespace gfc::ir
