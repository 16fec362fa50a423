#include "debugger/code_map.h"

#include <algorithm>
#include <cstring>

#include "support/text.h"

namespace gfc::debugger {

bool has_monster(std::span<const engine::Session::Monster> monsters, std::uint32_t id) {
  return std::ranges::binary_search(monsters, id, {}, [](const auto& each) { return each.base->id; });
}

std::uint32_t word_at(const std::byte* bytes, std::uint64_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes + offset, sizeof word);
  return word;
}

const ir::Mark* Routine::statement_at(ir::InstructionId at) const {
  const auto after = std::ranges::upper_bound(statements, at, {}, [](const auto& each) { return each.first; });
  return after == statements.begin() ? nullptr : std::prev(after)->second;
}

bool Routine::is_lost_to_defer(const ir::NamedLocal& local, ir::InstructionId at) const {
  const auto around = std::ranges::find_if(
      deferred, [&](const auto& each) { return each.first <= at.block && at.block < each.second; });
  if (around == deferred.end()) return false;
  bool is_used = false;
  for (ir::BlockId block = around->first; block < around->second; ++block) {
    for (const ir::Instruction& instruction : function->blocks[block])
      for_each_operand(instruction,
                       [&](ir::Operand each) { is_used |= each.is_local() && each.bits == local.value.bits; });
  }
  return !is_used;
}

std::optional<std::uint32_t> Routine::offset_in_frame(const ir::NamedLocal& local, ir::InstructionId at) const {
  const auto slot = frame->locals.find(local.value.bits);
  if (!local.value.is_local() || slot == frame->locals.end() || is_lost_to_defer(local, at)) return std::nullopt;
  const ir::Interval life = lifetimes->locals[local.value.bits];
  const std::uint32_t moment = lifetimes->moment_of(at.block, at.index);
  return life.first < moment && moment <= life.last ? std::optional(slot->second) : std::nullopt;
}

std::optional<std::uint32_t> MonsterKind::state_set_aside(const sbl_monster& data) const {
  const std::uint32_t word = layout.can_be_interrupted() ? word_at(bytes_of(data), layout.set_aside_state()) : 0;
  return word != 0 ? std::optional(word - 1) : std::nullopt;
}

std::uint32_t MonsterKind::frame_of(const Routine& body, const sbl_monster& data) const {
  const bool interrupts = state_set_aside(data) && bodies[data.state] == &body;
  return static_cast<std::uint32_t>(interrupts ? layout.interrupting_frame() : layout.frame);
}

CodeMap::CodeMap(const engine::Session::Code& code)
    : code_(code), layout_(code.module, ir::CallGraph(code.module)), routines_(code.module.functions.size()) {
  for (ir::FunctionId id = 0; id < routines_.size(); ++id) add_routine(id);
  for (const ir::Note& note : flat().notes)
    sites_.push_back(note.kind == ir::Note::Kind::probe ? site_for(note.probe) : ProbeSite());
  for (std::size_t index = 0; index < flat().monsters.size(); ++index) add_kind(index);
}

std::uint32_t CodeMap::read(const sbl_monster& monster, ir::FieldId field) const {
  return word_at(bytes_of(monster), flat().fields[field].offset);
}

void CodeMap::add_routine(ir::FunctionId id) {
  const ir::Function& function = code_.module.functions[id];
  if (function.marks.empty()) return;
  Routine& added = routines_[id];
  added = {.id = id, .function = &function, .frame = &layout_.frames[id], .name = std::string(function.span.text())};
  for_each_mark(function, [&](std::uint32_t mark, ir::InstructionId at) {
    if (function.marks[mark].is_step()) added.statements.emplace_back(at, &function.marks[mark]);
  });
  for (const ir::Block& block : function.blocks) {
    if (const ir::Instruction& last = block.back(); last.op == ir::Op::defer)
      added.deferred.emplace_back(last.successors.front(), last.successors.back());
  }
  if (added.frame->waits()) added.lifetimes.emplace(code_.module, function);
}

