#pragma once

#include <span>
#include <string_view>

#include "core/index.h"

namespace gfc::sbl {

struct Keyword {
  /// Where it can start what is typed. These are bits.
  enum Place : unsigned {
    nowhere = 0,
    in_file = 1,
    in_monster = 2,
    in_code = 4,
    /// Outside any inner block.
    in_state = 8,
    in_test = 16,
    in_value = 32,
    after_value = 64,
    after_block = 128,
    after_extern = 256,
    where_time_passes = 512,
    /// In a guard or a handler.
    in_reaction = 1024,
    in_group = 2048,
    /// In code that is not a `defer`'s.
    where_code_can_leave = 4096,
  };

  std::string_view name;
  unsigned places;
  std::string_view usage;
  std::string_view documentation;
  std::string_view snippet;

  gfc::Symbol describe() const;
};

std::span<const Keyword> keywords();

/// A value that needs no declaration.
struct BuiltinValue {
  std::string_view name;
  std::string_view type;
  std::string_view documentation;
  bool stands_alone;
  /// Whether it can be asked of another monster.
  bool is_member;

  gfc::Symbol describe() const;
};

std::span<const BuiltinValue> builtin_values();

/// What a list can do.
struct ListMethod {
  std::string_view name;
  /// Empty if it takes none.
  std::string_view parameter;
  std::string_view result;
  std::string_view documentation;

  gfc::Symbol describe() const;
};

std::span<const ListMethod> list_methods();

}  // namespace gfc::sbl
