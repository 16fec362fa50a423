#pragma once

#include <deque>
#include <unordered_map>

#include "backends/interpreter/foreign_function.h"
#include "backends/interpreter/steps.h"
#include "ir/abi/descriptors.h"
#include "ir/abi/executable.h"

namespace gfc::ir {

/// What the interpreter works out about a flat module once. Running does not change it.
struct Image {
  struct Routine {
    std::vector<Step> steps;
    std::vector<Slot> locals;
    /// On the interpreter's own stack: its locals, and those with its callees'.
    std::size_t size = 0;
    std::size_t deepest = 0;
  };

  Image(const Module& module, const Externs& definitions);

  /// Whether the local is a reference whose slot holds an address.
  static bool is_indirect(const Function& function, LocalId id) {
    return id > Slot::second_reference && function.locals[id].storage == Local::Storage::reference;
  }

  /// Optimised.
  Module flat;
  Descriptors descriptors;
  std::vector<Routine> routines;
  std::vector<std::byte> constant_bytes;
  /// The routines' steps point to these.
  std::deque<Step> cuts;
  std::deque<Step::Detail> details;

  /// Only those that are used are set.
  std::unordered_map<ExternId, ForeignFunction> externs;
  void (*print)(void* host, void* self, const sbl_value* values, std::uint32_t count) = nullptr;
  void (*note)(void* host, void* self, std::uint32_t index, const sbl_value* values, std::uint32_t count) = nullptr;
  void (*send)(void* host, void* self, sbl_entity target, const sbl_event* event, const void* arguments) = nullptr;
  sbl_entity (*spawn)(void* host, void* self, const sbl_type* type, const sbl_value* parameters) = nullptr;
  void* (*find)(void* host, void* self, sbl_entity who, std::uint32_t kind, std::uint32_t variable) = nullptr;
  /// For Module::spawned_kinds. Null for one that is not in the module, which no code of the module then spawns.
  std::vector<const sbl_type*> spawned_kinds;
};

}  // namespace gfc::ir
