#include "ir/types.h"

#include "support/format.h"

namespace gfc::ir {

Types::Types()
    : table_{{{}, "nothing", 0, 1},
             {SBL_BOOL, "bool", 1, 1},
             {SBL_INT, "int", 4, 4},
             {SBL_FLOAT, "float", 4, 4},
             {SBL_VEC, "vec", 8, 4, Type::real, 2, {}, {}, {{"x", Type::real}, {"y", Type::real}}},
             {SBL_ENTITY, "entity", 4, 4},
             {SBL_TEXT, "text", 4, 4}} {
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
  table_[static_cast<std::size_t>(type)] = {
      .kind = SBL_ENUM, .name = std::move(name), .size = 4, .alignment = 4, .names = std::move(members), .span = span};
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
    known =
        add({SBL_ARRAY, formatted("[{}; {}]", info.name, length), info.size * length, info.alignment, element, length});
  }
  return known;
}

std::uint32_t Types::add_text(const std::string& text) {
  const auto [entry, is_new] = texts_.emplace(text, static_cast<std::uint32_t>(texts_.size()));
  if (is_new) table_[static_cast<std::size_t>(Type::text)].names.push_back(text);
  return entry->second;
}

}  // namespace gfc::ir
