#include "ir/schema/fingerprints.h"

namespace gfc::ir {

Fingerprints::Fingerprints(const Module& module, const CallGraph& graph, const Layout& layout)
    : module_(module), graph_(graph), layout_(layout), frames_(module.functions.size()) {
  for (const TypeInfo& type : module.types.all()) {
    Hash hash;
    hash.add(type.kind).add(type.length).add(type.element == Type::none ? 0 : of_type(type.element));
    for (const std::string& name : type.names) hash.add(name);
    for (std::size_t i = 0; type.kind == SBL_STRUCT && i < type.fields.size(); ++i)
      hash.add(type.fields[i].name).add(of_type(type.fields[i].type));
    types_.push_back(hash.value());
  }
  for (const FunctionId id : graph.callees_first) frames_[id] = of_frame(id);
}

std::uint64_t Fingerprints::of_frame(FunctionId id) const {
  const Function& function = module_.functions[id];
  const Frame& frame = layout_.frames[id];
  if (!frame.waits()) return 0;
  Hash hash;
  hash.add(frame.size);
  for (const auto& [local, offset] : frame.locals)
    hash.add(function.locals[local].name).add(of_type(function.locals[local].type)).add(offset);
  for_each_instruction(function, [&](const Instruction& instruction) {
    const auto call = frame.calls.find(&instruction);
    if (call != frame.calls.end() && instruction.op == Op::call) {
      hash.add(module_.functions[instruction.target].name).add(frames_[instruction.target]).add(call->second);
    } else if (call != frame.calls.end()) {
      const Extern& callee = module_.externs[instruction.target];
      hash.add(callee.name).add(callee.hooks[Hook::cancel].has_value()).add(call->second);
    } else if (is_fork(instruction.op) || instruction.op == Op::join) {
      hash.add(name_of(instruction.op));
    } else if (instruction.op == Op::wait) {
      if (!instruction.operands[0].is_constant() || instruction.operands[0].as_integer() > 0) hash.add("wait");
    }
  });
  return hash.value();
}

std::uint64_t Fingerprints::first_release_hash(std::size_t monster) const {
  const Monster& described = module_.monsters[monster];
  const MonsterLayout& layout = layout_.monsters[monster];
  Hash hash;
  hash.add(described.name).add(layout.frame).add(layout.interruption).add(layout.size);
  for (const auto* group : {&module_.extern_variables, &described.variables}) {
    for (const FieldId id : *group)
      hash.add(module_.fields[id].name).add(of_type(module_.fields[id].type)).add(layout_.fields[id]);
  }
  for (const State& state : described.states) hash.add(state.name).add(state.interrupts).add(frames_[state.body]);
  return hash.value();
}

/// By names and values, since indices shift with changes elsewhere in the source.
void Fingerprints::add_operand(Hash& hash, const Operand& operand, const std::vector<std::uint64_t>& aggregates) const {
  const TypeInfo& type = module_.types[operand.type];
  hash.add(static_cast<std::uint64_t>(operand.kind)).add(type.kind).add(type.size);
  if (operand.kind == Operand::Kind::field) {
    hash.add(module_.fields[operand.bits].name);
  } else if (operand.is_constant() && module_.types.is_aggregate(operand.type)) {
    hash.add(aggregates[operand.bits]);
  } else if (operand.is_constant() && operand.bits < type.names.size()) {
    hash.add(type.names[operand.bits]);
  } else {
    hash.add(operand.bits);
  }
}

std::vector<std::uint64_t> Fingerprints::of_code() const {
  std::vector<std::uint64_t> aggregates, functions(module_.functions.size());
  for (const std::vector<Operand>& elements : module_.aggregates) {
    Hash hash;
    for (const Operand& element : elements) add_operand(hash, element, aggregates);
    aggregates.push_back(hash.value());
  }
  for (const FunctionId id : graph_.callees_first) {
    Hash hash;
    hash.add(frames_[id]);
    for_each_instruction(module_.functions[id], [&](const Instruction& instruction) {
      hash.add(name_of(instruction.op));
      for_each_operand(instruction, [&](const Operand& operand) { add_operand(hash, operand, aggregates); });
      for (const BlockId successor : instruction.successors) hash.add(successor);
      if (instruction.op == Op::call) hash.add(functions[instruction.target]);
      if (instruction.op == Op::call_extern) hash.add(module_.externs[instruction.target].name);
      if (instruction.op == Op::spawn) hash.add(module_.spawned_kinds[instruction.target]);
      if (instruction.op == Op::find) hash.add(module_.types[instruction.operands[0].type].name);
      if (instruction.op == Op::send) hash.add(module_.events[instruction.target].name);
    });
    functions[id] = hash.value();
  }
  return functions;
}

}  // namespace gfc::ir
