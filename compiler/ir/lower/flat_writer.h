#pragma once

#include <functional>

#include "ir/lower/defers.h"
#include "ir/lower/layout.h"
#include "ir/lower/probe_writer.h"
#include "ir/lower/walkers.h"
#include "ir/lower/work_charges.h"

namespace gfc::ir {

/// What all the flat functions of a module are written from.
struct FlatPlan {
  const Module& source;
  const Layout& layout;
  const WorkCharges& charges;
  const WalkerPlan& walkers;
  /// By function.
  const std::vector<Defers>& defers;
  /// If any function has one, then code can run in a monster that has already stopped or trapped.
  bool has_defers;
  Module& flat;
};

/// Writes the flat form of the instructions that do not wait: their traps, their work, and the `defer`s that run when
/// they unwind. A function's own code and its walkers both have such instructions.
class FlatWriter {
 public:
  FlatWriter(const FlatWriter&) = delete;
  FlatWriter& operator=(const FlatWriter&) = delete;
  virtual ~FlatWriter() = default;

 protected:
  using Label = Builder::Label;

  /// Where an outcome that unwinds must go before the function returns it.
  struct Unwinding {
    Label label;
    Operand outcome;
  };

  FlatWriter(const FlatPlan& plan, FunctionId id, std::string name);

  void declare_work() { work_ = out_.parameter({Type::integer, "work", Local::Storage::reference}); }
  /// The flat local for one of the source's. It is declared on first use.
  Operand local_for(LocalId id);
  Operand frame_word(std::uint32_t offset, const char* name);

  /// Writes the blocks of one strand, and then those that it defers. Forks write their own branches.
  void write_blocks(BlockId first, BlockId end);
  /// The second half of that.
  void write_deferred_blocks(BlockId first, BlockId end);
  /// `instruction` is `original` with flat locals.
  virtual void write(const Instruction& instruction, const Instruction& original);

  void emit(Instruction instruction);
  void copy(Place place, Operand value);
  void settle_result(Operand result);
  void check_range(Place place, Span span);
  /// Runs the pending `defer`s, and then ends the strand with this outcome.
  void leave(Operand outcome);
  void leave(std::int32_t outcome) { leave(Operand::integer(outcome)); }
  /// After a call of the host, which leaves what it charges in the `trap` field: see SBL_CHARGE.
  void pay_host(Span span, const std::function<void()>& on_trap = {});
  Operand has_status(sbl_status status);

  const FlatPlan& plan_;
  const Module& source_;
  const FunctionId id_;
  const Function& function_;
  const Frame& frame_;
  Module& flat_;
  Builder out_;
  ProbeWriter probes_;
  /// The source's instruction that is being written.
  InstructionId at_;
  Operand work_;
  /// By local and by block of the source.
  std::vector<Operand> locals_;
  std::vector<Label> labels_;
  /// The innermost `defer` that is pending, and where to go once none is.
  std::optional<BlockId> pending_;
  std::optional<Unwinding> unwinding_;
  /// The indices in the frame that this block has compared with a length since it last waited, each with that length.
  std::vector<std::pair<Operand, Operand>> checked_indices_;

 private:
  /// The blocks of a `defer` are written once, as a subroutine. It says with a number where it returns to.
  struct Subroutine {
    /// Its entry for unwinding, and for any other run.
    Label unwound, start;
    Operand caller;
    std::vector<std::pair<Operand, Label>> returns;
  };

  BlockId next_in_strand(BlockId id) const;
  Subroutine& subroutine_for(BlockId deferred);
  void write_subroutine(BlockId deferred);
  void write_run_deferred(BlockId successor);
  void check_kept_indices(const Instruction& instruction);
  void write_plain(Instruction instruction);
  void write_plain_call(const Instruction& call);
  void write_send(const Instruction& send);
  void write_stop();
  Operand settled(Operand value);
  bool is_in_monster(Operand root) const;
  void trap_unless(Operand condition, TrapReason reason, Span span, const std::function<void()>& on_trap = {});
  /// Gives whether at least `least_left` steps remain.
  Operand deduct(Operand steps, std::int32_t least_left);

  std::map<BlockId, Subroutine> subroutines_;
  /// What the strand ends with, while its `defer`s run.
  Operand deferred_outcome_;
  /// Where each subroutine that is being written ends, from the outermost.
  std::vector<Label> subroutine_ends_;
};

/// Writes the functions that were reserved for these strands of a function.
void define_walkers(const FlatPlan& plan, FunctionId id, const Walkers& walkers,
                    const std::vector<WalkedStrand>& strands);

}  // namespace gfc::ir
