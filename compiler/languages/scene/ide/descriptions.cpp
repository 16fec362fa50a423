#include "languages/scene/ide/descriptions.h"

#include "support/format.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

std::string value_of(const KeySchema& key) {
  if (is_vector(key.type)) return formatted("{{{}}}", joined(components_of(key), ", "));
  if (key.type == Type::choice) return joined({key.choices.begin(), key.choices.end()}, " | ");
  if (key.type == Type::number) return "number";
  if (key.type == Type::number_or_vector) return "number | {r, g, b}";
  if (!key.refers_to.empty()) return std::string(name_of(key.refers_to.back()));
  return key.extensions.empty() ? "name" : formatted("file{}", key.extensions.front());
}

std::string usage_of(const KeySchema& key, std::string_view name) {
  return key.type == Type::flag ? std::string(name) : formatted("{}={}", name, value_of(key));
}

}  // namespace

std::vector<std::string> components_of(const KeySchema& key) {
  if (key.type == Type::rectangle) return {"x1", "z1", "x2", "z2"};
  if (key.type == Type::vector2 && key.name == "angle") return {"heading", "pitch"};
  if (key.type == Type::vector2) return {"x", "z"};
  if (key.type != Type::vector3) return {};
  if (lower_case(key.name).ends_with("color")) return {"r", "g", "b"};
  return {"x", "y", "z"};
}

Symbol describe(const SectionSchema& section) {
  return {std::string(section.name), SymbolKind::section, formatted("[{}]", section.name),
          std::string(section.documentation)};
}

Symbol describe(const LineSchema& line) {
  std::vector<std::string> items;
  if (line.head == Head::keyword) items.emplace_back(line.name);
  for (const KeySchema& key : line.keys) items.push_back(usage_of(key, items.empty() ? line.name : key.name));
  return {std::string(line.name), SymbolKind::key, joined(items, ", "), std::string(line.documentation)};
}

Symbol describe(const KeySchema& key) {
  std::string documentation(key.documentation);
  if (key.is_required) documentation += "\n\nRequired.";
  if (!key.default_value.empty()) documentation += formatted("\n\nBy default, `{}`.", key.default_value);
  return {std::string(key.name), SymbolKind::key, usage_of(key, key.name), std::move(documentation)};
}

Symbol describe(const KeySchema& key, std::string_view choice) {
  return {std::string(choice), SymbolKind::choice, formatted("{}={}", key.name, choice),
          std::string(key.documentation)};
}

Symbol describe(const FunctionSchema& function) {
  return {std::string(function.name), SymbolKind::function, function.signature(), std::string(function.documentation)};
}

}  // namespace gfc::scene
