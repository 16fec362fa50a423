#include "engine/hot_reload/migration.h"

#include <cstring>

#include <gfc/sbl_values.h>

#include "ir/abi/descriptors.h"

namespace gfc::engine {
namespace {

namespace builtin = ir::builtin;

std::uint32_t word_at(const std::byte* monster, std::uint64_t offset) {
  return ir::load_scalar(monster + offset, ir::Type::integer);
}

void put_word(std::byte* monster, std::uint64_t offset, std::uint32_t word) {
  ir::store_scalar(monster + offset, ir::Type::integer, word);
}

constexpr std::uint64_t offset_of(ir::FieldId built_in) { return built_in * sizeof(std::uint32_t); }

}  // namespace

Migration::Migration(const Build& from, const Build& to) : from_(from), to_(to) {
  std::map<std::string, std::uint32_t> new_states;
  for (const ir::State& state : to.monster().states) new_states.emplace(state.name, new_states.size());
  for (const ir::State& state : from.monster().states)
    states_.push_back(new_states.contains(state.name) ? std::optional(new_states.at(state.name)) : std::nullopt);

  const auto by_name_and_type = [](const Build& build) {
    std::map<std::pair<std::string, std::string>, const sbl_variable*> table;
    for (const ir::Field& field : build.module.variables_of(build.monster()))
      table.emplace(std::pair(field.name, build.module.types[field.type].name), &build.type.variables[table.size()]);
    return table;
  };
  const auto new_variables = by_name_and_type(to);
  for (const auto& [key, variable] : by_name_and_type(from)) {
    if (new_variables.contains(key)) variables_.emplace_back(variable, new_variables.at(key));
  }
}

void Migration::move(std::byte* old, std::byte* fresh, void* host) const {
  for (const auto& [from, to] : variables_)
    runtime::sbl::carry_over({from->type, old + from->offset}, *to->type, fresh + to->offset);
  for (const ir::FieldId field : {builtin::entity, builtin::ticks, builtin::random})
    put_word(fresh, offset_of(field), word_at(old, offset_of(field)));
  if (word_at(old, offset_of(builtin::status)) == SBL_STOPPED) put_word(fresh, offset_of(builtin::status), SBL_STOPPED);
  if (word_at(fresh, offset_of(builtin::status)) != SBL_TRAPPED) move_states(old, fresh);
  from_.type.stop(old, host);
}

void Migration::move_states(std::byte* old, std::byte* fresh) const {
  const ir::MonsterLayout &was = from_.bytes(), &is = to_.bytes();
  Activity main{word_at(old, offset_of(builtin::state)), word_at(old, offset_of(builtin::sleep)), was.frame};
  std::optional<Activity> interrupting;
  if (const std::uint32_t set_aside = was.can_be_interrupted() ? word_at(old, was.set_aside_state()) : 0;
      set_aside != 0) {
    interrupting = {main.state, main.sleep, was.interrupting_frame()};
    main = {set_aside - 1, word_at(old, was.set_aside_sleep()), was.frame};
  }
  if (!states_[main.state]) return;
  std::uint32_t state = *states_[main.state], sleep = move_body(main, old, fresh + is.frame);
  if (interrupting && states_[interrupting->state] && to_.monster().states[*states_[interrupting->state]].interrupts) {
    put_word(fresh, is.set_aside_state(), state + 1);
    put_word(fresh, is.set_aside_sleep(), sleep);
    state = *states_[interrupting->state];
    sleep = move_body(*interrupting, old, fresh + is.interrupting_frame());
  }
  put_word(fresh, offset_of(builtin::state), state);
  put_word(fresh, offset_of(builtin::sleep), sleep);
}

std::uint32_t Migration::move_body(Activity activity, std::byte* old, std::byte* frame) const {
  const ir::FunctionId was = from_.monster().states[activity.state].body,
                       is = to_.monster().states[*states_[activity.state]].body;
  if (from_.code[was] != to_.code[is] || word_at(old, offset_of(builtin::status)) != SBL_RUNNING) return 0;
  const std::uint32_t size = to_.layout.frames[is].size;
  std::memcpy(frame, old + activity.frame, size);
  // With its frame empty, the old monster has nothing there to cancel.
  std::memset(old + activity.frame, 0, size);
  return activity.sleep;
}

}  // namespace gfc::engine
