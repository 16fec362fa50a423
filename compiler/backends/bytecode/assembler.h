#pragma once

#include "ir/abi/declarations.h"

namespace gfc::ir {

/// Collects one routine's instructions. It resolves labels, gives out room on the stack, and keeps the format's rules
/// on straight runs and on writing to a reference.
class Assembler {
 public:
  using Label = std::uint32_t;
  using Slot = bytecode::Slot;

  /// The first `count` labels exist from the start.
  explicit Assembler(std::size_t count) : labels_(count) {}

  Label new_label();
  /// A jump to it that has just been emitted is dropped.
  void place(Label label);
  /// The numbers of a jump or a branch are labels.
  void emit(bytecode::Op op, std::vector<Slot> slots, std::vector<std::uint32_t> numbers = {});
  /// `targets` ends with the label for any other value.
  void emit_table(Slot value, std::uint32_t first, const std::vector<Label>& targets);

  Slot new_reference(std::uint32_t size);
  Slot new_local(std::uint32_t size);
  /// Notes that an instruction writes to the slot, and gives it back.
  Slot written(Slot slot);

  bytecode::Routine finish();

  /// A base for the start of a callee's stack, which lies after all the locals. `finish` resolves it.
  static constexpr std::uint32_t callee_stack = bytecode::absent;

 private:
  bytecode::Routine routine_;
  std::vector<std::uint32_t> labels_;
  std::uint32_t stack_size_ = 0;
  /// The instructions before this one must stay where they are: a label or a table refers to them.
  std::size_t settled_ = 0;
};

}  // namespace gfc::ir
