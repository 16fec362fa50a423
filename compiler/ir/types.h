#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <gfc/sbl.h>

#include "core/source.h"

namespace gfc::ir {

/// An index into Types. Enums, structs, arrays, lists and handles follow the ones named here.
enum class Type : std::uint32_t { none, boolean, integer, real, vector, vector3, entity, text };

struct TypeInfo {
  /// A named part, written `.name`. Its position among the fields is its index in a Place's path.
  struct Field {
    std::string name;
    Type type;
    std::uint32_t offset = 0;
    /// Only for a struct that the source declares.
    Span span;
    std::vector<std::string> former_names;
  };
  /// The fields of a list.
  enum : std::uint32_t { list_length, list_items };

  /// 0 for `none`.
  sbl_kind kind;
  std::string name;
  /// In bytes, as C lays it out.
  std::uint32_t size;
  std::uint32_t alignment;
  /// Of an array, a list or a vector. A list's length here is the most that it can hold.
  Type element = Type::none;
  std::uint32_t length = 0;
  /// An enum's members, or all the module's texts.
  std::vector<std::string> names;
  /// Where an enum or a struct is declared, or a list is first written.
  Span span;
  std::vector<Field> fields;

  /// How many bools, numbers, vectors and so on it holds at most.
  std::uint32_t values = 1;
  /// How many of those are not in an array, with one element's for each array. It saturates.
  std::uint32_t distinct_values = 1;
  /// How many arrays, lists and structs lie inside each other in it.
  std::uint32_t depth = 0;
  bool holds_names = false;
  bool holds_list = false;

  /// As in sbl_value_type.
  std::uint32_t count() const {
    return static_cast<std::uint32_t>(kind == SBL_ARRAY || kind == SBL_LIST ? length
                                      : kind == SBL_STRUCT                  ? fields.size()
                                                                            : names.size());
  }
};

class Types {
 public:
  Types();

  const TypeInfo& operator[](Type type) const { return table_[static_cast<std::size_t>(type)]; }
  const std::vector<TypeInfo>& all() const { return table_; }

  Type add_enum(std::string name, std::vector<std::string> members, Span span);
  /// Gives an enum that no array holds another name and other members.
  void redefine_enum(Type type, std::string name, std::vector<std::string> members, Span span);
  /// An entity that is a monster of this name, or of an heir, or none.
  Type add_handle(std::string name);
  /// The caller keeps the whole array's size within 32 bits.
  Type array_of(Type element, std::uint32_t length);
  Type list_of(Type element, std::uint32_t capacity, Span span);
  /// Lays the fields out as C does, and pads the whole to a multiple of 4 bytes. There must be at least one.
  Type add_struct(std::string name, std::vector<TypeInfo::Field> fields, Span span);
  /// Stands for an sbl_call.
  Type call_record() { return array_of(Type::integer, sizeof(sbl_call) / sizeof(std::int32_t)); }
  /// Equal texts get the same index.
  std::uint32_t add_text(const std::string& text);

  /// These live in memory. Everything else is a bool, a float or a 32-bit word.
  bool is_aggregate(Type type) const { return is_vector(type) || is_bulky(type); }
  static bool is_vector(Type type) { return type == Type::vector || type == Type::vector3; }
  /// An array, a list or a struct, which may be of any size.
  bool is_bulky(Type type) const { return (*this)[type].depth != 0; }
  /// A struct or a list. A Place picks its parts by constants only.
  bool is_record(Type type) const { return (*this)[type].kind == SBL_STRUCT || is_list(type); }
  bool is_list(Type type) const { return (*this)[type].kind == SBL_LIST; }
  /// Whether some bits are no value of it.
  bool has_range(Type type) const { return (*this)[type].holds_names || (*this)[type].holds_list; }
  bool is_array(Type type) const { return (*this)[type].kind == SBL_ARRAY; }
  bool is_word(Type type) const { return type == Type::integer || (*this)[type].kind == SBL_ENTITY || has_names(type); }
  bool has_names(Type type) const { return !(*this)[type].names.empty(); }

  /// What an array holds, below all its dimensions. Any other type is its own.
  Type innermost(Type type) const;

  /// The parts of an aggregate, as a Place's path numbers them. The index makes no difference to an element's type.
  std::uint32_t part_count(Type whole) const;
  Type part_type(Type whole, std::uint32_t index) const;
  std::uint32_t part_offset(Type whole, std::uint32_t index) const;
  /// The bytes between a record's field and the next, or the end.
  std::uint32_t padding_after(Type record, std::uint32_t index) const;

 private:
  Type add(TypeInfo info);

  std::vector<TypeInfo> table_;
  std::map<std::pair<Type, std::uint32_t>, Type> arrays_, lists_;
  std::map<std::string, std::uint32_t> texts_;
};

}  // namespace gfc::ir
