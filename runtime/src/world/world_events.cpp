// How a world queues events, carries them from one file's monsters to another's, and ends a storm of them.

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <string_view>
#include <utility>

#include <gfc/sbl_values.h>
#include <gfc/world.h>

namespace gfc::runtime::sbl {
namespace {

using Reason = World::LostEvent::Reason;

/// Each monster may have its own share of messages in the queue, so that another's storm cannot trap it. Beyond that it
/// draws on a pool, which grows with the world so that one monster can answer all the others.
constexpr std::uint32_t own_share = 256;
constexpr std::size_t smallest_pool = 10'000;
/// Only small messages are taken once the queue has grown to 256 MiB.
constexpr std::size_t most_words = std::size_t{64} << 20U, words_of_a_small_message = 16;

std::size_t words_in(const sbl_event& event) {
  return (event.size + sizeof(std::uint32_t) - 1) / sizeof(std::uint32_t);
}

struct Obstacle {
  Reason reason;
  std::string why;
};

Obstacle different_types() { return {Reason::different_types, "the receiver's file declares it with other types"}; }

/// For a value that `carry_over` refuses.
Obstacle obstacle_to(sbl_value value, const sbl_value_type& type) {
  if (value.type->kind != type.kind || value.type->size != type.size) return different_types();
  if (type.kind == SBL_TEXT) return {Reason::unknown_name, "the receiver's file has no text \"" + to_text(value) + '"'};
  if (type.kind == SBL_ENUM)
    return {Reason::unknown_name, "the receiver's enum has no member `" + to_text(value) + '`'};
  std::vector<std::byte> scratch(type.element->size);
  std::uint32_t index = 0;
  while (carry_over(element_of(value, index), *type.element, scratch.data())) ++index;
  return obstacle_to(element_of(value, index), *type.element);
}

}  // namespace

void World::post(sbl_entity target, const sbl_event& event, const void* arguments) {
  post_from(0, {&target, 1}, event, arguments);
}

void World::post_from(sbl_entity sender, std::span<const sbl_entity> targets, const sbl_event& event,
                      const void* arguments) {
  if (std::ranges::none_of(targets, [&](sbl_entity target) { return find(target) != nullptr; })) return;
  sbl_monster* monster = find(sender);
  if (monster != nullptr && !make_room(members_[sender - 1], targets.size() + words_in(event))) {
    charge(*monster, SBL_WORK_LIMIT + 1);
    return lose(Reason::storm, sender, targets.front(), event, "an event storm has filled the queue");
  }
  std::vector<std::uint32_t>& words = queue_.words;
  words.insert(words.end(), targets.begin(), targets.end());
  words.resize(words.size() + words_in(event));
  if (event.size != 0) std::memcpy(&words[words.size() - words_in(event)], arguments, event.size);
  queue_.messages.push_back({sender, static_cast<std::uint32_t>(targets.size()), &event});
}

bool World::make_room(Member& sender, std::size_t words) {
  if (words > words_of_a_small_message && queue_.words.size() + words > most_words) return false;
  if (sender.messages >= own_share) {
    if (queue_.pooled >= smallest_pool + std::size_t{own_share} * size()) return false;
    ++queue_.pooled;
  }
  ++sender.messages;
  return true;
}

void World::deliver_queue() {
  const Queue queue = std::exchange(queue_, {});
  for (const Message& message : queue.messages) {
    if (find(message.sender) != nullptr) members_[message.sender - 1].messages = 0;
  }
  const std::uint32_t* next = queue.words.data();
  for (const auto& [sender, target_count, event] : queue.messages) {
    const std::uint32_t* arguments = next + target_count;
    for (const sbl_entity target : std::span(next, target_count)) deliver_from(sender, target, *event, arguments);
    next = arguments + words_in(*event);
  }
}

void World::deliver(sbl_entity target, const sbl_event& event, const void* arguments) {
  deliver_from(0, target, event, arguments);
}

void World::deliver_from(sbl_entity sender, sbl_entity target, const sbl_event& event, const void* arguments) {
  sbl_monster* monster = find(target);
  if (monster == nullptr || monster->status != SBL_RUNNING) return;
  const sbl_type& type = type_of(monster->id);
  const std::span events(type.events, type.event_count);
  if (event.index < events.size() && &events[event.index] == &event)
    return type.deliver(monster, this, event.index, arguments);

  const auto own = std::ranges::find(events, std::string_view(event.name), &sbl_event::name);
  if (own == events.end()) return;
  const auto give_up = [&](const Obstacle& obstacle) { lose(obstacle.reason, sender, target, event, obstacle.why); };
  if (own->parameter_count != event.parameter_count) return give_up(different_types());
  std::vector<std::byte> translated(own->size);
  for (std::uint32_t i = 0; i < event.parameter_count; ++i) {
    const sbl_variable &from = event.parameters[i], &to = own->parameters[i];
    const sbl_value argument{from.type, static_cast<const std::byte*>(arguments) + from.offset};
    if (!carry_over(argument, *to.type, &translated[to.offset])) return give_up(obstacle_to(argument, *to.type));
  }
  type.deliver(monster, this, own->index, translated.data());
}

void World::lose(Reason reason, sbl_entity sender, sbl_entity target, const sbl_event& event, const std::string& why) {
  const auto name_of = [&](sbl_entity who) -> std::string {
    return find(who) != nullptr ? type_of(who - 1).name + (' ' + std::to_string(who - 1)) : "the game";
  };
  if (!on_lost_event) return;
  shielded([&] {
    on_lost_event({reason, find(sender) != nullptr ? sender : 0, target, &event,
                   "the event `" + std::string(event.name) + "` from " + name_of(sender) + " to " + name_of(target) +
                       " is lost: " + why});
  });
}

void World::log_lost_event(const LostEvent& lost) { std::fprintf(stderr, "gfc: %s\n", lost.message.c_str()); }

}  // namespace gfc::runtime::sbl
