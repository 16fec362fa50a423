#include <algorithm>
#include <cstdio>

#include <gfc/detail/migration.h>
#include <gfc/detail/type_calls.h>
#include <gfc/parameter_values.h>

#include "frame_migration.h"

namespace gfc::runtime::sbl {
namespace {

constexpr const char* lost_items = " has lost the last items of a list that is now shorter";

std::string quoted_name(const Name& name) { return '`' + name.current + '`'; }

void add_reason(std::string& restart, const std::string& reason) {
  restart.append(restart.empty() ? "" : "; ").append(reason);
}

}  // namespace

std::optional<Build> Build::read(Bytes bytes, Texts texts) {
  std::optional<Schema> schema = decode_schema(bytes);
  if (!schema) return std::nullopt;
  if (!holds_text(*schema)) texts = {};
  return Build{bytes, std::move(*schema), std::move(texts)};
}

std::optional<Build> Build::of(const sbl_type& type) {
  std::optional<Build> build = read(schema_bytes(type), {});
  if (build && holds_text(build->schema)) build->texts = texts_in(type.texts);
  return build;
}

Summary Summary::refusal(std::string reason) {
  Summary summary;
  summary.loaded_ = SBL_LOAD_REFUSED;
  summary.lines_.emplace_back(std::move(reason), 1);
  return summary;
}

void Summary::add_line(const std::string& line) {
  const auto [known, is_new] = line_indices_.try_emplace(line, lines_.size());
  if (is_new) lines_.emplace_back(line, 0);
  ++lines_[known->second].second;
}

std::string Summary::text() const {
  std::string text;
  for (const auto& [line, count] : lines_) {
    text.append(text.empty() ? "" : "\n").append(line);
    if (count > 1) text.append(" (").append(std::to_string(count)).append(" times)");
  }
  return text;
}

sbl_loaded Summary::answer(char* why, std::size_t why_size) const {
  if (why != nullptr) std::snprintf(why, why_size, "%s", text().c_str());
  return loaded_;
}

std::string difference_of_kind(const Build& from, const Build& to) {
  const Name &was = from.schema.name, &is = to.schema.name;
  if (was.current == is.current || std::ranges::count(is.former, was.current) != 0) return "";
  return "this monster is of the kind " + quoted_name(was) + ", and not " + quoted_name(is);
}

bool was_given(const Schema& schema, std::uint32_t variable, const std::byte* monster) {
  using enum Variable::Origin;
  const std::vector<Variable>& all = schema.variables;
  if (all[variable].origin != parameter) return all[variable].origin == var || all[variable].origin == extern_var;
  const auto flags = std::ranges::find(all, given, &Variable::origin);
  const std::size_t number = std::ranges::count(std::span(all).first(variable), parameter, &Variable::origin);
  return flags != all.end() && number < flags->type.size() && monster[flags->offset + number] != std::byte{};
}

Migration::Migration(const Build& from, const Build& to, const sbl_type& type, Purpose purpose, Summary& summary)
    : from_(from.schema),
      to_(to.schema),
      type_(type),
      purpose_(purpose),
      summary_(summary),
      is_same_build_(as_text(from.bytes) == as_text(to.bytes) && from.texts == to.texts),
      values_(from_, from.texts, to_, to.texts),
      frames_(std::make_unique<FrameMigration>(from_, to_, values_)),
      variables_(match_names(names_of(from_.variables), names_of(to_.variables))),
      states_(match_names(names_of(from_.states), names_of(to_.states))) {
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    if (variables_[i] == absent && from_.variables[i].is_declared())
      summary.add_line(to_.name.current + ": the variable " + quoted_name(from_.variables[i].name) + " is gone");
  }
}

Migration::~Migration() = default;

Migration::Outcome Migration::move(const std::byte* old, std::byte* fresh, std::uint32_t seed) {
  const auto was = peek<Header>(old);
  const bool can_stay_trapped =
      purpose_ == Purpose::load && static_cast<std::uint32_t>(was.base.trap) < type_.trap_count;
  if (is_same_build_ && (was.base.status != SBL_TRAPPED || can_stay_trapped)) {
    std::memcpy(fresh, old, to_.size);
    return {"", true, true};
  }
  initialise(old, fresh, seed);
  auto header = peek<Header>(fresh);
  header.base.entity = was.base.entity;
  header.ticks = was.ticks;
  header.random = was.random;
  if (header.base.status == SBL_RUNNING && was.base.status == SBL_RUNNING) header.base.trap = was.base.trap;
  poke(fresh, header);
  is_carried_.assign(to_.variables.size(), false);
  for (std::uint32_t i = 0; i < variables_.size(); ++i) move_variable(i, old, fresh);

  Outcome outcome = move_states(old, fresh);
  if (values_.has_cut_a_list()) summary_.add_line(to_.name.current + ": a local or an argument" + lost_items);
  if (purpose_ == Purpose::load && !outcome.restart.empty()) mention_lost_defers(old, outcome);
  summary_.add(outcome.restart.empty() ? SBL_LOAD_MIGRATED : SBL_LOAD_RESTARTED);
  if (!outcome.restart.empty()) summary_.add_line(to_.name.current + ": " + outcome.restart);
  return outcome;
}

