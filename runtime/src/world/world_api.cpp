// The sbl_world of gfc/monsters.h.

#include <algorithm>
#include <cstdio>

#include <gfc/detail/c_world.h>

#include "settings.h"

namespace sbl = gfc::runtime::sbl;

namespace {

bool is_usable(const sbl_program* program) {
  if (program == nullptr || program->version > SBL_PROGRAM_VERSION) return false;
  return std::ranges::all_of(std::span(program->types, program->type_count),
                             [](const sbl_type* type) { return sbl::Build::of(*type).has_value(); });
}

/// A `let` is computed again whenever the code changes, so a value that the game gave it would be lost.
std::string let_among(std::span<const sbl_setting> settings, const sbl::Schema& schema) {
  for (const sbl::Variable& variable : schema.variables) {
    const bool is_let =
        variable.origin == sbl::Variable::Origin::let || variable.origin == sbl::Variable::Origin::random_let;
    if (is_let && std::ranges::count(settings, variable.name.current, &sbl_setting::name) != 0)
      return '`' + variable.name.current + "` is a `let`; make it a `var`";
  }
  return "";
}

/// Moves the settings that are for parameters to `parameters`. Gives what is wrong with them, or an empty text.
std::string take_parameters(std::vector<sbl_setting>& settings, sbl::ParameterValues& parameters) {
  for (const sbl_setting& setting : settings) {
    const sbl_parameter* parameter = parameters.find(setting.name);
    if (parameter == nullptr) continue;
    const sbl_variable alone{parameter->name, parameter->type, 0};
    std::string problem = sbl::apply_settings({&setting, 1}, {&alone, 1}, "parameter", parameters.give(*parameter));
    if (!problem.empty()) return problem;
  }
  std::erase_if(settings, [&](const sbl_setting& each) { return parameters.find(each.name) != nullptr; });
  const sbl_parameter* missing = parameters.missing();
  return missing != nullptr ? '`' + std::string(missing->name) + "` has no default, and is not given" : "";
}

sbl_loaded refuse(const char* reason, char* why, std::size_t why_size) {
  return sbl::Summary::refusal(reason).answer(why, why_size);
}

}  // namespace

sbl_world::sbl_world(const sbl_program& program, std::uint32_t seed, void* host)
    : hold(std::make_unique<sbl::ProgramHold>(program)), population(seed, host, sbl::Population::Manner::with_agenda) {
  sbl_world_listen(this, nullptr);
}

void sbl_world::log(const sbl_world_report& report) {
  const bool is_repeat = report.news == SBL_WORLD_NO_TARGET && !stray_events.insert(report.event->name).second;
  if (report.news != SBL_WORLD_RESTART && report.news != SBL_WORLD_SPAWN && !is_repeat)
    std::fprintf(stderr, "%s%s\n", report.news == SBL_WORLD_PRINT ? "" : "gfc: ", report.message);
}

bool sbl_world::is_idle(const char* function) const {
  if (population.is_busy())
    population.report_mistake(function + std::string(" cannot be called from an extern or a listener"));
  return !population.is_busy();
}

sbl::Summary sbl_world::load(gfc::runtime::Bytes save, const sbl_program& program, sbl::Migration::Purpose purpose) {
  // After the swap this holds the old code, which has yet to cancel its calls.
  auto other = std::make_unique<sbl::ProgramHold>(program);
  sbl::Population::Extra extra;
  if (population.witness != nullptr) extra.accept = [&] { population.witness->will_load(program, purpose); };
  sbl::Summary summary =
      population.load(save, other->types(), purpose, extra, [&] { std::swap(hold, other); }, hold->types());
  if (population.witness != nullptr && summary.loaded() != SBL_LOAD_REFUSED) population.witness->has_loaded(purpose);
  return summary;
}

sbl_world* sbl_world_create(const sbl_program* program, uint32_t seed, void* host) {
  return is_usable(program) ? new sbl_world(*program, seed, host) : nullptr;
}

void sbl_world_destroy(sbl_world* world) {
  if (world != nullptr && world->is_idle("sbl_world_destroy")) delete world;
}

void sbl_world_listen(sbl_world* world, void (*listener)(void* host, const sbl_world_report* report)) {
  world->population.listener = [world, listener](const sbl_world_report& report) {
    listener != nullptr ? listener(world->population.host(), &report) : world->log(report);
  };
}

