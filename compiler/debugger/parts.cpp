#include "debugger/parts.h"

#include <algorithm>
#include <cstring>

#include "debugger/code_map.h"
#include "support/text.h"

namespace gfc::debugger {
namespace {

/// Of the name or the bracketed index that the text starts with, or else 0.
std::size_t size_of_step(std::string_view text) {
  if (text.empty() || is_digit(text.front())) return 0;
  if (text.front() != '[') return std::ranges::find_if_not(text, is_in_name) - text.begin();
  std::size_t open = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '[') ++open;
    if (text[i] == ']' && --open == 0) return i + 1;
  }
  return 0;
}

}  // namespace

bool has_elements(const ir::TypeInfo& type) { return type.kind == SBL_ARRAY || type.kind == SBL_LIST; }

std::uint32_t count_parts(const ir::Types& types, ir::Type type, const std::byte* value) {
  if (types.is_list(type)) return std::min(word_at(value), types[type].length);
  return types.is_aggregate(type) ? types.part_count(type) : 0;
}

Part part_at(const ir::Types& types, ir::Type type, std::uint32_t index) {
  const ir::TypeInfo& whole = types[type];
  if (!has_elements(whole))
    return {whole.fields[index].name, types.part_type(type, index), types.part_offset(type, index)};
  const std::uint32_t first = types.is_list(type) ? types.part_offset(type, ir::TypeInfo::list_items) : 0;
  return {formatted("[{}]", index), whole.element, first + index * types[whole.element].size};
}

std::optional<std::uint32_t> index_of_part(const ir::Types& types, ir::Type type, std::string_view name) {
  const ir::TypeInfo& whole = types[type];
  if (!has_elements(whole)) {
    const auto field = std::ranges::find(whole.fields, name, &ir::TypeInfo::Field::name);
    if (field == whole.fields.end()) return std::nullopt;
    return static_cast<std::uint32_t>(field - whole.fields.begin());
  }
  if (!name.starts_with('[') || !name.ends_with(']')) return std::nullopt;
  const std::optional<std::int64_t> index = parse_integer(name.substr(1, name.size() - 2));
  if (!index || *index < 0 || *index >= whole.length) return std::nullopt;
  return static_cast<std::uint32_t>(*index);
}

std::vector<std::string_view> steps_of_path(std::string_view path) {
  std::vector<std::string_view> steps;
  for (path = trimmed(path); !path.empty(); path.remove_prefix(steps.back().size())) {
    const bool follows_dot = !steps.empty() && path.starts_with('.');
    if (follows_dot) path.remove_prefix(1);
    const std::size_t size = size_of_step(path);
    if (size == 0 || path.starts_with('[') == (steps.empty() || follows_dot)) return {};
    steps.push_back(path.substr(0, size));
  }
  return steps;
}

std::string path_to(std::string_view whole, std::string_view part) {
  return formatted("{}{}{}", whole, part.starts_with('[') ? "" : ".", part);
}

std::vector<std::byte> bytes_of_constant(const ir::Module& module, ir::Operand constant) {
  std::vector<std::byte> bytes(module.types[constant.type].size);
  module.for_each_scalar(constant, [&](std::uint32_t offset, ir::Operand scalar) {
    if (scalar.type == ir::Type::boolean) {
      bytes[offset] = static_cast<std::byte>(scalar.bits);
    } else {
      std::memcpy(&bytes[offset], &scalar.bits, sizeof scalar.bits);
    }
  });
  return bytes;
}

}  // namespace gfc::debugger
