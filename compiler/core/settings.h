#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/source.h"

namespace gfc {

/// A key of gfc.toml. Whoever reads a setting declares it, and the project layer holds the file to the declarations.
struct SettingKey {
  enum class Kind { positive_integer, positive_number, c_name, text, texts, text_table };

  /// Dotted: `sbl.tick_rate`.
  std::string_view name;
  Kind kind;
};

inline constexpr SettingKey assets_setting{"assets", SettingKey::Kind::texts};

/// What a gfc.toml says. Every value is of its key's kind.
struct Settings {
  /// A number, a text, or one element of a list or table.
  struct Value {
    std::int64_t integer = 0;
    double number = 0;
    std::string text;
    /// Its name within a table.
    std::string key;
    Span span;
  };

  /// The folder that holds the file; empty where there is none.
  Path root;
  std::map<std::string_view, std::vector<Value>> values;

  /// Empty where the key is not set.
  const std::vector<Value>& operator[](const SettingKey& key) const {
    static const std::vector<Value> unset;
    const auto found = values.find(key.name);
    return found == values.end() ? unset : found->second;
  }
};

}  // namespace gfc
