#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <gfc/atom_reader.h>
#include <gfc/sheep.h>

/// One compiled scene file. docs/formats.md has its layout.
namespace gfc::runtime::scene {

inline constexpr std::uint32_t format_version = 2;
inline constexpr std::string_view file_tag = "SCNE";
inline constexpr std::string_view section_tag = "SECT";
inline constexpr std::string_view condition_tag = "COND";
inline constexpr std::string_view entry_tag = "ENTR";

/// The file stores the index of the alternative, so they keep this order.
using Value = std::variant<bool, double, std::string, std::vector<double>, std::vector<std::string>>;

struct Field {
  /// In lower case.
  std::string key;
  Value value;
  /// The source left it out.
  bool is_default = false;
};

struct Entry {
  /// The list of a stage that it joins: its section's name, or in GENERAL its line's first key. In lower case.
  std::string list;
  std::vector<Field> fields;
  /// The only timeblocks in which it counts; empty where it always does.
  std::vector<std::string> timeblocks;
  /// The name of the source, and the line in it.
  std::string file;
  std::uint32_t line = 0;

  /// Null where the entry has no such key, or its value is of another type.
  template <typename Type>
  const Type* get(std::string_view key) const {
    for (const Field& field : fields) {
      if (field.key == key) return std::get_if<Type>(&field.value);
    }
    return nullptr;
  }
};

struct Section {
  /// In lower case.
  std::string name;
  sheep::Condition condition;
  std::vector<Entry> entries;
};

struct File {
  std::vector<Section> sections;
  /// The name of the source.
  std::string name;
  /// The timeblocks of the game that it was built for.
  std::vector<std::string> timeblocks;

  /// Gives nothing, and says why in `error`, for bytes that are damaged or of a later version.
  static std::optional<File> load(Bytes bytes, std::string& error);
};

}  // namespace gfc::runtime::scene
