#include <algorithm>
#include <span>

#include <gfc/sbl_values.h>

#include "driver/checking.h"
#include "driver/happenings.h"
#include "driver/json_output.h"
#include "driver/runners.h"
#include "ir/trace.h"

namespace gfc::driver {
namespace {

namespace values = runtime::sbl;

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
            {"status", engine::status_of(monster)},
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
  std::string text = formatted("  {} {} is {} in {}{}", type.name, monster.id, engine::status_of(monster),
                               type.states->names[monster.state], position_text(arena, monster.entity));
  for (const sbl_variable& variable : std::span(type.variables, type.variable_count)) {
    text += formatted("{} {} = {}", &variable == type.variables ? ":" : ",", variable.name,
                      values::to_text(values::value_of(variable, monster)));
  }
  return printable(text) + '\n';
}

void print_ending_text(const values::World& world, const values::Arena* arena) {
  print(formatted("after {}:\n", counted(world.ticks(), "tick")));
  for (std::uint32_t id = 0; id < world.size(); ++id) print(monster_text(world.type_of(id), world[id], arena));
  if (arena == nullptr || arena->player() == 0) return;
  print(formatted("  the player is{}: health = {}\n", position_text(arena, arena->player()),
                  arena->health_of(arena->player())));
}

void print_ending_json(const values::World& world, const values::Arena* arena) {
  JsonArrayPrinter monsters;
  print(",\n \"monsters\": ");
  for (std::uint32_t id = 0; id < world.size(); ++id) {
    Json json = monster_json(world.type_of(id), world[id]);
    if (arena != nullptr)
      json.update({{"monster", world.type_of(id).name}, {"position", to_json(arena->position_of(id + 1))}});
    monsters.add(json);
  }
  monsters.finish();
  if (arena == nullptr || arena->player() == 0) return;
  const sbl_entity player = arena->player();
  print(",\n \"player\": " +
        json_line({{"position", to_json(arena->position_of(player))}, {"health", arena->health_of(player)}}));
}

}  // namespace

Status run_monsters(const sbl::Checked& checked, Files& files, const RunOptions& options) {
  Diagnostics diagnostics;
  const engine::CastRequest request{options.monster, options.count, path_in(options.map)};
  engine::Cast cast = engine::choose_cast(checked, request, files, diagnostics);
  if (report_errors(diagnostics.take()) != Status::done) return Status::errors;

  engine::Session::Options setting{engine_of(options), options.seed, std::move(cast.map)};
  JsonArrayPrinter prints;
  std::vector<engine::Happening> trace;
  std::optional<engine::Session> session;
  setting.listen = [&](const engine::Happening& happening) {
    if (!options.as_json()) return print(line_for(happening, session->name_of(happening.id)));
    happening.kind == engine::Happening::Kind::print ? prints.add(json_of(happening)) : trace.push_back(happening);
  };
  ir::Module module = ir::select(checked.whole, cast.monsters);
  session.emplace(options.trace ? ir::traced(std::move(module)) : std::move(module), std::move(setting));
  if (report_errors(session->undefined_externs()) != Status::done) return Status::errors;
  values::World& world = session->world();
  for (const auto& [kind, count] : cast.entrances) session->spawn(kind, count);

  if (options.as_json()) print(formatted("{{\"ticks\": {},\n \"prints\": ", options.ticks));
  while (world.ticks() < options.ticks) world.tick();
  if (!options.as_json()) {
    print_ending_text(world, session->arena());
    return report_errors(session->traps());
  }
  prints.finish();
  print_ending_json(world, session->arena());
  if (options.trace) {
    JsonArrayPrinter entries;
    print(",\n \"trace\": ");
    for (const engine::Happening& happening : trace) entries.add(json_of(happening));
    entries.finish();
  }
  print("}\n");
  return report_errors(session->traps());
}

}  // namespace gfc::driver
