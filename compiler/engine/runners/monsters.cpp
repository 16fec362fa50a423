#include <algorithm>
#include <span>

#include <gfc/sbl_values.h>

#include "engine/runners/runners.h"
#include "engine/runners/trace_output.h"
#include "ir/trace.h"
#include "languages/sbl/language.h"

namespace gfc::engine {
namespace {

namespace values = runtime::sbl;

constexpr std::uint32_t default_ticks = 100;

Json to_json(sbl_vec point) { return Json::array({json_of(point.x), json_of(point.y)}); }

Json to_json(sbl_value value) {
  switch (value.type->kind) {
    case SBL_BOOL: return values::read<bool>(value);
    case SBL_INT: return values::read<std::int32_t>(value);
    case SBL_FLOAT: return json_of(values::read<float>(value));
    case SBL_ENTITY: return values::read<sbl_entity>(value);
    case SBL_VEC: return to_json(values::read<sbl_vec>(value));
    case SBL_ARRAY: {
      Json elements = Json::array();
      for (std::uint32_t i = 0; i < value.type->count; ++i) elements.push_back(to_json(values::element_of(value, i)));
      return elements;
    }
    default: return values::to_text(value);
  }
}

Json monster_json(const sbl_type& type, const sbl_monster& monster) {
  Json::object_t variables;
  variables.reserve(type.variable_count);
  for (const sbl_variable& variable : std::span(type.variables, type.variable_count)) {
    variables.emplace_back(variable.name, to_json(values::value_of(variable, monster)));
  }
  Json json{{"id", monster.id},
            {"state", type.states->names[monster.state]},
            {"status", status_of(monster)},
            {"vars", std::move(variables)}};
  if (monster.status == SBL_TRAPPED) {
    const sbl_trap& trap = type.traps[monster.trap];
    json["trap"] = {{"reason", trap.reason}, {"line", trap.line}, {"column", trap.column}};
  }
  return json;
}

std::string position_text(const values::Arena* arena, sbl_entity who) {
  return arena == nullptr ? ""
                          : formatted(" at [{:.1f}, {:.1f}]", arena->position_of(who).x, arena->position_of(who).y);
}

std::string monster_text(const sbl_type& type, const sbl_monster& monster, const values::Arena* arena) {
  std::string text = formatted("  {} {} is {} in {}{}", type.name, monster.id, status_of(monster),
                               type.states->names[monster.state], position_text(arena, monster.entity));
  for (const sbl_variable& variable : std::span(type.variables, type.variable_count)) {
    text += formatted("{} {} = {}", &variable == type.variables ? ":" : ",", variable.name,
                      values::to_text(values::value_of(variable, monster)));
  }
  return printable(text) + '\n';
}

void add_ending_text(const values::World& world, const values::Arena* arena, RunOutput& output) {
  output.add_text(formatted("after {}:\n", counted(world.ticks(), "tick")));
  for (std::uint32_t id = 0; id < world.size(); ++id)
    output.add_text(monster_text(world.type_of(id), world[id], arena));
  if (arena == nullptr || arena->player() == 0) return;
  output.add_text(formatted("  the player is{}: health = {}\n", position_text(arena, arena->player()),
                            arena->health_of(arena->player())));
}

void add_ending_json(const values::World& world, const values::Arena* arena, RunOutput& output) {
  output.add_list("monsters");
  for (std::uint32_t id = 0; id < world.size(); ++id) {
    Json json = monster_json(world.type_of(id), world[id]);
    if (arena != nullptr)
      json.update({{"monster", world.type_of(id).name}, {"position", to_json(arena->position_of(id + 1))}});
    output.add_element(json);
  }
  if (arena == nullptr || arena->player() == 0) return;
  const sbl_entity player = arena->player();
  output.add_members(
      {{"player", {{"position", to_json(arena->position_of(player))}, {"health", arena->health_of(player)}}}},
      RunOutput::Spacing::loose);
}

}  // namespace

RunResult run_monsters(const RunRequest& request, RunOutput& output) {
  const Arguments& arguments = request.arguments;
  const sbl::Compiled& compiled = sbl::compiled_of(*request.analysis);
  Diagnostics diagnostics;
  Cast cast = choose_cast(compiled, cast_in(arguments), request.files, diagnostics);
  if (diagnostics.count() != 0) return {diagnostics.take()};

  Session::Options setting{engine_in(arguments), seed_in(arguments), std::move(cast.map)};
  std::vector<TraceEntry> trace;
  std::optional<Session> session;
  setting.listen = [&](const TraceEntry& entry) {
    if (!request.wants_json()) return output.add_text(line_for(entry, session->name_of(entry.id)));
    entry.kind == TraceEntry::Kind::print ? output.add_element(json_of(entry)) : trace.push_back(entry);
  };
  ir::Module module = ir::select(compiled.whole, cast.monsters);
  const bool is_traced = arguments.has(trace_option);
  session.emplace(is_traced ? ir::traced(std::move(module)) : std::move(module), std::move(setting));
  if (std::vector<Diagnostic> undefined = session->undefined_externs(); !undefined.empty())
    return {std::move(undefined)};

  values::World& world = session->world();
  for (const auto& [kind, count] : cast.entrances) session->spawn(kind, count);
  const std::uint32_t ticks = arguments.integer(ticks_option).value_or(default_ticks);
  if (request.wants_json()) {
    output.add_members({{"ticks", ticks}}, RunOutput::Spacing::loose);
    output.add_list("prints");
  }
  while (world.ticks() < ticks) world.tick();

  (request.wants_json() ? add_ending_json : add_ending_text)(world, session->arena(), output);
  if (request.wants_json() && is_traced) output.add_list("trace");
  for (const TraceEntry& entry : trace) output.add_element(json_of(entry));
  return {session->traps()};
}

}  // namespace gfc::engine
