#pragma once

#include "ir/module.h"

/// What a module's parts are called in C.
namespace gfc::ir {

/// The members that every monster's struct has of its own.
inline constexpr std::string_view base_member = "base";
inline constexpr std::string_view clock_member = "sbl_clock";
inline constexpr std::string_view frame_member = "sbl_frames";

bool is_own_member(std::string_view name);
/// Whether C, C++ or the headers that ours includes have a meaning for the name.
bool is_reserved_in_c(std::string_view name);
/// With a trailing underscore where it would otherwise clash.
std::string member_name(std::string_view name);

/// `Guard_init`, `Guard_tick`, `Guard_tick_all` and `Guard_type`.
struct EntryPoints {
  explicit EntryPoints(const Monster& monster);
  std::string init, tick, tick_all, type;
};

/// `Mood` or `Guard_state`, and `Mood_calm` or `Guard_state_patrol`.
std::string enum_name(const TypeInfo& type);
std::string enumerator_name(const TypeInfo& type, std::string_view member);
std::string extern_name(const Module& module, std::string_view name);

}  // namespace gfc::ir
