// What a world does for monsters that spawn others.

#include <algorithm>

#include <gfc/detail/population.h>

namespace gfc::runtime::sbl {
namespace {

constexpr std::size_t most_bytes_of_monsters = std::size_t{1} << 30U;
/// The spawner pays for the new monster's bytes as it would for an array's.
constexpr std::uint32_t bytes_in_a_step = 8;
constexpr std::size_t longest_value_shown = 200;

/// The one of that name, or that says it had that name. Null if there is none.
const sbl_type* successor_of(const sbl_type& old, std::span<const sbl_type* const> types) {
  const std::optional<Build> before = Build::of(old);
  const auto found = std::ranges::find_if(types, [&](const sbl_type* type) {
    const std::optional<Build> after = Build::of(*type);
    return before && after && difference_of_kind(*before, *after).empty();
  });
  return found == types.end() ? nullptr : *found;
}

}  // namespace

sbl_entity Population::spawn_for(sbl_monster& spawner, const sbl_type& type, const sbl_value* values) {
  const sbl_entity parent = entity_of(spawner);
  const auto give_up = [&](const std::string& problem) -> sbl_entity {
    report_mistake(name_of(parent) + " cannot spawn `" + type.name + "`: " + problem, parent);
    return 0;
  };
  if (!successors_.empty() && !known_successors_.contains(&type))
    known_successors_[&type] = successor_of(type, successors_);
  const sbl_type* current = successors_.empty() ? &type : known_successors_[&type];
  if (current == nullptr) return give_up("there is no such monster any more");
  const std::uint32_t index = contents_.index_of(parent);
  if (index != absent) charge(contents_.members[index].kind->type, spawner, current->size / bytes_in_a_step);
  if (contents_.count() >= most_monsters || contents_.bytes_of_members > most_bytes_of_monsters) {
    punish_overcrowding(parent);
    return 0;
  }

  // The spawner may be of another file, or of older code, with other numbers for its texts.
  ParameterValues parameters(*current);
  for (const sbl_parameter& written : parameters_of(type)) {
    const sbl_value value = *values++;
    if (value.data == nullptr) continue;
    const sbl_parameter* parameter = current == &type ? &written : parameters.find(written.name);
    if (parameter != nullptr && !carry_over(value, *parameter->type, parameters.give(*parameter)))
      return give_up("its `" + std::string(written.name) + "` cannot be " + to_text(value, longest_value_shown));
  }
  const sbl_entity entity = spawn(kind_of(*current), parameters);
  if (entity != 0) report({SBL_WORLD_SPAWN, entity, nullptr, parent}, name_of(parent) + " spawns " + name_of(entity));
  return entity;
}

void Population::punish_overcrowding(sbl_entity spawner) {
  const std::uint32_t index = contents_.index_of(spawner);
  if (index == absent) return;
  if (witness != nullptr) witness->is_overcrowded_by(spawner);
  punish(contents_.members[index], "it kept spawning in a world that is full");
}

}  // namespace gfc::runtime::sbl
