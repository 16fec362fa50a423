#include <algorithm>
#include <cstdio>

#include <gfc/detail/migration.h>

#include "frame_migration.h"

namespace gfc::runtime::sbl {
namespace {

std::string quoted_name(const Name& name) { return '`' + name.current + '`'; }

void add_reason(std::string& restart, const std::string& reason) {
  restart.append(restart.empty() ? "" : "; ").append(reason);
}

}  // namespace

std::optional<Build> Build::read(Bytes bytes, Texts texts) {
  std::optional<Schema> schema = decode_schema(bytes);
  if (!schema) return std::nullopt;
  if (!holds_text(*schema)) texts.clear();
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
    if (variables_[i] == absent)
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
  type_.init(fresh, was.base.id, seed);
  auto header = peek<Header>(fresh);
  header.base.entity = was.base.entity;
  header.ticks = was.ticks;
  header.random = was.random;
  if (header.base.status == SBL_RUNNING && was.base.status == SBL_RUNNING) header.base.trap = was.base.trap;
  poke(fresh, header);
  for (std::uint32_t i = 0; i < variables_.size(); ++i) move_variable(i, old, fresh);

  Outcome outcome = move_states(old, fresh);
  summary_.add(outcome.restart.empty() ? SBL_LOAD_MIGRATED : SBL_LOAD_RESTARTED);
  if (!outcome.restart.empty()) summary_.add_line(to_.name.current + ": " + outcome.restart);
  return outcome;
}

void Migration::move_variable(std::uint32_t index, const std::byte* old, std::byte* fresh) {
  if (variables_[index] == absent) return;
  const Variable &before = from_.variables[index], &after = to_.variables[variables_[index]];
  if (after.origin == Variable::Origin::let) return;
  const auto note = [&](std::string_view problem) {
    summary_.add_line(to_.name.current + ": the variable " + quoted_name(after.name) + std::string(problem));
  };
  if (!values_.carry(before.type, old + before.offset, after.type, fresh + after.offset)) {
    note(" cannot hold its old value");
  } else if (after.type.is_int() && before.index_use.is_index() &&
             after.index_use.has_lost(peek<std::int32_t>(fresh + after.offset), before.index_use)) {
    note(" is past the end of an array that it indexes");
  }
}

Migration::Outcome Migration::move_states(const std::byte* old, std::byte* fresh) {
  const std::int32_t status = peek<sbl_monster>(old).status;
  auto header = peek<Header>(fresh);
  const std::optional<Activities> was = activities_of(from_, old);
  if (!was) return {"its state is damaged, so it starts again"};
  const std::uint32_t current = was->interrupting.value_or(was->main).state;
  const State& main = from_.states[was->main.state];
  const bool is_main_gone = states_[was->main.state] == absent;
  if (status == SBL_STOPPED || (main.is_final && is_main_gone)) {
    header.base.status = SBL_STOPPED;
    if (states_[current] != absent) header.base.state = static_cast<std::int32_t>(states_[current]);
    poke(fresh, header);
    return {status == SBL_STOPPED ? "" : "the final state " + quoted_name(main.name) + " is gone, so it is stopped"};
  }
  if (header.base.status == SBL_TRAPPED) return {"the initial value of one of its variables traps"};
  if (is_main_gone) {
    return {"the state " + quoted_name(main.name) + " is gone, so it starts again in " +
            quoted_name(to_.states[header.base.state].name)};
  }

  Outcome outcome;
  Activity running{states_[was->main.state], 0, to_.frame};
  outcome.keeps_main = move_body(old, was->main, fresh, running, outcome.restart);
  if (was->interrupting && states_[current] != absent && to_.states[states_[current]].can_interrupt) {
    poke(fresh + to_.interruption, Schema::Paused{running.state + 1, running.sleep});
    running = {states_[current], 0, to_.interrupting_frame()};
    outcome.keeps_interrupting = move_body(old, *was->interrupting, fresh, running, outcome.restart);
  } else if (was->interrupting) {
    add_reason(outcome.restart, "nothing interrupts with " + quoted_name(from_.states[current].name) +
                                    " any more, so it goes back to " + quoted_name(to_.states[running.state].name));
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
  old_type.stop(old, host);
  // A cancel function writes its extern vars to the old monster.
  for (std::uint32_t i = 0; i < variables_.size(); ++i) {
    const Variable& variable = from_.variables[i];
    if (std::memcmp(&before[variable.offset], old + variable.offset, variable.type.size()) != 0)
      move_variable(i, old, fresh);
  }
}

}  // namespace gfc::runtime::sbl
