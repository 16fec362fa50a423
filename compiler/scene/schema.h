#pragma once

#include <span>
#include <string_view>
#include <vector>

/// Every section and key of SIF. Checking, defaults and the outputs all work from this one table.
namespace gfc::scene {

enum class Type { flag, text, choice, number, vector2, vector3, rectangle, number_or_vector, names };

struct KeySchema {
  /// As the manual spells it. Outputs have it in lower case.
  std::string_view name;
  Type type;
  /// As it would be written, with `<key>` for the value of an earlier key. Empty where a key that is left out stays
  /// absent.
  std::string_view default_value;
  bool is_required = false;
  std::vector<std::string_view> choices;
  std::string_view alias;
};

/// What a line's first item is.
enum class Head {
  /// An item like the others.
  none,
  /// A bare name, which is the value of the first key.
  label,
  /// The name of the kind of line, which is how GENERAL tells its lines apart.
  keyword,
  /// Such a name, with the value of the first key: `Scene=din`.
  keyword_with_value,
};

struct LineSchema {
  std::string_view name;
  Head head;
  std::vector<KeySchema> keys;
};

struct SectionSchema {
  std::string_view name;
  /// Only GENERAL has several kinds.
  std::vector<LineSchema> lines;
};

struct FunctionSchema {
  std::string_view name;
  /// All are strings.
  std::vector<std::string_view> parameters;
};

std::span<const SectionSchema> sections();
/// The Sheep functions that conditions are known to call. Each gives an int.
std::span<const FunctionSchema> functions();

}  // namespace gfc::scene
