#include "ir/abi/c_library.h"

#include <algorithm>
#include <unordered_set>

namespace gfc::ir {
namespace {

std::unordered_set<std::string_view> words_in(std::string_view lines) {
  std::unordered_set<std::string_view> words;
  while (!lines.empty()) {
    const std::size_t length = lines.find_first_of(" \n");
    words.insert(lines.substr(0, length));
    lines.remove_prefix(std::min(length, lines.size() - 1) + 1);
  }
  return words;
}

}  // namespace

bool is_implementation_name(std::string_view name) {
  const auto is_lower_case = [](char c) { return c >= 'a' && c <= 'z'; };
  if (name.size() < 2 || name[0] != '_') return false;
  return name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z' && std::ranges::none_of(name, is_lower_case));
}

bool is_library_macro(std::string_view name) {
  static const std::unordered_set<std::string_view> macros = words_in(
#include "c_library_macros_txt.inc"
  );
  return macros.contains(name);
}

bool is_library_global(std::string_view name) {
  static const std::unordered_set<std::string_view> globals = words_in(
#include "c_library_globals_txt.inc"
  );
  return globals.contains(name) || is_library_macro(name);
}

}  // namespace gfc::ir