ProbeSite CodeMap::site_for(const ir::Probe& probe) const {
  using enum ir::Probe::Kind;
  const bool is_of_entry_point = probe.kind == state_entered || probe.kind == run_begins || probe.kind == run_ends;
  ProbeSite found{probe, is_of_entry_point ? nullptr : routine(probe.function)};
  if (found.routine == nullptr) return found;
  const ir::Function& function = *found.routine->function;
  if (probe.kind == mark) found.mark = &function.marks[probe.index];
  const bool is_step = found.mark != nullptr && found.mark->is_step();
  found.statement = is_step ? found.mark : found.routine->statement_at(probe.instruction);
  if (probe.kind != call) return found;
  const ir::Instruction& instruction = function[probe.instruction];
  const auto& frames = found.routine->frame->calls;
  found.callee = routine(instruction.target);
  if (const auto frame = frames.find(&instruction); frame != frames.end()) found.callee_frame = frame->second;
  return found;
}

void CodeMap::add_kind(std::size_t index) {
  const ir::Monster& monster = code_.module.monsters[index];
  const sbl::Program& program = compiled().program();
  const bool is_test = code_.module.functions[monster.states.front().body].is_test;
  const auto& declared = program.tables.monsters;
  const sbl::Monster* test =
      is_test ? &program.monsters[std::ranges::find(declared, monster.name, &ir::Monster::name) - declared.begin()]
              : nullptr;
  MonsterKind& added = kinds_.emplace_back(
      MonsterKind{&flat().monsters[index], layout_.monsters[index], is_test, members_of(monster, test)});
  name_reactions(monster.guards, monster.handlers, nullptr);
  for (const ir::Group& group : monster.groups) name_reactions(group.guards, group.handlers, nullptr);
  for (const ir::State& state : monster.states) {
    name_reactions(state.guards, state.handlers, &state);
    Routine& body = routines_[state.body];
    body.role = Routine::Role::body;
    body.state = &state;
    body.name = is_test ? formatted("test \"{}\"", test->test->written->name) : state.name;
    added.bodies.push_back(&body);
  }
  for_each_instruction(flat().functions[added.monster->tick], [&](const ir::Instruction& each) {
    if (each.op == ir::Op::note) sites_[each.target].begins_tick = true;
  });
}

void CodeMap::name_reactions(const std::vector<ir::FunctionId>& guards, const ir::Handlers& handlers,
                             const ir::State* state) {
  for (const ir::FunctionId guard : guards) {
    Routine& named = routines_[guard];
    named.role = Routine::Role::guard;
    named.state = state;
    named.name = excerpt(named.name);
  }
  for (const auto& [event, handler] : handlers) {
    Routine& named = routines_[handler];
    named.role = Routine::Role::handler;
    named.state = state;
    named.name = "on " + flat().events[event].name;
  }
}

std::vector<Member> CodeMap::members_of(const ir::Monster& monster, const sbl::Monster* test) const {
  const std::vector<ir::Field>& fields = flat().fields;
  std::vector<Member> members;
  if (test != nullptr) {
    for (const sbl::Symbol& symbol : compiled().program().symbols) {
      if (symbol.kind != sbl::Symbol::Kind::variable || symbol.site.owner != test) continue;
      const std::uint32_t offset = symbol.constant ? 0 : fields[symbol.storage].offset;
      members.push_back({std::string(symbol.name.text()), *symbol.type, offset, symbol.is_mutable, false, &symbol});
    }
  } else {
    for (const ir::Field& field : flat().variables_of(monster)) {
      if (field.role != ir::Field::Role::argument)
        members.push_back({field.name, field.type, field.offset, field.role == ir::Field::Role::variable});
    }
    if (!is_for_scripts())
      members.push_back({"state", monster.state_type, fields[ir::builtin::state].offset, false, true});
  }
  members.push_back({"tick", ir::Type::integer, fields[ir::builtin::ticks].offset, false, true});
  return members;
}

}  // namespace gfc::debugger
