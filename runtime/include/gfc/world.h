#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include <gfc/sbl.h>

namespace gfc::runtime::sbl {

/// The least that monsters need of a host: it keeps them, ticks them in id order, and carries their events.
/// The `host` that their externs get is the world.
class World {
 public:
  using OnPrint = std::function<void(const sbl_monster& monster, const std::string& text)>;

  /// An event that could not be delivered.
  struct LostEvent {
    enum class Reason {
      /// The target's file declares the event with other types.
      different_types,
      /// An argument is a text, or a member of an enum, that the target's file does not have.
      unknown_name,
      /// Too many events were waiting to be delivered. The sender traps.
      storm,
    };

    Reason reason;
    /// None if the game sent it.
    sbl_entity sender;
    /// For a noise, the first who would have heard it.
    sbl_entity target;
    const sbl_event* event;
    /// A sentence for a log, which names the event and both monsters.
    std::string message;
  };

  explicit World(std::uint32_t seed) : seed_(seed) {}
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  virtual ~World() = default;

  /// Adds monsters with the next ids. They never move, and their type must outlive the world. One that is added during
  /// a tick first runs in the next.
  void spawn(const sbl_type& type, std::uint32_t count = 1);
  /// Runs every monster, and then delivers the events that were posted before the last had run.
  void tick();

  /// Queues an event of the game's own. It is ignored if its target is no running monster, or is of a file that
  /// declares no event of that name. Otherwise it is either delivered or passed to `on_lost_event`.
  void post(sbl_entity target, const sbl_event& event, const void* arguments);
  /// The same, but at once, so never from inside the target's own tick.
  void deliver(sbl_entity target, const sbl_event& event, const void* arguments);

  /// SBL_CHARGE, for an extern that may also be called by monsters whose sbl_type is older than version 3.
  void charge(sbl_monster& monster, std::uint64_t steps) const;

  std::uint32_t seed() const { return seed_; }
  std::uint32_t ticks() const { return ticks_; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(members_.size()); }
  sbl_monster& operator[](std::uint32_t id) const { return *members_[id].monster; }
  const sbl_type& type_of(std::uint32_t id) const { return *members_[id].type; }
  /// Null for an entity that is none of this world's monsters.
  sbl_monster* find(sbl_entity entity) const { return entity - 1 < size() ? &(*this)[entity - 1] : nullptr; }

  /// No exception can pass through compiled code, so an extern does its work in here. After one, no more work is done,
  /// and `rethrow`, which `tick` calls, passes it on.
  template <typename Work>
  std::invoke_result_t<Work> shielded(const Work& work) noexcept {
    try {
      if (!failure_) return work();
    } catch (...) {
      failure_ = std::current_exception();
    }
    return std::invoke_result_t<Work>();
  }
  void rethrow();

  /// The externs `print` and `send`. The runtime also has them as sbl_print and sbl_send.
  static void print(void* host, sbl_monster* self, const sbl_value* values, std::uint32_t count) noexcept;
  static void send(void* host, sbl_monster* self, sbl_entity target, const sbl_event* event,
                   const void* arguments) noexcept;

  /// Writes the message to standard error.
  static void log_lost_event(const LostEvent& lost);

  OnPrint on_print;
  std::function<void(const LostEvent&)> on_lost_event = log_lost_event;
  /// For externs of the game's own.
  void* user = nullptr;

 protected:
  virtual void welcome(std::uint32_t /*id*/) {}
  virtual void begin_tick() {}
  /// Queues one event for each of the targets, in their order. If a monster is the sender, this may end in a storm.
  void post_from(sbl_entity sender, std::span<const sbl_entity> targets, const sbl_event& event, const void* arguments);

 private:
  struct Member {
    const sbl_type* type;
    sbl_monster* monster;
    /// How many of the queue's messages it sent.
    std::uint32_t messages = 0;
  };
  struct Group {
    const sbl_type* type;
    std::uint32_t count;
    std::vector<std::byte> bytes;
  };
  struct Message {
    sbl_entity sender;
    std::uint32_t target_count;
    const sbl_event* event;
  };
  struct Queue {
    std::vector<Message> messages;
    /// For each message in turn, its targets and then its arguments.
    std::vector<std::uint32_t> words;
    /// How many of the messages are beyond their senders' own shares.
    std::size_t pooled = 0;
  };

  /// Takes room in the queue for a monster's message of that many words. False in a storm.
  bool make_room(Member& sender, std::size_t words);
  void deliver_queue();
  void deliver_from(sbl_entity sender, sbl_entity target, const sbl_event& event, const void* arguments);
  void lose(LostEvent::Reason reason, sbl_entity sender, sbl_entity target, const sbl_event& event,
            const std::string& why);

  std::uint32_t seed_;
  std::uint32_t ticks_ = 0;
  std::vector<Group> groups_;
  std::vector<Member> members_;
  Queue queue_;
  std::exception_ptr failure_;
};

}  // namespace gfc::runtime::sbl
