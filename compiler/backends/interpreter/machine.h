#pragma once

#include <memory>

#include "backends/interpreter/image.h"

namespace gfc::ir {

/// Interprets calls of one entry point. Its stack is its own, so a chain of calls takes none of the host's, and an
/// extern may run other monsters meanwhile.
class Machine {
 public:
  Machine(const Image& image, const Monster& monster, FunctionId entry, void* host);

  /// `arguments` point at the values of the entry point's parameters.
  void give(const std::vector<const void*>& arguments);
  /// On each of `count` monsters of that size.
  void run(void* monsters, std::size_t count = 1, std::size_t size = 0);

 private:
  struct Activation {
    Bases bases;
    FunctionId function;
    /// The caller's step.
    const Step* called_from = nullptr;
  };

  /// For one C parameter of an extern.
  union Argument {
    const void* pointer;
    std::array<std::byte, sizeof(std::uint32_t)> scalar;
  };

  void pass(Activation& callee, LocalId parameter, const std::byte* argument) const;
  /// These give the next step.
  const Step* execute(const Step& step);
  const Step* enter(const Step& step);
  const Step* leave(const Step& step);

  std::byte* self() const { return active_.bases.of[Slot::self]; }
  std::byte* address_of(const Operand& operand, Slot slot) const;
  std::byte* operand_of(const Step& step, std::size_t index) const {
    return address_of(step.detail->instruction->operands[index], step.detail->operands[index]);
  }
  std::byte* result_of(const Step& step) const { return address_of(step.detail->instruction->result, step.result); }
  std::byte* place_of(const Step& step) const;
  void copy(std::byte* to, const std::byte* from, Type type) const;

  void call_extern(const Step& step);
  void send(const Step& step) const;
  std::byte* find(sbl_entity entity, std::uint32_t kind, FieldId field) const;
  void find(const Step& step) const;
  /// For a print, a note or a spawn.
  void pass_values(const Step& step) const;

  const Image& image_;
  const Types& types_;
  std::uint32_t frame_offset_;
  void* host_;
  Activation active_;
  std::vector<Activation> callers_;
  alignas(void*) std::array<std::byte, 2048> small_stack_;
  std::unique_ptr<std::byte[]> large_stack_;
  /// Kept so that a call of an extern allocates nothing.
  std::vector<Argument> arguments_;
  std::vector<void*> addresses_of_arguments_;
};

}  // namespace gfc::ir
