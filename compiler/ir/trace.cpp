#include "ir/trace.h"

#include <utility>

#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {
namespace {

std::string_view part_stored(const Module& module, Place place) {
  if (place.path.empty()) return "";
  const Operand last = place.path.back();
  place.path.pop_back();
  const bool is_length = module.types.is_list(module.type_of(place)) && last.bits == TypeInfo::list_length;
  return !is_length ? "a part of " : place.path.empty() ? "the length of " : "the length of a list in ";
}

void add_traced(Module& module, const Instruction& instruction, Block& block) {
  const auto note = [&](Note::Kind kind, std::string pattern, std::vector<Operand> values) {
    block.push_back({.op = Op::note,
                     .operands = std::move(values),
                     .target = module.add_note({kind, instruction.span, std::move(pattern)}),
                     .span = instruction.span});
  };
  if (is_change_of_state(instruction.op) || instruction.op == Op::stop) note(Note::Kind::cause, "", {});
  if (instruction.op == Op::print) note(Note::Kind::printing, "", {});
  if (instruction.op == Op::send)
    note(Note::Kind::call, "sends {} the event " + pattern_of(module.events[instruction.target]), instruction.operands);
  if (instruction.op == Op::defer) note(Note::Kind::call, "defers a block", {});
  if (instruction.op == Op::end_deferred) note(Note::Kind::call, "has run its deferred block", {});
  if (instruction.op == Op::spawn) {
    block.push_back(instruction);
    return note(Note::Kind::call, "spawns {}", {instruction.result});
  }
  if (instruction.op == Op::store && instruction.place.owner.type != Type::none) {
    const Place& place = instruction.place;
    const bool is_the_tests = place.owner.is_constant() && place.owner.type == Type::entity;
    block.push_back(instruction);
    if (is_the_tests || place.root.bits < builtin::count) return;
    return note(Note::Kind::call,
                formatted("sets {}{} of {{}} to {{}}", part_stored(module, place), module.fields[place.root.bits].name),
                {place.owner, instruction.operands.front()});
  }
  const Extern* callee = instruction.op == Op::call_extern ? &module.externs[instruction.target] : nullptr;
  if (callee == nullptr || callee->pattern.empty()) return block.push_back(instruction);

  if (callee->pattern == callee->name) {
    block.push_back(instruction);
    return note(Note::Kind::reading, callee->name + " is {}", {instruction.result});
  }
  if (callee->is_action) note(Note::Kind::call, callee->pattern + " begins", instruction.operands);
  block.push_back(instruction);
  std::vector<Operand> values = instruction.operands;
  if (instruction.result.is_local()) values.push_back(instruction.result);
  note(Note::Kind::call, callee->pattern + (instruction.result.is_local() ? " gives {}" : ""), std::move(values));
}

}  // namespace

Module traced(Module module) {
  module.is_traced = true;
  for (Function& function : module.functions) {
    for (Block& block : function.blocks) {
      for (const Instruction& instruction : std::exchange(block, {})) add_traced(module, instruction, block);
    }
  }
  return module;
}

std::string pattern_of(const Event& event) {
  return formatted("{}({})", event.name, joined(std::vector<std::string>(event.parameters.size(), "{}"), ", "));
}

}  // namespace gfc::ir
