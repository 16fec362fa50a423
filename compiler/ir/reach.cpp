#include "ir/reach.h"

#include <set>
#include <utility>

#include "ir/pieces/linkage.h"

namespace gfc::ir {
namespace {

std::vector<bool> reached_from(std::vector<FunctionId> open, const Module& module, const StandIns& stand_ins) {
  std::vector<bool> is_reached(module.functions.size());
  while (!open.empty()) {
    const FunctionId id = open.back();
    open.pop_back();
    if (is_reached[id]) continue;
    is_reached[id] = true;
    for_each_instruction(module.functions[id], [&](const Instruction& instruction) {
      if (instruction.op == Op::call) open.push_back(instruction.target);
      if (instruction.op != Op::call_extern) return;
      if (const auto found = stand_ins.find(instruction.target); found != stand_ins.end() && found->second)
        open.push_back(*found->second);
    });
  }
  return is_reached;
}

Block with_stand_ins(const Module& module, const Block& block, const StandIns& stand_ins) {
  Block replaced;
  // The marks of a call go to whatever takes its place, or else to what follows it.
  std::uint32_t loose_marks = 0;
  const auto add = [&](Instruction instruction) {
    instruction.marks = std::exchange(loose_marks, 0);
    replaced.push_back(std::move(instruction));
  };
  for (const Instruction& instruction : block) {
    loose_marks += instruction.marks;
    const auto found = instruction.op == Op::call_extern ? stand_ins.find(instruction.target) : stand_ins.end();
    if (found == stand_ins.end()) {
      add(instruction);
      continue;
    }
    const bool gives_result = found->second && module.functions[*found->second].result != Type::none;
    if (found->second) {
      add({.op = Op::call,
           .result = gives_result ? instruction.result : Operand(),
           .operands = instruction.operands,
           .target = *found->second,
           .span = instruction.span});
    }
    if (gives_result || !instruction.result.is_local()) continue;
    const Extern& declared = module.externs[instruction.target];
    add(declared.is_action && !declared.gives_value
            ? Instruction{Op::copy, instruction.result, {Operand::boolean(true)}}
            : Instruction{Op::zero, instruction.result});
    replaced.back().span = instruction.span;
  }
  return replaced;
}

/// Empty if it calls none, or an extern of the source.
std::string_view undeclared_host_function(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::print: return print_extern;
    case Op::send: return send_extern;
    case Op::note: return note_extern;
    case Op::spawn: return spawn_extern;
    case Op::find: return find_extern;
    default: return instruction.place.owner.type != Type::none ? find_extern : "";
  }
}

}  // namespace

Module select(const Module& module, const std::vector<std::size_t>& monsters, const StandIns& stand_ins) {
  Module selected{static_cast<const Declarations&>(module)};
  std::vector<FunctionId> roots;
  for (const std::size_t index : monsters)
    for_each_function(selected.monsters.emplace_back(module.monsters[index]),
                      [&](FunctionId id) { roots.push_back(id); });

  const std::vector<bool> is_reached = reached_from(std::move(roots), module, stand_ins);
  std::vector<FunctionId> new_ids(is_reached.size());
  for (FunctionId id = 0; id < is_reached.size(); ++id) {
    if (is_reached[id]) new_ids[id] = selected.add_function(module.functions[id]);
  }
  for (Function& function : selected.functions) {
    for (Block& block : function.blocks) block = with_stand_ins(module, block, stand_ins);
    for_each_instruction(function, [&](Instruction& instruction) {
      if (instruction.op == Op::call) instruction.target = new_ids[instruction.target];
    });
  }
  for (Monster& monster : selected.monsters) for_each_function(monster, [&](FunctionId& id) { id = new_ids[id]; });
  return selected;
}

std::vector<std::size_t> with_spawned(const Module& module, std::vector<std::size_t> monsters,
                                      const StandIns& stand_ins) {
  if (module.spawned_kinds.empty()) return monsters;
  std::map<std::string_view, std::size_t> others;
  for (std::size_t i = 0; i < module.monsters.size(); ++i) others.emplace(module.monsters[i].name, i);
  for (const std::size_t index : monsters) others.erase(module.monsters[index].name);
  for (std::size_t done = 0; done < monsters.size();) {
    std::vector<FunctionId> roots;
    for (; done < monsters.size(); ++done)
      for_each_function(module.monsters[monsters[done]], [&](FunctionId id) { roots.push_back(id); });
    const std::vector<bool> is_reached = reached_from(std::move(roots), module, stand_ins);
    for (FunctionId id = 0; id < is_reached.size(); ++id) {
      if (!is_reached[id]) continue;
      for_each_instruction(module.functions[id], [&](const Instruction& each) {
        if (each.op != Op::spawn) return;
        if (const auto kind = others.extract(module.spawned_kinds[each.target])) monsters.push_back(kind.mapped());
      });
    }
  }
  return monsters;
}

std::vector<bool> used_functions(const Module& flat) {
  return used_functions(flat, std::vector(flat.functions.size(), Linkage::own));
}

std::vector<HostFunction> host_functions(const Module& flat) {
  std::vector<HostFunction> functions;
  std::set<std::string_view> seen;
  const std::vector<bool> is_used = used_functions(flat);
  for (FunctionId id = 0; id < is_used.size(); ++id) {
    if (!is_used[id]) continue;
    for_each_instruction(flat.functions[id], [&](const Instruction& instruction) {
      const auto add = [&](std::string_view name, const Extern* declared = nullptr) {
        if (seen.insert(name).second) functions.push_back({std::string(name), declared, instruction.span});
      };
      if (instruction.op == Op::call_extern)
        add(flat.externs[instruction.target].name, &flat.externs[instruction.target]);
      if (const std::string_view name = undeclared_host_function(instruction); !name.empty()) add(name);
    });
  }
  return functions;
}

bool calls_host_function(const Module& module, std::string_view name) {
  bool calls = false;
  for (const Function& function : module.functions) {
    for_each_instruction(function,
                         [&](const Instruction& each) { calls = calls || undeclared_host_function(each) == name; });
  }
  return calls;
}

}  // namespace gfc::ir
