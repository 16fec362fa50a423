#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

/// Every section and key of SIF. Checking, defaults, the outputs and the manual's reference all work from this table.
namespace gfc::scene {

enum class Type { flag, text, choice, number, vector2, vector3, rectangle, number_or_vector, names };

constexpr bool is_vector(Type type) { return type >= Type::vector2 && type <= Type::rectangle; }

/// What a name stands for. Each has names of its own.
enum class Thing { position, camera, region, group, soundtrack, action_file, actor, noun, model, conversation };

std::string_view name_of(Thing thing);
/// Whether two of them in a stage cannot have one name.
constexpr bool is_unique(Thing thing) { return thing < Thing::actor; }

struct KeySchema {
  /// As the manual spells it. Outputs have it in lower case.
  std::string_view name;
  Type type;
  /// Whole sentences, in Markdown.
  std::string_view documentation;
  /// As it would be written, with `<key>` for the value of an earlier key. Empty where a key that is left out stays
  /// absent.
  std::string_view default_value;
  bool is_required = false;
  std::vector<std::string_view> choices;
  std::string_view alias;

  std::optional<Thing> declares;
  /// The value is the name of one of these, and the last gives the word for it.
  std::vector<Thing> refers_to;
  /// Without what it refers to, the line lies idle and does no harm.
  bool can_wait = false;
  /// The value names an asset of one of these kinds: `.gas`.
  std::vector<std::string_view> extensions;
  /// By the specification's convention.
  bool is_in_capitals = false;
  /// The game has it, and the specification does not.
  bool is_addition = false;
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
  std::string_view documentation;
  std::vector<KeySchema> keys;
};

struct SectionSchema {
  std::string_view name;
  std::string_view documentation;
  /// Only GENERAL has several kinds.
  std::vector<LineSchema> lines;
};

/// What a function's parameter of this name is the name of, where a scene can declare that.
std::vector<Thing> things_named_by(std::string_view parameter);

std::span<const SectionSchema> sections();

}  // namespace gfc::scene
