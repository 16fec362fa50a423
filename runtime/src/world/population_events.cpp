// How a world queues events, carries them from one file's monsters to another's, and ends a storm of them.

#include <algorithm>
#include <cstring>
#include <string_view>
#include <utility>

#include <gfc/detail/population.h>
#include <gfc/detail/type_calls.h>
#include <gfc/sbl_values.h>

namespace gfc::runtime::sbl {
namespace {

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
  sbl_world_news news;
  std::string why;
};

Obstacle different_types() { return {SBL_WORLD_DIFFERENT_TYPES, "the receiver's file declares it with other types"}; }

/// For a value that `carry_over` refuses.
Obstacle obstacle_to(sbl_value value, const sbl_value_type& type) {
  if (value.type->kind != type.kind || value.type->size != type.size) return different_types();
  if (type.kind == SBL_TEXT)
    return {SBL_WORLD_UNKNOWN_NAME, "the receiver's file has no text \"" + to_text(value) + '"'};
  if (type.kind == SBL_ENUM)
    return {SBL_WORLD_UNKNOWN_NAME, "the receiver's enum has no member `" + to_text(value) + '`'};
  const std::vector<sbl_value> parts = value.type->count == type.count ? parts_of(value) : std::vector<sbl_value>();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const sbl_value_type& part = type.kind == SBL_STRUCT ? *type.fields[i].type : *type.element;
    if (!carry_over(parts[i], part, std::vector<std::byte>(part.size).data())) return obstacle_to(parts[i], part);
  }
  return different_types();
}

}  // namespace

std::byte* Population::Queue::add(sbl_entity sender, std::span<const sbl_entity> targets, const sbl_event& event) {
  messages.push_back({sender, static_cast<std::uint32_t>(targets.size()), &event});
  words.insert(words.end(), targets.begin(), targets.end());
  words.resize(words.size() + words_in(event));
  return reinterpret_cast<std::byte*>(words.data() + words.size() - words_in(event));
}

void Population::Queue::for_each(
    const std::function<void(const Message&, std::span<const sbl_entity>, const std::byte*)>& visit) const {
  const std::uint32_t* next = words.data();
  for (const Message& message : messages) {
    visit(message, {next, message.target_count}, reinterpret_cast<const std::byte*>(next + message.target_count));
    next += message.target_count + words_in(*message.event);
  }
}

bool Population::Contents::make_room(Member& sender, std::size_t words) {
  if (words > words_of_a_small_message && queue.words.size() + words > most_words) return false;
  if (sender.messages >= own_share) {
    if (queue.pooled >= smallest_pool + std::size_t{own_share} * count()) return false;
    ++queue.pooled;
  }
  ++sender.messages;
  return true;
}

void Population::post(sbl_entity sender, std::span<const sbl_entity> targets, const sbl_event& event,
                      const void* arguments) {
  if (witness != nullptr) witness->will_post(sender, targets, event, arguments);
  const std::uint32_t index = contents_.index_of(sender);
  // Code can also send for a monster that has been removed, or that a reload has replaced.
  const bool has_room = index != absent
                            ? contents_.make_room(contents_.members[index], targets.size() + words_in(event))
                            : !is_busy() || contents_.queue.words.size() < most_words;
  if (!has_room) {
    if (index != absent) punish(contents_.members[index], "it kept sending in an event storm");
    return lose({SBL_WORLD_STORM, sender, nullptr, targets.front(), &event, arguments},
                "an event storm has filled the queue");
  }
  std::byte* place = contents_.queue.add(sender, targets, event);
  if (event.size != 0) std::memcpy(place, arguments, event.size);
}

void Population::deliver_queue() {
  const Queue queue = std::exchange(contents_.queue, {});
  for (const Message& message : queue.messages) {
    if (const std::uint32_t index = contents_.index_of(message.sender); index != absent)
      contents_.members[index].messages = 0;
  }
  queue.for_each([&](const Message& message, std::span<const sbl_entity> targets, const std::byte* arguments) {
    for (const sbl_entity target : targets) deliver(message.sender, target, *message.event, arguments);
  });
}

void Population::deliver(sbl_entity sender, sbl_entity target, const sbl_event& event, const void* arguments) {
  const auto give_up = [&](const Obstacle& obstacle) {
    lose({obstacle.news, sender, nullptr, target, &event, arguments}, obstacle.why);
  };
  const std::uint32_t index = contents_.index_of(target);
  if (index == absent || bytes_of(contents_.members[index])->status != SBL_RUNNING) {
    if (is_watchful()) give_up({SBL_WORLD_NO_TARGET, "that is not a running monster"});
    return;
  }
  const auto receive = [&](std::uint32_t number, const void* values) {
    const Entry entry(*this);
    run(index, [&](const sbl_type& type, sbl_monster* monster) { call_deliver(type, monster, host_, number, values); });
  };
  const sbl_type& type = contents_.members[index].kind->type;
  if (event.index < type.event_count && &type.events[event.index] == &event) return receive(event.index, arguments);

  const sbl_event* own = find_event(type, event.name);
  if (own == nullptr) return;
  if (own->parameter_count != event.parameter_count) return give_up(different_types());
  std::vector<std::byte> translated(own->size);
  for (std::uint32_t i = 0; i < event.parameter_count; ++i) {
    const sbl_variable &from = event.parameters[i], &to = own->parameters[i];
    const sbl_value argument{from.type, static_cast<const std::byte*>(arguments) + from.offset};
    if (!carry_over(argument, *to.type, &translated[to.offset])) return give_up(obstacle_to(argument, *to.type));
  }
  receive(own->index, translated.data());
}

void Population::lose(sbl_world_report report, const std::string& why) const {
  this->report(report, "the event `" + std::string(report.event->name) + "` from " + name_of(report.monster) + " to " +
                           (report.target == 0 ? "none" : name_of(report.target)) + " is lost: " + why);
  if (witness != nullptr) witness->has_reported();
}

}  // namespace gfc::runtime::sbl
