#pragma once

#include "ir/module.h"

/// The elements and fields of values, as the source names them.
namespace gfc::debugger {

struct Part {
  /// "x" or "[2]".
  std::string name;
  ir::Type type;
  std::uint32_t offset;
};

bool has_elements(const ir::TypeInfo& type);
/// A list has as many as its length.
std::uint32_t count_parts(const ir::Types& types, ir::Type type, const std::byte* value);
Part part_at(const ir::Types& types, ir::Type type, std::uint32_t index);
/// For a list, it may be past the end, as far as the list has room.
std::optional<std::uint32_t> index_of_part(const ir::Types& types, ir::Type type, std::string_view name);

/// `route[2].x` gives "route", "[2]" and "x". An index may be any text. Anything but such a path gives none.
std::vector<std::string_view> steps_of_path(std::string_view path);
/// Adds a step to a path.
std::string path_to(std::string_view whole, std::string_view part);

std::vector<std::byte> bytes_of_constant(const ir::Module& module, ir::Operand constant);

}  // namespace gfc::debugger
