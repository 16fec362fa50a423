#include <utility>

#include <gfc/sbl_values.h>
#include <gfc/world.h>

namespace gfc::runtime::sbl {

void World::spawn(const sbl_type& type, std::uint32_t count) {
  std::byte* bytes =
      groups_.emplace_back(Group{&type, count, std::vector<std::byte>(std::size_t{count} * type.size)}).bytes.data();
  for (; count > 0; --count, bytes += type.size) {
    type.init(bytes, size(), seed_);
    members_.push_back({&type, reinterpret_cast<sbl_monster*>(bytes)});
    welcome(size() - 1);
  }
}

void World::tick() {
  begin_tick();
  // By index, since an extern may spawn more.
  const std::size_t count = groups_.size();
  for (std::size_t i = 0; i < count; ++i) groups_[i].type->tick_all(groups_[i].bytes.data(), groups_[i].count, this);
  deliver_queue();
  ++ticks_;
  rethrow();
}

void World::charge(sbl_monster& monster, std::uint64_t steps) const {
  constexpr std::uint32_t first_version_that_pays = 3;
  const bool is_member = find(monster.id + 1) == &monster;
  if (!is_member || type_of(monster.id).version >= first_version_that_pays) SBL_CHARGE(&monster, steps);
}

void World::rethrow() {
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void World::print(void* host, sbl_monster* self, const sbl_value* values, std::uint32_t count) noexcept {
  World& world = *static_cast<World*>(host);
  if (world.on_print) world.shielded([&] { world.on_print(*self, to_text({values, count})); });
}

void World::send(void* host, sbl_monster* self, sbl_entity target, const sbl_event* event,
                 const void* arguments) noexcept {
  World& world = *static_cast<World*>(host);
  world.shielded([&] { world.post_from(self->id + 1, {&target, 1}, *event, arguments); });
}

}  // namespace gfc::runtime::sbl