void Migration::initialise(const std::byte* old, std::byte* fresh, std::uint32_t seed) {
  const auto note = [&](const sbl_parameter& parameter, const char* problem) {
    summary_.add_line(to_.name.current + ": the parameter `" + parameter.name + '`' + problem);
  };
  ParameterValues parameters(type_);
  for (std::uint32_t i = 0; !parameters_of(type_).empty() && i < variables_.size(); ++i) {
    const sbl_parameter* parameter =
        variables_[i] != absent ? parameters.find(to_.variables[variables_[i]].name.current) : nullptr;
    if (parameter == nullptr || !was_given(from_, i, old)) continue;
    std::vector<std::byte> value(parameter->type->size);
    if (values_.carry_variable(i, old + from_.variables[i].offset, variables_[i], value.data(),
                               ValueMap::Place::blank)) {
      std::ranges::copy(value, parameters.give(*parameter));
      if (values_.has_cut_a_list()) note(*parameter, lost_items);
    } else {
      note(*parameter, " cannot hold its old value");
    }
  }
  while (const sbl_parameter* missing = parameters.missing()) {
    parameters.give(*missing);
    note(*missing, " has no value, and so is zero");
  }
  parameters.initialise(type_, fresh, peek<sbl_monster>(old).id, seed);
}

void Migration::move_variable(std::uint32_t index, const std::byte* old, std::byte* fresh) {
  if (variables_[index] == absent) return;
  const Variable &before = from_.variables[index], &after = to_.variables[variables_[index]];
  using enum Variable::Origin;
  if (after.origin == let || after.origin == parameter || after.origin == given) return;
  const auto note = [&](std::string_view problem) {
    if (after.is_declared())
      summary_.add_line(to_.name.current + ": the variable " + quoted_name(after.name) + std::string(problem));
  };
  const bool is_blank = after.origin == argument || after.origin == mailbox;
  const bool is_whole = values_.carry_variable(index, old + before.offset, variables_[index], fresh + after.offset,
                                               is_blank ? ValueMap::Place::blank : ValueMap::Place::initialised);
  is_carried_[variables_[index]] = is_whole;
  if (after.is_declared() && values_.has_cut_a_list()) note(lost_items);
  if (!is_whole) {
    note(" cannot hold its old value");
    if (after.origin == mailbox) std::memset(fresh + after.offset, 0, after.type.size());
  } else if (after.type.is_int() && before.index_use.is_index() &&
             after.index_use.has_lost(peek<std::int32_t>(fresh + after.offset), before.index_use)) {
    note(" is past the end of an array that it indexes");
  }
}

std::string Migration::missing_argument(std::uint32_t state) const {
  for (std::size_t i = 0; i < is_carried_.size(); ++i) {
    const Variable& variable = to_.variables[i];
    if (variable.origin == Variable::Origin::argument && !is_carried_[i] &&
        variable.name.current.starts_with(to_.states[state].name.current + '.'))
      return variable.name.current;
  }
  return "";
}

/// A save does not hold the code that wrote it.
void Migration::mention_lost_defers(const std::byte* old, Outcome& outcome) {
  const std::optional<Activities> was = activities_of(from_, old);
  if (!was || peek<sbl_monster>(old).status != SBL_RUNNING) return;
  if ((!outcome.keeps_main && frames_->has_pending_defers(old, was->main)) ||
      (!outcome.keeps_interrupting && was->interrupting && frames_->has_pending_defers(old, *was->interrupting)))
    add_reason(outcome.restart, "a `defer` of the old code is never run");
}

