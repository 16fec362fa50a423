#pragma once

#include <array>
#include <cstring>
#include <unordered_map>

#include "ir/descriptors.h"
#include "ir/executable.h"
#include "ir/foreign_function.h"

namespace gfc::ir {

/// What the interpreter works out about a flat module once. Running does not change it.
struct Image {
  /// A function's first two parameters, which are `work` and its result where it has one, have bases of their own if
  /// they are references. The slot of any later reference holds an address.
  enum Base : std::uint8_t { first_reference, second_reference, stack, frame, self, constants, base_count };
  struct Slot {
    Base base = constants;
    std::size_t offset = 0;
  };

  struct Step;
  /// A function that is under way.
  struct Call {
    std::array<std::byte*, base_count> bases;
    std::byte* operator[](Slot slot) const { return bases[slot.base] + slot.offset; }
  };

  struct Step {
    /// Does an instruction on scalars, or a jump, and gives the next step. Null for those that need the Machine.
    const Step* (*run)(const Step& step, const Call& call) = nullptr;
    const Instruction* instruction;
    Slot result;
    std::vector<Slot> operands;
    /// Copies of the first operands, which saves following a pointer.
    std::array<Slot, 2> first_operands;
    std::vector<const Step*> successors;
  };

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
    return id > second_reference && function.locals[id].storage == Local::Storage::reference;
  }

  const Module& flat;
  Descriptors descriptors;
  std::vector<Routine> routines;
  std::vector<std::byte> constant_bytes;

  /// Only those that are used are set.
  std::unordered_map<ExternId, ForeignFunction> externs;
  void (*print)(void* host, void* self, const sbl_value* values, std::uint32_t count) = nullptr;
  void (*note)(void* host, void* self, std::uint32_t index, const sbl_value* values, std::uint32_t count) = nullptr;
  void (*send)(void* host, void* self, sbl_entity target, const sbl_event* event, const void* arguments) = nullptr;
  void* (*locate)(void* host, void* self, sbl_entity owner) = nullptr;
};

/// A scalar's bits, to and from memory, where a bool is one byte.
inline std::uint32_t load_scalar(const std::byte* address, Type type) {
  if (type == Type::boolean) return *address != std::byte{} ? 1 : 0;
  std::uint32_t bits = 0;
  std::memcpy(&bits, address, sizeof bits);
  return bits;
}

inline void store_scalar(std::byte* address, Type type, std::uint32_t bits) {
  if (type == Type::boolean) {
    *address = static_cast<std::byte>(bits);
  } else {
    std::memcpy(address, &bits, sizeof bits);
  }
}

}  // namespace gfc::ir
