#pragma once

#include <random>
#include <set>

#include "reference/value.h"

namespace gfc::test::reference {

/// A monster, as its host sees it.
class Player {
 public:
  struct Portrait {
    std::string state;
    sbl_status status;
    /// The reason, once it has trapped.
    std::string trap;
    NamedValues variables;
  };

  Player() = default;
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  virtual ~Player() = default;

  virtual void tick() = 0;
  virtual void deliver(std::string_view event, const Values& arguments) = 0;
  virtual void stop() = 0;
  virtual void set(std::string_view variable, const Value& value) = 0;
  virtual Portrait portrait() const = 0;
};

/// The host of a program of the discrete dialect. It plays a seeded life to some monsters, and logs all that they do.
/// Monsters are known by their ids.
class Stage {
 public:
  /// Makes a monster of some kind, with the parameters that it is given.
  using Maker = std::function<std::unique_ptr<Player>(Stage& stage, std::string_view kind, std::uint32_t id,
                                                      const NamedValues& parameters)>;

  Stage(std::uint32_t seed, Maker maker) : random_(seed), maker_(std::move(maker)) {}

  /// Starts with a few monsters of this kind, and removes them all at the end.
  void play(std::string_view kind);
  const std::vector<std::string>& log() const { return log_; }
  /// A line for each `defer` that has not run exactly once, and each hook of an extern action that came out of turn.
  /// They follow from the monsters' calls alone.
  const std::vector<std::string>& faults() const { return faults_; }

  /// For an extern function, `target` or `print`.
  Value call(std::uint32_t id, std::string_view name, const Values& arguments);
  /// For an extern action. It writes a result whether or not it succeeds.
  sbl_status poll(std::uint32_t id, std::string_view name, sbl_call& call, const Values& arguments, Value& result);
  void hear(std::uint32_t id, ir::Hook hook, const sbl_call& call);
  void send(std::uint32_t id, sbl_entity target, std::string_view event, const Values& arguments);
  /// Gives 0 if it refuses.
  sbl_entity spawn(std::uint32_t id, std::string_view kind, const NamedValues& parameters);
  /// Null if it is no monster, or has been removed.
  Player* find(sbl_entity who) const;

 private:
  struct Message {
    sbl_entity target;
    std::string event;
    Values arguments;
  };
  struct OpenCall {
    bool is_cancellable, is_suspendable;
    bool is_suspended = false;
  };

  std::int32_t below(std::uint32_t bound) { return static_cast<std::int32_t>(random_() % bound); }
  void note(std::uint32_t id, const std::string& what);
  void require(bool holds, const std::string& fault);
  Value answer(std::string_view name, const Values& arguments);
  void meddle(std::uint32_t id);
  void deliver(const Message& message);
  void remove(std::uint32_t id);
  void portray(std::uint32_t id);

  std::mt19937 random_;
  Maker maker_;
  std::uint32_t tick_ = 0;
  std::vector<std::unique_ptr<Player>> players_;
  std::set<std::uint32_t> removed_;
  std::vector<Message> messages_;
  /// Calls and debts are numbered together.
  std::int32_t last_number_ = 0;
  std::map<std::uint32_t, OpenCall> open_calls_;
  std::set<std::int32_t> debts_;
  std::vector<std::string> log_, faults_;
};

}  // namespace gfc::test::reference