Migration::Outcome Migration::move_states(const std::byte* old, std::byte* fresh) {
  const std::int32_t status = peek<sbl_monster>(old).status;
  auto header = peek<Header>(fresh);
  const std::optional<Activities> was = activities_of(from_, old);
  if (!was) return {"its state is damaged, so it starts again"};
  const std::uint32_t current = was->interrupting.value_or(was->main).state;
  const State& main = from_.states[was->main.state];
  const bool is_main_gone = states_[was->main.state] == absent;
  const std::string argument = is_main_gone ? "" : missing_argument(states_[was->main.state]);
  if (status == SBL_STOPPED || (main.is_final && (is_main_gone || !argument.empty()))) {
    header.base.status = SBL_STOPPED;
    if (states_[current] != absent) header.base.state = static_cast<std::int32_t>(states_[current]);
    poke(fresh, header);
    const std::string problem = is_main_gone ? " is gone" : " has no value for `" + argument + '`';
    return {status == SBL_STOPPED ? "" : "the final state " + quoted_name(main.name) + problem + ", so it is stopped"};
  }
  if (header.base.status == SBL_TRAPPED) return {"the initial value of one of its variables traps"};
  if (is_main_gone) {
    return {"the state " + quoted_name(main.name) + " is gone, so it starts again in " +
            quoted_name(to_.states[header.base.state].name)};
  }

  if (!argument.empty()) {
    return {"there is no value for `" + argument + "`, so it starts again in " +
            quoted_name(to_.states[header.base.state].name)};
  }

  Outcome outcome;
  Activity running{states_[was->main.state], 0, to_.frame};
  const bool can_interrupt = states_[current] != absent && to_.states[states_[current]].can_interrupt;
  const bool stays_interrupted = was->interrupting && can_interrupt && missing_argument(states_[current]).empty();
  // Only the end of an interrupt tells the game that an action resumes.
  const bool cannot_resume = was->interrupting && !stays_interrupted && frames_->is_in_an_extern_action(old, was->main);
  outcome.keeps_main = !cannot_resume && move_body(old, was->main, fresh, running, outcome.restart);
  if (stays_interrupted) {
    poke(fresh + to_.interruption, Schema::Paused{running.state + 1, running.sleep});
    running = {states_[current], 0, to_.interrupting_frame()};
    outcome.keeps_interrupting = move_body(old, *was->interrupting, fresh, running, outcome.restart);
  } else if (was->interrupting) {
    const std::string cause = can_interrupt
                                  ? "there is no value for `" + missing_argument(states_[current]) + '`'
                                  : "nothing interrupts with " + quoted_name(from_.states[current].name) + " any more";
    add_reason(outcome.restart, cause + (cannot_resume ? ", so it starts again in " : ", so it goes back to ") +
                                    quoted_name(to_.states[running.state].name));
  }
  header.base.state = static_cast<std::int32_t>(running.state);
  header.sleep = running.sleep;
  poke(fresh, header);
  return outcome;
}

bool Migration::move_body(const std::byte* old, const Activity& activity, std::byte* fresh, Activity& target,
                          std::string& restart) {
  const bool has_trapped = peek<sbl_monster>(old).status == SBL_TRAPPED;
  const std::string obstacle = has_trapped ? "it had trapped" : frames_->carry(old, activity, fresh, target);
  if (obstacle.empty()) return true;
  const State& state = to_.states[target.state];
  if (state.routine != absent) std::memset(fresh + target.frame, 0, to_.routines[state.routine].size);
  add_reason(restart, obstacle + ", so " + quoted_name(state.name) + " starts again");
  return false;
}

void Migration::cancel_dropped_calls(const sbl_type& old_type, std::byte* old, std::byte* fresh, const Outcome& outcome,
                                     void* host) {
  if (outcome.restart.empty()) return;
  const std::optional<Activities> was = activities_of(from_, old);
  if (!was) return;
  // Clearing a body's resume word hides its calls from `stop`.
  const auto spare = [&](const Activity& activity) {
    if (from_.states[activity.state].routine != absent) poke(old + activity.frame, std::uint32_t{0});
  };
  if (outcome.keeps_main) spare(was->main);
  if (outcome.keeps_interrupting) spare(*was->interrupting);
  const std::vector<std::byte> before(old, old + from_.frame);
  call_stop(old_type, old, host);
  // A `defer` or a cancel function writes to the old monster.
  for (std::uint32_t i = 0; i < variables_.size(); ++i) {
    const Variable& variable = from_.variables[i];
    if (std::memcmp(&before[variable.offset], old + variable.offset, variable.type.size()) != 0)
      move_variable(i, old, fresh);
  }
}

}  // namespace gfc::runtime::sbl
