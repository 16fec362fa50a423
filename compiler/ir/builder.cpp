#include "ir/builder.h"

#include <algorithm>
#include <utility>

#include "ir/evaluate.h"

namespace gfc::ir {

Builder::Builder(Module& module, std::string name, Span span, Type result)
    : module_(module), function_{std::move(name), span, result}, span_(span) {
  function_.blocks.emplace_back();
}

Operand Builder::parameter(Local local) {
  ++function_.parameter_count;
  return this->local(std::move(local));
}

Operand Builder::local(Local local) { return function_.add_local(std::move(local)); }

bool Builder::adopt(Operand operand, std::string_view name) {
  if (!operand.is_local() || !function_.locals[operand.bits].name.empty()) return false;
  function_.locals[operand.bits].name = name;
  return true;
}

Builder::Label Builder::label() {
  labels_.emplace_back();
  return static_cast<Label>(labels_.size() - 1);
}

void Builder::will_reach(Label label) {
  LabelInfo& info = labels_[static_cast<std::size_t>(label)];
  info.is_reached = true;
  info.can_run = info.can_run || !is_ruled_out_;
}

void Builder::begin(Label label) {
  jump(label);
  LabelInfo& info = labels_[static_cast<std::size_t>(label)];
  if (!info.is_reached) return;
  info.block = static_cast<BlockId>(function_.blocks.size());
  function_.blocks.emplace_back();
  is_open_ = true;
  is_ruled_out_ = !info.can_run;
}

Operand Builder::compute(Op op, std::vector<Operand> operands) {
  const Type type = ir::result_type(op, operands);
  if (std::ranges::all_of(operands, &Operand::is_constant)) {
    if (const auto bits = evaluate(op, operands)) return Operand::constant(type, *bits);
  }
  const Operand result = local({type});
  emit({op, result, std::move(operands)});
  return result;
}

Operand Builder::convert(Operand word, Type type) {
  if (word.is_constant()) return Operand::constant(type, word.bits);
  const Operand result = local({type});
  emit({Op::copy, result, {word}});
  return result;
}

Operand Builder::aggregate(Type type, std::vector<Operand> elements) {
  if (std::ranges::all_of(elements, &Operand::is_constant)) {
    module_.aggregates.push_back(std::move(elements));
    return Operand::constant(type, static_cast<std::uint32_t>(module_.aggregates.size() - 1));
  }
  const Operand result = local({type});
  // Its padding is saved too.
  if (module_.types.is_record(type)) emit({Op::zero, result});
  for (std::uint32_t i = 0; i < elements.size(); ++i) store({result, {Operand::integer(i)}}, elements[i]);
  return result;
}

Operand Builder::zero(Type type) {
  const Types& types = module_.types;
  if (!types.is_aggregate(type)) return Operand::constant(type, 0);
  std::vector<Operand> parts;
  parts.reserve(types.part_count(type));
  for (std::uint32_t i = 0; i < types.part_count(type); ++i)
    parts.push_back(i == 0 || types.is_record(type) ? zero(types.part_type(type, i)) : parts.front());
  return aggregate(type, std::move(parts));
}

Operand Builder::find(Operand entity, FieldId field) { return call(Op::find, field, {entity}, Type::boolean); }

void Builder::require_owner(const Place& place) {
  // A test, whose entity is a constant, is always there.
  const bool is_the_test = place.owner.is_constant() && place.owner.type == Type::entity;
  if (place.owner.type != Type::none && !is_the_test && !module_.is_flat)
    check(find(place.owner, place.root.bits), TrapReason::no_such_monster);
}

Operand Builder::load(Place place) {
  while (place.root.is_constant() && !place.path.empty() && place.path.front().is_constant() &&
         place.path.front().bits < module_.types.part_count(place.root.type)) {
    place.root = module_.aggregates[place.root.bits][place.path.front().bits];
    place.path.erase(place.path.begin());
  }
  if (place.root.is_constant() && place.path.empty()) return place.root;
  require_owner(place);
  const Operand result = local({module_.type_of(place)});
  emit({.op = Op::load, .result = result, .place = std::move(place)});
  return result;
}

void Builder::store(Place place, Operand value) {
  require_owner(place);
  emit({.op = Op::store, .operands = {value}, .place = std::move(place)});
}

Operand Builder::call(Op op, std::uint32_t target, std::vector<Operand> arguments, Type result) {
  const Operand value = result == Type::none ? Operand() : local({result});
  emit({op, value, std::move(arguments), target});
  return value;
}

void Builder::check(Operand condition, TrapReason reason) {
  if (condition != Operand::boolean(true)) emit({Op::check, {}, {condition}, static_cast<std::uint32_t>(reason)});
}

void Builder::note(Note note, std::vector<Operand> values) {
  emit({Op::note, {}, std::move(values), module_.add_note(std::move(note))});
}

std::uint32_t Builder::mark(Mark mark) {
  const auto index = static_cast<std::uint32_t>(function_.marks.size());
  if (!is_open_) return index;
  function_.marks.push_back(mark);
  ++loose_marks_;
  return index;
}

void Builder::probe(Probe probe, std::vector<Operand> values) {
  const bool is_basic = probe.kind == Probe::Kind::mark || probe.kind == Probe::Kind::state_entered;
  if (is_open_ && module_.probing >= (is_basic ? Probing::marks : Probing::everything))
    note({Note::Kind::probe, span_, {}, probe}, std::move(values));
}

void Builder::branch(Operand condition, Label if_true, Label if_false, std::uint32_t weight) {
  if (condition.is_constant()) return jump(condition.bits != 0 ? if_true : if_false);
  terminate({Op::branch, {}, {condition}, weight}, {if_true, if_false});
}

void Builder::jump_if(Operand condition, Label target, std::uint32_t weight) {
  const Label otherwise = label();
  branch(condition, target, otherwise, weight);
  begin(otherwise);
}

void Builder::switch_on(Operand value, const std::vector<std::pair<Operand, Label>>& cases, Label otherwise) {
  Instruction instruction{Op::switch_, {}, {value}};
  std::vector<Label> successors{otherwise};
  for (const auto& [constant, target] : cases) {
    instruction.operands.push_back(constant);
    successors.push_back(target);
  }
  terminate(std::move(instruction), successors);
}

void Builder::terminate(Instruction instruction, const std::vector<Label>& successors) {
  if (!is_open_) return;
  for (const Label successor : successors) {
    will_reach(successor);
    instruction.successors.push_back(static_cast<BlockId>(successor));
  }
  emit(std::move(instruction));
}

void Builder::emit(Instruction instruction) {
  if (!is_open_) return;
  instruction.span = span_;
  instruction.marks = std::exchange(loose_marks_, 0);
  is_open_ = !is_terminator(instruction.op);
  open_block_.push_back(std::move(instruction));
  if (is_open_) return;
  function_.blocks.back().assign(std::move_iterator(open_block_.begin()), std::move_iterator(open_block_.end()));
  open_block_.clear();
}

Function Builder::finish() {
  for (Block& block : function_.blocks) {
    for (BlockId& successor : block.back().successors) successor = labels_[successor].block;
  }
  function_.locals.shrink_to_fit();
  return std::move(function_);
}

}  // namespace gfc::ir
