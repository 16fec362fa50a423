#pragma once

#include "ir/module.h"

/// What a module's parts are called in C.
namespace gfc::ir {

/// The members that every monster's struct has of its own.
inline constexpr std::string_view base_member = "base";
inline constexpr std::string_view clock_member = "sbl_clock";
inline constexpr std::string_view frame_member = "sbl_frames";
inline constexpr std::string_view send_count_member = "sbl_sends";
inline constexpr std::string_view padding_member = "sbl_padding_";

bool is_own_member(std::string_view name);
/// Whether it is a keyword of C or C++, or a name that the generated header itself relies on.
bool is_reserved_in_c(std::string_view name);
/// A variable's or a parameter's name, changed where it would clash with a keyword or a macro: `class_`, `EOF_`. One
/// that gfc adds gets a prefix: `sbl_fight_enemy`.
std::string member_name(std::string_view name);

/// `Guard`. This name, and each below that has file scope, is changed where the C library has it (c_library.h):
/// `clock_`. One that `is_reserved_in_c` is left for the checker to report.
std::string struct_name(const Monster& monster);

/// `Guard_init`, `Guard_tick`, `Guard_tick_all` and `Guard_type`.
struct EntryPoints {
  explicit EntryPoints(const Monster& monster);
  std::string init, tick, tick_all, type;
};
/// `Guard_on_hurt`.
std::string receiver_name(const Monster& monster, const Event& event);

/// `game_program`, the macro `game_externs`, and the function behind that.
struct ProgramNames {
  explicit ProgramNames(const Module& module);
  std::string descriptor, externs, externs_function;
};
/// What a file's name gives as Module::program_name: `cave_game` for `cave-game.sbl`.
std::string program_name_for(const Path& file);

/// `Threat`, or for a list `sbl_list_entity_16`.
std::string record_name(const TypeInfo& type);

/// Whether the header names a vec3 anywhere, and so declares `sbl_vec3`. Otherwise an extern may have that name.
bool uses_vec3(const Module& module);

/// `Guard_type`, for a monster that may be of another module.
std::string descriptor_name(const std::string& monster);

/// `Mood` or `Guard_state`, and `Mood_calm` or `Guard_state_patrol`.
std::string enum_name(const TypeInfo& type);
std::string enumerator_name(const TypeInfo& type, std::string_view member);
/// In a program, the `runtime_externs` start with `sbl_`, whatever the prefix.
std::string extern_name(const Module& module, std::string_view name);

/// `int32_t seen[8]`. Enums are spelled as their underlying type, and structs by their tags, which no member or
/// parameter can hide.
std::string c_declaration(const Types& types, Type type, std::string_view declarator);
/// The parameters' names in a prototype, which avoid each other and those that gfc adds.
std::vector<std::string> parameter_names(const std::vector<std::string>& written);
/// `void Guard_on_hurt(Guard *self, void *host, int32_t amount)`.
std::string receiver_prototype(const Types& types, const Monster& monster, const Event& event);
/// `bool sbl_shoot_at(void *host, sbl_monster *self, sbl_entity target)`, with `declarator` as its name.
std::string extern_prototype(const Types& types, const Extern& declared, std::string_view declarator);

}  // namespace gfc::ir
