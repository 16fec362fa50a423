#pragma once

#include "ir/module.h"

namespace gfc::ir {

/// Writes one function. It folds constants, and drops whatever no path reaches.
class Builder {
 public:
  /// A block that may not have been begun yet.
  enum class Label : std::uint32_t {};

  Builder(Module& module, std::string name, Span span, Type result = Type::none);

  Module& module() { return module_; }
  Type result_type() const { return function_.result; }
  /// The position of the instructions that follow.
  void at(Span span) { span_ = span; }

  /// Parameters come before all other locals.
  Operand parameter(Local local);
  Operand local(Local local);
  LocalId local_count() const { return static_cast<LocalId>(function_.locals.size()); }
  Local::Storage storage_of(Operand local) const { return function_.locals[local.bits].storage; }
  /// Makes a temporary that nothing else refers to into a variable. False if it has a name already.
  bool adopt(Operand operand, std::string_view name);

  Label label();
  /// Says that a jump which is yet to be written leads to the label.
  void will_reach(Label label);
  /// Falls through from the current block if that is still open.
  void begin(Label label);
  bool is_reachable() const { return is_open_; }
  /// Says that no run gets here, though a jump leads here: a fork that never ends still names the block after it. Code
  /// is written all the same, since its waits are part of the layout of a saved monster.
  void rule_out() { is_ruled_out_ = true; }
  /// Whether it is reachable, by a path that has not been ruled out.
  bool can_run() const { return is_open_ && !is_ruled_out_; }

  Operand compute(Op op, std::vector<Operand> operands);
  Operand convert(Operand word, Type type);
  Operand aggregate(Type type, std::vector<Operand> elements);
  /// The constant of any type that is all zeros.
  Operand zero(Type type);
  Operand element(Operand aggregate, std::uint32_t index) { return load({aggregate, {Operand::integer(index)}}); }
  /// These trap if the place has an owner that is not to be found.
  Operand load(Place place);
  void store(Place place, Operand value);
  /// For `call` and `call_extern`. The result is no operand where its type is `none`.
  Operand call(Op op, std::uint32_t target, std::vector<Operand> arguments, Type result);
  void check(Operand condition, TrapReason reason);
  /// Whether the entity is a monster of the kind that its type names, with this field.
  Operand find(Operand entity, FieldId field = builtin::id);
  void note(Note note, std::vector<Operand> values = {});
  /// Puts a mark before the next instruction, if that is reachable, and gives its index.
  std::uint32_t mark(Mark mark);
  /// For flat code, in a module whose `probing` asks for it.
  void probe(Probe probe, std::vector<Operand> values = {});

  void jump(Label target) { terminate({Op::jump}, {target}); }
  /// `weight` is as in lower/branch_weights.h.
  void branch(Operand condition, Label if_true, Label if_false, std::uint32_t weight = 0);
  /// Goes on in a new block where the condition fails.
  void jump_if(Operand condition, Label target, std::uint32_t weight = 0);
  void switch_on(Operand value, const std::vector<std::pair<Operand, Label>>& cases, Label otherwise);
  void terminate(Instruction instruction, const std::vector<Label>& successors);
  void emit(Instruction instruction);

  /// Writes `then()` so that it runs only where the condition holds.
  template <typename Then>
  void when(Operand condition, const Then& then) {
    const Label inside = label(), after = label();
    branch(condition, inside, after);
    begin(inside);
    then();
    begin(after);
  }

  /// Writes `turn(index)` so that it runs for each index below a positive `count`.
  template <typename Turn>
  void repeat(std::uint32_t count, const Turn& turn) {
    const Operand index = local({Type::integer, "index"});
    const Label head = label();
    emit({Op::zero, index});
    begin(head);
    turn(index);
    emit({Op::add, index, {index, Operand::integer(1)}});
    jump_if(compute(Op::less, {index, Operand::integer(count)}), head);
  }

  /// The same for a count that is known only at run time, and may be 0. In code that is not flat, each turn pays.
  template <typename Turn>
  void count_up(Operand first, Operand end, const Turn& turn) {
    const Operand index = local({Type::integer, "index"});
    const Label head = label(), after = label();
    emit({Op::copy, index, {first}});
    begin(head);
    jump_if(compute(Op::less_or_equal, {end, index}), after);
    if (!module_.is_flat) emit({Op::spend});
    turn(index);
    emit({Op::add, index, {index, Operand::integer(1)}});
    jump(head);
    begin(after);
  }

  /// No block may be left open.
  Function finish();

 private:
  struct LabelInfo {
    bool is_reached = false;
    bool can_run = false;
    BlockId block = 0;
  };

  void require_owner(const Place& place);

  Module& module_;
  Function function_;
  /// A block is written here first, so that the function holds it without room to spare.
  Block open_block_;
  std::vector<LabelInfo> labels_;
  Span span_;
  /// Those that wait for the next instruction.
  std::uint32_t loose_marks_ = 0;
  bool is_open_ = true;
  bool is_ruled_out_ = false;
};

}  // namespace gfc::ir