sbl_entity sbl_world_spawn_as(sbl_world* world, sbl_entity entity, const char* kind, const sbl_setting* settings,
                              size_t count) {
  const std::string_view name = kind != nullptr ? kind : "";
  const auto give_up = [&](const std::string& problem) -> sbl_entity {
    world->population.report_mistake("cannot spawn `" + std::string(name) + "`: " + problem);
    return 0;
  };
  const std::span<const sbl_type* const> types = world->hold->types();
  const auto found = std::ranges::find(types, name, &sbl_type::name);
  if (found == types.end()) return give_up("the program has no such monster");
  const sbl_type& type = **found;
  sbl::Population::Kind& known = world->population.kind_of(type);
  std::string problem = let_among({settings, count}, known.build->schema);
  std::vector<sbl_setting> rest(settings, settings + count);
  sbl::ParameterValues parameters(type);
  if (problem.empty()) problem = take_parameters(rest, parameters);
  if (!problem.empty()) return give_up(problem);
  entity = world->population.spawn(known, parameters, entity, [&](std::byte* monster) {
    problem = sbl::apply_settings(rest, {type.variables, type.variable_count}, "variable", monster);
    return problem.empty();
  });
  return problem.empty() ? entity : give_up(problem);
}

sbl_entity sbl_world_spawn(sbl_world* world, const char* kind, const sbl_setting* settings, size_t count) {
  return sbl_world_spawn_as(world, 0, kind, settings, count);
}

void sbl_world_remove(sbl_world* world, sbl_entity monster) { world->population.remove(monster); }

void sbl_world_tick(sbl_world* world) {
  if (world->is_idle("sbl_world_tick")) world->population.tick();
}

bool sbl_world_post(sbl_world* world, sbl_entity target, const char* event, const sbl_setting* arguments,
                    size_t count) {
  const std::string_view name = event != nullptr ? event : "";
  const auto give_up = [&](const std::string& problem) {
    world->population.report_mistake("cannot post `" + std::string(name) + "`: " + problem);
    return false;
  };
  const std::span events(world->hold->program().events, world->hold->program().event_count);
  const auto found = std::ranges::find(events, name, &sbl_event::name);
  if (found == events.end()) return give_up("the program has no such event");
  const std::span parameters(found->parameters, found->parameter_count);
  std::vector<std::byte> block(found->size);
  if (std::string problem = sbl::apply_settings({arguments, count}, parameters, "parameter", block.data());
      !problem.empty())
    return give_up(problem);
  for (const sbl_variable& parameter : parameters) {
    if (std::ranges::count(std::span(arguments, count), std::string_view(parameter.name), &sbl_setting::name) == 0)
      return give_up('`' + std::string(parameter.name) + "` is not given");
  }
  // What an extern posts counts as its monster's, so that a storm which passes through the game also ends.
  world->population.post(world->population.running(), {&target, 1}, *found, block.data());
  return true;
}

const void* sbl_world_get(const sbl_world* world, sbl_entity monster) {
  const sbl::Population::Member* member = world->population.find(monster);
  return member != nullptr ? world->population.bytes_of(*member) : nullptr;
}

void* sbl_world_edit(sbl_world* world, sbl_entity monster) {
  if (world->population.witness != nullptr) world->population.witness->lends(monster);
  return const_cast<void*>(sbl_world_get(world, monster));
}

const sbl_type* sbl_world_type(const sbl_world* world, sbl_entity monster) {
  const sbl::Population::Member* member = world->population.find(monster);
  return member != nullptr ? &member->kind->type : nullptr;
}

size_t sbl_world_list(const sbl_world* world, sbl_entity* monsters, size_t capacity) {
  std::size_t count = 0;
  for (const sbl::Population::Member& member : world->population.members()) {
    if (!member.is_removed && count++ < capacity) monsters[count - 1] = member.entity;
  }
  return count;
}

uint32_t sbl_world_ticks(const sbl_world* world) { return world->population.ticks(); }

size_t sbl_world_save(const sbl_world* world, void* buffer, size_t capacity) {
  if (!world->is_idle("sbl_world_save")) return 0;
  const std::size_t size = world->population.size_of_save();
  if (buffer != nullptr && size <= capacity) world->population.save({}).copy(static_cast<char*>(buffer), size);
  return size;
}

sbl_loaded sbl_world_load(sbl_world* world, const void* save, size_t size, char* why, size_t why_size) {
  if (world->population.is_busy()) return refuse("an extern or a listener cannot load its world", why, why_size);
  return world->load({static_cast<const std::byte*>(save), size}, world->hold->program(), sbl::Migration::Purpose::load)
      .answer(why, why_size);
}

sbl_loaded sbl_world_reload(sbl_world* world, const sbl_program* program, char* why, size_t why_size) {
  if (world->population.is_busy()) return refuse("an extern or a listener cannot reload its world", why, why_size);
  if (!is_usable(program)) return refuse("there is no program, or it is too new for this runtime", why, why_size);
  const std::string save = world->population.save({});
  return world->load(gfc::runtime::as_bytes(save), *program, sbl::Migration::Purpose::reload).answer(why, why_size);
}
