#include "ir/types.h"

#include <algorithm>

#include "support/format.h"

namespace gfc::ir {

Types::Types()
    : table_{{{}, "nothing", 0, 1},
             {SBL_BOOL, "bool", 1, 1},
             {SBL_INT, "int", 4, 4},
             {SBL_FLOAT, "float", 4, 4},
             {SBL_VEC, "vec", 8, 4, Type::real, 2, {}, {}, {{"x", Type::real}, {"y", Type::real, 4}}},
             {SBL_VEC3,
              "vec3",
              12,
              4,
              Type::real,
              3,
              {},
              {},
              {{"x", Type::real}, {"y", Type::real, 4}, {"z", Type::real, 8}}},
             {SBL_ENTITY, "entity", 4, 4},
             {.kind = SBL_TEXT, .name = "text", .size = 4, .alignment = 4, .holds_names = true}} {
  add_text("");
}

Type Types::add(TypeInfo info) {
  table_.push_back(std::move(info));
  return static_cast<Type>(table_.size() - 1);
}

Type Types::add_enum(std::string name, std::vector<std::string> members, Span span) {
  const Type type = add({});
  redefine_enum(type, std::move(name), std::move(members), span);
  return type;
}

void Types::redefine_enum(Type type, std::string name, std::vector<std::string> members, Span span) {
  table_[static_cast<std::size_t>(type)] = {.kind = SBL_ENUM,
                                            .name = std::move(name),
                                            .size = 4,
                                            .alignment = 4,
                                            .names = std::move(members),
                                            .span = span,
                                            .holds_names = true};
}

Type Types::add_handle(std::string name) { return add({SBL_ENTITY, std::move(name), 4, 4}); }

Type Types::innermost(Type type) const {
  while (is_array(type)) type = (*this)[type].element;
  return type;
}

Type Types::array_of(Type element, std::uint32_t length) {
  Type& known = arrays_[{element, length}];
  if (known == Type::none) {
    const TypeInfo& info = (*this)[element];
    known = add({.kind = SBL_ARRAY,
                 .name = formatted("[{}; {}]", info.name, length),
                 .size = info.size * length,
                 .alignment = info.alignment,
                 .element = element,
                 .length = length,
                 .values = info.values * length,
                 .distinct_values = info.distinct_values,
                 .depth = info.depth + 1,
                 .holds_names = info.holds_names,
                 .holds_list = info.holds_list});
  }
  return known;
}

Type Types::list_of(Type element, std::uint32_t capacity, Span span) {
  Type& known = lists_[{element, capacity}];
  if (known == Type::none) {
    const Type items = array_of(element, capacity);
    known = add_struct(formatted("[{}; ..{}]", (*this)[element].name, capacity),
                       {{"count", Type::integer}, {"items", items}}, span);
    TypeInfo& list = table_.back();
    list.kind = SBL_LIST;
    list.element = element;
    list.length = capacity;
    list.holds_list = true;
  }
  return known;
}

Type Types::add_struct(std::string name, std::vector<TypeInfo::Field> fields, Span span) {
  constexpr std::uint32_t word = 4, very_many = 1U << 30U;
  const auto round_up = [](std::uint32_t size, std::uint32_t unit) { return (size + unit - 1) / unit * unit; };
  TypeInfo info{.kind = SBL_STRUCT, .name = std::move(name), .alignment = word, .span = span};
  info.values = info.distinct_values = 0;
  for (TypeInfo::Field& field : fields) {
    const TypeInfo& part = (*this)[field.type];
    field.offset = round_up(info.size, part.alignment);
    info.size = std::min(field.offset + part.size, very_many);
    info.values = std::min(info.values + part.values, very_many);
    info.distinct_values = std::min(info.distinct_values + part.distinct_values, very_many);
    info.depth = std::max(info.depth, part.depth + 1);
    info.holds_names = info.holds_names || part.holds_names;
    info.holds_list = info.holds_list || part.holds_list;
  }
  info.size = round_up(info.size, word);
  info.fields = std::move(fields);
  return add(std::move(info));
}

std::uint32_t Types::part_count(Type whole) const {
  return is_record(whole) ? static_cast<std::uint32_t>((*this)[whole].fields.size()) : (*this)[whole].length;
}

Type Types::part_type(Type whole, std::uint32_t index) const {
  if (!is_record(whole)) return (*this)[whole].element;
  return index < part_count(whole) ? (*this)[whole].fields[index].type : Type::none;
}

std::uint32_t Types::part_offset(Type whole, std::uint32_t index) const {
  return is_record(whole) ? (*this)[whole].fields[index].offset : index * (*this)[(*this)[whole].element].size;
}

std::uint32_t Types::padding_after(Type record, std::uint32_t index) const {
  const std::uint32_t next = index + 1 < part_count(record) ? part_offset(record, index + 1) : (*this)[record].size;
  return next - part_offset(record, index) - (*this)[part_type(record, index)].size;
}

std::uint32_t Types::add_text(const std::string& text) {
  const auto [entry, is_new] = texts_.emplace(text, static_cast<std::uint32_t>(texts_.size()));
  if (is_new) table_[static_cast<std::size_t>(Type::text)].names.push_back(text);
  return entry->second;
}

}  // namespace gfc::ir
