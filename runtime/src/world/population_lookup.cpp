// Finds monsters and their variables. Unlike the rest of the world, this is compiled for speed and not for size.

#include <algorithm>

#include <gfc/detail/population.h>

namespace gfc::runtime::sbl {

void KeyTable::add(const sbl_type& type) {
  constexpr std::uint32_t first_version_with_keys = 5;
  if (type.version < first_version_with_keys) return;
  for (std::uint32_t i = 0; i < type.kind_count; ++i) kinds.set(type.keys[i], 0);
  for (std::uint32_t i = 0; i < type.variable_count; ++i) {
    variables.set(type.keys[type.kind_count + i], static_cast<std::uint32_t>(all_variables.size()));
    all_variables.push_back(&type.variables[i]);
  }
}

std::uint32_t Population::Contents::index_of_id(std::uint32_t id) const {
  if (id < members.size() && members[id].id == id) return id;
  const auto found = std::ranges::lower_bound(members, id, {}, &Member::id);
  return found != members.end() && found->id == id ? static_cast<std::uint32_t>(found - members.begin()) : absent;
}

std::uint32_t Population::Contents::index_of(sbl_entity entity) const {
  const std::uint32_t noted = indices[entity], index = noted != NumberTable::none ? noted : entity - 1;
  return index < members.size() && members[index].entity == entity && !members[index].is_removed ? index : absent;
}

std::uint32_t Population::Contents::index_of(const sbl_monster& monster) const {
  // The game may have written another entity to it.
  std::uint32_t index = index_of(monster.entity);
  if (index == absent || members[index].id != monster.id) index = index_of_id(monster.id);
  return index != absent && members[index].monster == &monster ? index : absent;
}

const Population::Member* Population::find(sbl_entity entity) const {
  const std::uint32_t index = contents_.index_of(entity);
  return index == absent ? nullptr : &contents_.members[index];
}

sbl_entity Population::entity_of(const sbl_monster& monster) const {
  const std::uint32_t index = contents_.index_of(monster);
  return index != absent ? contents_.members[index].entity : 0;
}

Population* Population::around(const sbl_monster* monster) {
  const bool is_inside =
      entered != nullptr && (entered->running_monster() == monster || entered->entity_of(*monster) != 0);
  Population* owner = is_inside ? nullptr : Pool::owner_of(monster);
  return owner != nullptr ? owner : const_cast<Population*>(entered);
}

void* Population::find_member(sbl_entity entity, std::uint32_t kind, std::uint32_t variable) const {
  const Member* member = find(entity);
  if (member == nullptr) return nullptr;
  const KeyTable& keys = member->kind->keys;
  if (kind != 0 && keys.kinds[kind] == NumberTable::none) return nullptr;
  if (variable == 0) return bytes_of(*member);
  const sbl_variable* found = keys.variable(variable);
  if (found == nullptr) return nullptr;
  if (!old_keys_.kinds.is_empty()) {
    // A key stands for a name and a type, but one of two files of bytecode may have forged it.
    const sbl_variable* old = old_keys_.variable(variable);
    if (old == nullptr || old->type->size != found->type->size) return nullptr;
  }
  return reinterpret_cast<std::byte*>(bytes_of(*member)) + found->offset;
}

}  // namespace gfc::runtime::sbl
