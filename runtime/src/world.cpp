#include <algorithm>
#include <string_view>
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
  for (const Message& message : std::exchange(posted_, {}))
    deliver(message.target, *message.event, message.arguments.data());
  ++ticks_;
  rethrow();
}

void World::post(sbl_entity target, const sbl_event& event, const void* arguments) {
  const auto* bytes = static_cast<const std::byte*>(arguments);
  if (find(target) != nullptr) posted_.push_back({target, &event, {bytes, bytes + event.size}});
}

void World::deliver(sbl_entity target, const sbl_event& event, const void* arguments) {
  sbl_monster* monster = find(target);
  if (monster == nullptr || type_of(monster->id).version < 2) return;
  const sbl_type& type = type_of(monster->id);
  const std::span events(type.events, type.event_count);
  if (event.index < events.size() && &events[event.index] == &event)
    return type.deliver(monster, this, event.index, arguments);

  const auto own = std::ranges::find(events, std::string_view(event.name), &sbl_event::name);
  if (own == events.end() || own->parameter_count != event.parameter_count) return;
  std::vector<std::byte> translated(own->size);
  for (std::uint32_t i = 0; i < event.parameter_count; ++i) {
    const sbl_variable &from = event.parameters[i], &to = own->parameters[i];
    const sbl_value argument{from.type, static_cast<const std::byte*>(arguments) + from.offset};
    if (!carry_over(argument, *to.type, &translated[to.offset])) return;
  }
  type.deliver(monster, this, own->index, translated.data());
}

void World::rethrow() {
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void World::print(void* host, sbl_monster* self, const sbl_value* values, std::uint32_t count) noexcept {
  World& world = *static_cast<World*>(host);
  if (world.on_print) world.shielded([&] { world.on_print(*self, to_text({values, count})); });
}

void World::send(void* host, sbl_monster* /*self*/, sbl_entity target, const sbl_event* event,
                 const void* arguments) noexcept {
  World& world = *static_cast<World*>(host);
  world.shielded([&] { world.post(target, *event, arguments); });
}

}  // namespace gfc::runtime::sbl
