#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <gfc/sbl.h>

#include "core/source.h"

namespace gfc::ir {

/// An index into Types. Enums, arrays and handles follow the ones named here.
enum class Type : std::uint32_t { none, boolean, integer, real, vector, entity, text };

struct TypeInfo {
  /// A named part, written `.name`. Its position among the fields is its index in a Place's path.
  struct Field {
    std::string name;
    Type type;
  };

  /// 0 for `none`.
  sbl_kind kind;
  std::string name;
  /// In bytes, as C lays it out.
  std::uint32_t size;
  std::uint32_t alignment;
  /// Of an array or a vec.
  Type element = Type::none;
  std::uint32_t length = 0;
  /// An enum's members, or all the module's texts.
  std::vector<std::string> names;
  /// An enum's declaration.
  Span span;
  std::vector<Field> fields;

  /// As in sbl_value_type.
  std::uint32_t count() const { return kind == SBL_ARRAY ? length : static_cast<std::uint32_t>(names.size()); }
};

class Types {
 public:
  Types();

  const TypeInfo& operator[](Type type) const { return table_[static_cast<std::size_t>(type)]; }
  const std::vector<TypeInfo>& all() const { return table_; }

  Type add_enum(std::string name, std::vector<std::string> members, Span span);
  /// Gives an enum that no array holds another name and other members.
  void redefine_enum(Type type, std::string name, std::vector<std::string> members, Span span);
  /// An entity that a test knows to be a monster of this name.
  Type add_handle(std::string name);
  /// The caller keeps the whole array's size within 32 bits.
  Type array_of(Type element, std::uint32_t length);
  /// Stands for an sbl_call.
  Type call_record() { return array_of(Type::integer, sizeof(sbl_call) / sizeof(std::int32_t)); }
  /// Equal texts get the same index.
  std::uint32_t add_text(const std::string& text);

  /// Arrays and vecs live in memory. Everything else is a bool, a float or a 32-bit word.
  bool is_aggregate(Type type) const { return (*this)[type].element != Type::none; }
  bool is_array(Type type) const { return (*this)[type].kind == SBL_ARRAY; }
  bool is_word(Type type) const { return type == Type::integer || (*this)[type].kind == SBL_ENTITY || has_names(type); }
  bool has_names(Type type) const { return !(*this)[type].names.empty(); }

  /// What an array holds, below all its dimensions. Any other type is its own.
  Type innermost(Type type) const;

 private:
  Type add(TypeInfo info);

  std::vector<TypeInfo> table_;
  std::map<std::pair<Type, std::uint32_t>, Type> arrays_;
  std::map<std::string, std::uint32_t> texts_;
};

}  // namespace gfc::ir
