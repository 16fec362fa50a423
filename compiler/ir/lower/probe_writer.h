#pragma once

#include <functional>

#include "ir/builder.h"

namespace gfc::ir {

/// Writes the probes of marks.h around the flat code of one function's instructions.
class ProbeWriter {
 public:
  /// `flat_local` gives the flat function's local for one of the source's.
  ProbeWriter(const Module& source, FunctionId id, Builder& out, std::function<Operand(LocalId)> flat_local);

  void write_before(InstructionId at);
  void write_after(InstructionId at);
  /// Just before a flat call of the instruction's callee, or of that callee's walker. Anything but a call has none.
  void write_call(InstructionId at);
  /// Before each poll of an extern action. `write_before` does it for any other call of the host.
  void write_host_call(InstructionId at);
  void write_trap(InstructionId at);

 private:
  void write_local(InstructionId at, const Place& written);

  const Module& source_;
  const FunctionId id_;
  const Function& function_;
  const bool is_probed_;
  Builder& out_;
  std::function<Operand(LocalId)> flat_local_;
  /// By instruction that has any, the index of its first mark.
  std::map<InstructionId, std::uint32_t> first_marks_;
  /// By the start of a span and a field, the last instruction with that span that stores to the field.
  std::map<std::pair<std::uint32_t, FieldId>, const Instruction*> last_stores_;
  /// By local, its index among the named ones.
  std::map<LocalId, std::uint32_t> names_;
};

}  // namespace gfc::ir
