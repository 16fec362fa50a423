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

  explicit World(std::uint32_t seed) : seed_(seed) {}
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  virtual ~World() = default;

  /// Adds monsters with the next ids. They never move, and their type must outlive the world. One that is added during
  /// a tick first runs in the next.
  void spawn(const sbl_type& type, std::uint32_t count = 1);
  /// Runs every monster, and then delivers the events that were posted before the last had run.
  void tick();

  /// An event is dropped if its target is no monster, or has no event of that name and those types.
  void post(sbl_entity target, const sbl_event& event, const void* arguments);
  /// At once, so never from inside the target's own tick.
  void deliver(sbl_entity target, const sbl_event& event, const void* arguments);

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

  OnPrint on_print;
  /// For externs of the game's own.
  void* user = nullptr;

 protected:
  virtual void welcome(std::uint32_t /*id*/) {}
  virtual void begin_tick() {}

 private:
  struct Member {
    const sbl_type* type;
    sbl_monster* monster;
  };
  struct Group {
    const sbl_type* type;
    std::uint32_t count;
    std::vector<std::byte> bytes;
  };
  struct Message {
    sbl_entity target;
    const sbl_event* event;
    std::vector<std::byte> arguments;
  };

  std::uint32_t seed_;
  std::uint32_t ticks_ = 0;
  std::vector<Group> groups_;
  std::vector<Member> members_;
  std::vector<Message> posted_;
  std::exception_ptr failure_;
};

}  // namespace gfc::runtime::sbl
