#include <algorithm>
#include <span>

#include <gfc/sbl_values.h>

#include "base/failure.h"
#include "driver/checking.h"
#include "driver/happenings.h"
#include "driver/json_output.h"
#include "driver/runners.h"
#include "engine/casting.h"
#include "ir/trace.h"

namespace gfc::driver {
namespace {

namespace values = runtime::sbl;

/// So many of the monster at this index.
struct Entrance {
  std::size_t kind;
  std::uint32_t count;
};

std::size_t choose_monster(std::span<const ir::Monster> monsters, const std::optional<std::string>& name) {
  if (!name) return monsters.size() - 1;
  const auto found = std::ranges::find(monsters, *name, &ir::Monster::name);
  if (found != monsters.end()) return found - monsters.begin();
  throw Failure(formatted("there is no monster `{}`; this file has {}", *name, listed(names_in(monsters), "and")));
}

/// A map's letters say who comes, unless the options do.
std::vector<Entrance> set_stage(const sbl::Checked& checked, Files& files, const RunOptions& options,
                                std::optional<values::ArenaMap>& map, Diagnostics& diagnostics) {
  if (checked.monsters().empty()) throw Failure("this file has no monster to run");
  if (options.map && !checked.uses_arena) throw Failure("--map is for a file that says `use arena`");
  std::vector<Entrance> entrances{{choose_monster(checked.monsters(), options.monster), options.count}};
  if (!options.map) {
    if (checked.uses_arena) map = values::ArenaMap::open_room(options.count);
    return entrances;
  }
  const SourceFile* file = files.source(absolute_path(*options.map));
  if (file == nullptr) throw Failure(formatted("`{}` is too large for a map", *options.map));
  map = engine::read_map(*file, diagnostics);
  if (!map || map->starts.empty() || options.monster || std::ranges::count(options.given, "--count") != 0)
    return entrances;
  entrances.clear();
  for (const std::size_t kind : engine::cast_map(*map, *file, checked, diagnostics)) entrances.push_back({kind, 1});
  return entrances;
}

/// The module of those who come. Their indices are changed to its.
ir::Module module_for(const sbl::Checked& checked, std::vector<Entrance>& entrances, bool is_traced) {
  std::vector<std::size_t> kinds;
  for (Entrance& entrance : entrances) {
    const std::size_t index = std::ranges::find(kinds, entrance.kind) - kinds.begin();
    if (index == kinds.size()) kinds.push_back(entrance.kind);
    entrance.kind = index;
  }
  ir::Module module = ir::select(checked.whole, kinds);
  return is_traced ? ir::traced(std::move(module)) : std::move(module);
}

std::string_view status_of(const sbl_monster& monster) {
  return monster.status == SBL_RUNNING ? "running" : monster.status == SBL_STOPPED ? "stopped" : "trapped";
}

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

std::string place_text(const values::Arena* arena, sbl_entity who) {
  return arena == nullptr ? ""
                          : formatted(" at [{:.1f}, {:.1f}]", arena->position_of(who).x, arena->position_of(who).y);
}

std::string monster_text(const sbl_type& type, const sbl_monster& monster, const values::Arena* arena) {
  std::string text = formatted("  {} {} is {} in {}{}", type.name, monster.id, status_of(monster),
                               type.states->names[monster.state], place_text(arena, monster.entity));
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
  print(formatted("  the player is{}: health = {}\n", place_text(arena, arena->player()),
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

Status run_monsters(const sbl::Script& script, Files& files, const RunOptions& options) {
  engine::Session::Options setting{engine_of(options), options.seed};
  Diagnostics diagnostics;
  std::vector<Entrance> entrances = set_stage(script.checked(), files, options, setting.map, diagnostics);
  if (report_errors(diagnostics.take()) != Status::done) return Status::errors;

  JsonArrayPrinter prints;
  std::vector<engine::Happening> trace;
  std::optional<engine::Session> session;
  setting.listen = [&](const engine::Happening& happening) {
    if (!options.as_json()) return print(line_for(happening, session->name_of(happening.id)));
    happening.kind == engine::Happening::Kind::print ? prints.add(json_of(happening)) : trace.push_back(happening);
  };
  session.emplace(module_for(script.checked(), entrances, options.trace), std::move(setting));
  if (report_errors(session->undefined_externs()) != Status::done) return Status::errors;
  values::World& world = session->world();
  for (const auto& [kind, count] : entrances) session->spawn(kind, count);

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
