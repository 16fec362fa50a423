#include "backends/bytecode/assembler.h"

namespace gfc::ir {

Assembler::Label Assembler::new_label() {
  labels_.push_back(0);
  return static_cast<Label>(labels_.size() - 1);
}

void Assembler::place(Label label) {
  std::vector<bytecode::Instruction>& code = routine_.code;
  if (code.size() > settled_ && code.back().op == bytecode::Op::jump && code.back().numbers[0] == label)
    code.pop_back();
  labels_[label] = static_cast<std::uint32_t>(settled_ = code.size());
}

void Assembler::emit(bytecode::Op op, std::vector<Slot> slots, std::vector<std::uint32_t> numbers) {
  std::vector<bytecode::Instruction>& code = routine_.code;
  // The cuts have fixed places, so dropping a jump cannot join two runs into one that is too long.
  if (code.size() % bytecode::longest_straight_run == bytecode::longest_straight_run - 1) {
    const Label next = new_label();
    code.push_back({bytecode::Op::jump, {}, {next}});
    labels_[next] = static_cast<std::uint32_t>(settled_ = code.size());
  }
  code.push_back({op, std::move(slots), std::move(numbers)});
}

void Assembler::emit_table(Slot value, std::uint32_t first, const std::vector<Label>& targets) {
  emit(bytecode::Op::jump_table, {value}, {first, static_cast<std::uint32_t>(targets.size() - 1)});
  for (const Label target : targets) routine_.code.push_back({bytecode::Op::jump, {}, {target}});
  settled_ = routine_.code.size();
}

Assembler::Slot Assembler::new_reference(std::uint32_t size) {
  routine_.references.push_back({size});
  return {static_cast<std::uint32_t>(Slot::first_reference + routine_.references.size() - 1)};
}

Assembler::Slot Assembler::new_local(std::uint32_t size) {
  constexpr std::uint32_t word = sizeof(std::uint32_t);
  const Slot slot{Slot::stack, stack_size_};
  stack_size_ += (size + word - 1) / word * word;
  return slot;
}

Assembler::Slot Assembler::written(Slot slot) {
  if (slot.base >= Slot::first_reference && slot.base != callee_stack)
    routine_.references[slot.base - Slot::first_reference].is_writable = true;
  return slot;
}

bytecode::Routine Assembler::finish() {
  for (auto& [op, slots, numbers] : routine_.code) {
    for (Slot& slot : slots) {
      if (slot.base == callee_stack) slot = {Slot::stack, stack_size_ + slot.offset};
    }
    if (op == bytecode::Op::call) numbers[1] = stack_size_;
    if (op != bytecode::Op::jump && op != bytecode::Op::branch) continue;
    for (std::uint32_t& target : numbers) target = labels_[target];
  }
  return std::move(routine_);
}

}  // namespace gfc::ir
