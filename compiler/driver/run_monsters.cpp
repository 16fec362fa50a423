#include <algorithm>
#include <span>

#include <gfc/sbl_values.h>

#include "base/failure.h"
#include "driver/checking.h"
#include "driver/json_output.h"
#include "driver/runners.h"
#include "engine/crowd.h"

namespace gfc::driver {
namespace {

namespace values = runtime::sbl;

const ir::Monster& choose_monster(const ir::Module& module, const std::optional<std::string>& name) {
  if (module.monsters.empty()) throw Failure("this file has no monster to run");
  if (!name) return module.monsters.back();
  const auto found = std::ranges::find(module.monsters, *name, &ir::Monster::name);
  if (found != module.monsters.end()) return *found;
  throw Failure(
      formatted("there is no monster `{}`; this file has {}", *name, listed(names_in(module.monsters), "and")));
}

std::string_view status_of(const sbl_monster& monster) {
  return monster.status == SBL_RUNNING ? "running" : monster.status == SBL_STOPPED ? "stopped" : "trapped";
}

Json to_json(sbl_value value) {
  switch (value.type->kind) {
    case SBL_BOOL: return values::read<bool>(value);
    case SBL_INT: return values::read<std::int32_t>(value);
    case SBL_FLOAT: return json_of(values::read<float>(value));
    case SBL_ENTITY: return values::read<sbl_entity>(value);
    case SBL_VEC:
      return Json::array({json_of(values::read<sbl_vec>(value).x), json_of(values::read<sbl_vec>(value).y)});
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

std::string monster_text(const sbl_type& type, const sbl_monster& monster) {
  std::string text =
      formatted("  {} {} is {} in {}", type.name, monster.id, status_of(monster), type.states->names[monster.state]);
  for (const sbl_variable& variable : std::span(type.variables, type.variable_count)) {
    text += formatted("{} {} = {}", &variable == type.variables ? ":" : ",", variable.name,
                      values::to_text(values::value_of(variable, monster)));
  }
  return printable(text) + '\n';
}

}  // namespace

Status run_monsters(const ir::Behaviour& behaviour, const RunOptions& options) {
  const ir::Monster& monster = choose_monster(behaviour.flat(), options.monster);
  if (report_errors(engine::undefined_externs(behaviour.module())) != Status::done) return Status::errors;

  JsonArrayPrinter prints, monsters;
  const auto on_print = [&](std::uint32_t tick, std::uint32_t id, const std::string& text) {
    options.as_json() ? prints.add({{"tick", tick}, {"id", id}, {"text", text}})
                      : print(formatted("tick {:>3}  {} {}: {}\n", tick, monster.name, id, printable(text)));
  };
  if (options.as_json()) print(formatted("{{\"ticks\": {},\n \"prints\": ", options.ticks));
  engine::Crowd crowd(behaviour.flat(), monster, options.count, options.seed, on_print);
  for (std::uint32_t tick = 0; tick < options.ticks; ++tick) crowd.tick();

  if (options.as_json()) {
    prints.finish();
    print(",\n \"monsters\": ");
    for (std::uint32_t id = 0; id < crowd.size(); ++id) monsters.add(monster_json(crowd.type(), crowd[id]));
    monsters.finish();
    print("}\n");
  } else {
    print(formatted("after {}:\n", counted(options.ticks, "tick")));
    for (std::uint32_t id = 0; id < crowd.size(); ++id) print(monster_text(crowd.type(), crowd[id]));
  }
  return report_errors(crowd.traps());
}

}  // namespace gfc::driver
