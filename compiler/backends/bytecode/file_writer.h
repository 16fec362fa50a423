#pragma once

#include <unordered_map>

#include "ir/abi/declarations.h"

namespace gfc::ir {

/// What the routines of one file of bytecode share while they are written.
struct FileWriter : FileDeclarations {
  /// `externs` are those that the code calls.
  FileWriter(const Module& optimised, std::span<const Extern* const> externs);

  /// Gives the index among the file's members of a field of other monsters.
  std::uint32_t member_for(FieldId field);

  const Module& flat;
  /// The file's index for each of the module's functions, externs and spawned kinds, or `absent`.
  std::vector<std::uint32_t> routines, extern_indices, spawned;

 private:
  /// By key.
  std::unordered_map<std::uint32_t, std::uint32_t> members_;
};

/// How a routine takes its parameters, and how it ends.
struct RoutineRole {
  bool is_entry_point = false;
  /// For an entry point, where each parameter lies in its block of arguments.
  std::vector<std::uint32_t> argument_offsets;
};

/// Those that it calls must have been written.
bytecode::Routine write_routine(FileWriter& out, const Function& function, const RoutineRole& role);

}  // namespace gfc::ir
