#pragma once

#include "ir/builder.h"
#include "ir/call_graph.h"

/// Telling the host of the calls of cancellable actions that a monster drops.
///
/// A strand that can be inside such a call clears its resume word whenever it goes on. The word is therefore set just
/// while the strand waits, and a switch on it finds what the strand is waiting for.
namespace gfc::ir {

/// What to cancel if a strand is dropped while it waits at one point.
struct Drop {
  Operand point;
  /// `call_extern` of a cancel extern with its sbl_call, or `call` of a canceller with its frame.
  Op op;
  std::uint32_t target;
  std::uint32_t offset;
  Span span;
};

struct DroppedStrand {
  std::uint32_t resume_offset;
  std::vector<Drop> drops;
};

/// By function, the canceller that drops its frame, if it needs one. They are only reserved in the flat module.
using Cancellers = std::vector<std::optional<FunctionId>>;
Cancellers reserve_cancellers(const Module& source, const CallGraph& graph, Module& flat);

/// Whether the instruction waits for something that must be cancelled.
bool can_be_cancelled(const Module& source, const Cancellers& cancellers, const Instruction& instruction);

/// A flat function without parameters that drops these strands of its frame.
Function write_canceller(Module& flat, std::string name, Span span, const std::vector<DroppedStrand>& strands);
void call_canceller(Builder& out, FunctionId canceller, std::uint32_t frame_offset,
                    std::vector<Operand> arguments = {});

/// The sbl_call at this offset of the frame.
Operand call_record(Builder& out, std::uint32_t offset);

}  // namespace gfc::ir
