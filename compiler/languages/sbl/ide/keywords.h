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
  /// Whether a test can ask it of a monster that it has spawned.
  bool is_member;

  gfc::Symbol describe() const;
};

std::span<const BuiltinValue> builtin_values();

}  // namespace gfc::sbl
