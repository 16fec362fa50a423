#pragma once

#include <gfc/detail/puppet.h>

namespace gfc::runtime::sba {

/// One or two puppets on one clock. It is the host of their scripts, and records what they do.
class Performance {
 public:
  struct Unplayed {};

  /// Plays tick 0. The actor comes first. A patient that only idles counts as ended.
  explicit Performance(std::vector<Puppet> puppets, bool patient_only_idles = false);
  /// Leaves tick 0 for `play_tick`.
  Performance(std::vector<Puppet> puppets, Unplayed /*unplayed*/);

  std::uint32_t now() const { return record_.duration; }
  bool has_ended() const;
  void play_tick();
  void play_next_tick();

  /// For a debugger: all that decides what the puppets do next. Only the performance that gave the bytes can load them,
  /// and it then forgets what it has recorded.
  std::string save() const;
  void load(std::string_view saved);

  std::vector<const Puppet*> puppets() const;
  const Puppet& puppet(Role role) const { return players_[static_cast<std::size_t>(role)].puppet; }
  /// By time, with the actor first, and named as the scripts name them.
  const std::vector<Sound>& sounds() const { return record_.sounds; }
  Timeline timeline() const;

  /// The scripts' externs. Those that record a text first ask whether there is room for it. There is for any script
  /// that gfc can compile, and other bytecode is stopped once it has filled that.
  bool has_room_for(const char* text, sbl_monster& self);
  void begin(const sbl_monster& self, const char* name, std::int32_t line);
  void feel(const sbl_monster& self, const char* emotion);
  void sound(const sbl_monster& self, std::string file);
  void arrive(const sbl_monster& self);
  bool has_met(const sbl_monster& self);

 private:
  struct Player {
    Puppet puppet;
    bool only_idles = false;
    /// Its entry in the record, while one is under way.
    std::optional<std::size_t> action;
    /// How many IdleSyncs it has reached.
    std::uint32_t arrivals = 0;
    bool is_waiting = false;

    bool has_ended() const { return only_idles || puppet.has_ended(); }
  };

  static void for_each_saved_part(auto& performance, const auto& visit);
  bool is_released(const Player& player) const;
  void end_action(Player& player);

  std::vector<Player> players_;
  Timeline record_;
  std::size_t bytes_recorded_ = 0;
};

}  // namespace gfc::runtime::sba
