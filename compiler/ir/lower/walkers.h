#pragma once

#include "ir/builder.h"
#include "ir/call_graph.h"
#include "ir/lower/frames.h"

/// A *walker* is a flat function that finds what a waiting frame is waiting for, and calls the host's hooks for that.
/// The one for `cancel` drops the frame, so it also runs the pending `defer`s.
///
/// A strand that a walker visits clears its resume word whenever it goes on. The word is therefore set just while the
/// strand waits, and a switch on it finds the place.
namespace gfc::ir {

struct Walker {
  FunctionId function;
  /// It then takes the work that is left, as other flat functions do, and may trap.
  bool runs_defers = false;
};

/// Those that some code needs. They take their frame, and nothing else but the work.
using Walkers = ByHook<std::optional<Walker>>;

/// A point where a strand waits, and where a walker has something to do.
struct WalkerStop {
  Operand point;
  Span span;
  InstructionId instruction;
  /// It waits for one of these two, or for neither: an extern action with these hooks, or a callee or a fork.
  ByHook<std::optional<ExternId>> hooks{};
  Walkers inner{};
  /// Of the sbl_call, or of the callee's frame.
  std::uint32_t offset = 0;
  /// The innermost `defer` of the strand that is pending there.
  std::optional<BlockId> pending;

  bool needs(Hook hook) const { return hooks[hook] || inner[hook] || (hook == Hook::cancel && pending); }
};

struct WalkedStrand {
  std::uint32_t resume_offset;
  /// Its blocks.
  BlockId first = 0, end = 0;
  std::vector<WalkerStop> stops;
};

/// Works out which walkers each stretch of a module's code needs.
class WalkerPlan {
 public:
  /// It reserves a function in the flat module for each walker of a whole function.
  WalkerPlan(const Module& source, const CallGraph& graph, const std::vector<Frame>& frames, Module& flat);

  const Walkers& of(FunctionId function) const { return walkers_[function]; }
  /// Reserves those for some blocks of a function, such as a fork's.
  Walkers reserve(FunctionId function, BlockId first, BlockId end, Module& flat) const;

 private:
  /// How many instructions need each walker, and how many lead to a `defer`.
  struct Needs {
    ByHook<std::uint32_t> hooks{};
    std::uint32_t defers = 0;
  };

  void count(const Module& source, const Instruction& instruction, Needs& needs) const;

  std::vector<Walkers> walkers_;
  /// By function that waits: those of all the blocks before each, and of all.
  std::vector<std::vector<Needs>> needs_before_;
};

void call_walker(Builder& out, Walker walker, std::uint32_t frame_offset, Operand work, Operand state = {});

/// The sbl_call at this offset of the frame.
Operand call_record(Builder& out, std::uint32_t offset);

}  // namespace gfc::ir
