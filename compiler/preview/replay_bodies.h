#pragma once

#include "engine/session.h"
#include "preview/diagrams.h"
#include "preview/replay_room.h"

namespace gfc::preview {

/// A value through time, as the ticks at which it changed.
class History {
 public:
  /// Whether it is a change.
  bool add(std::uint32_t tick, Json value);
  Json take() { return std::move(changes_); }

 private:
  Json changes_ = Json::array();
};

/// What the monsters of a replay and its player are, and do in the arena, tick by tick. A body is known by its name, so
/// a monster keeps its body through a hot reload. The player is the last body.
class ReplayBodies {
 public:
  ReplayBodies(Diagrams& diagrams, ReplayRoom room) : diagrams_(diagrams), room_(room) {}

  /// Notes the world as this tick has left it.
  void sample(const engine::Session& session, std::uint32_t tick);
  void witness(std::uint32_t tick, const runtime::sbl::Arena::Deed& deed);

  /// A replay should end with the tick that fills it.
  bool is_full() const {
    return samples_ >= room_.samples || changes_ >= room_.changes || deeds_.size() >= room_.samples;
  }
  /// Whether deeds have been dropped, because a single tick went far beyond that.
  bool has_overflowed() const { return deeds_.size() >= 2 * largest_room.samples; }
  Json deeds() const;
  Json take();

 private:
  struct Body {
    std::string name;
    /// Absent for the player.
    std::optional<std::uint32_t> id;
    History kind, spot, health, state, status;
    std::vector<std::pair<std::string, History>> variables;
    /// Null once the monster has gone.
    const sbl_type* type = nullptr;
    /// For each of the type's variables, an index of `variables`.
    std::vector<std::size_t> slots;
    std::uint32_t last_seen = 0;
  };

  std::size_t body_of(const engine::Session& session, const engine::Session::Monster& monster);
  void take_on(Body& body, const sbl_type& type, const sbl::Compiled& program);
  void sample_monster(Body& body, const engine::Session& session, const engine::Session::Monster& monster);
  void sample_place(Body& body, const runtime::sbl::Arena& arena, sbl_entity entity);
  void note(History& history, Json value) { changes_ += history.add(now_, std::move(value)) ? 1 : 0; }

  Diagrams& diagrams_;
  ReplayRoom room_;
  std::uint32_t now_ = 0;
  std::uint64_t samples_ = 0, changes_ = 0;
  std::vector<Body> bodies_;
  std::map<std::string, std::size_t> indices_by_name_;
  /// Of the bodies that were there in the last tick.
  std::map<std::uint32_t, std::size_t> indices_by_id_;
  Body player_{"Player"};
  /// 0 without a player.
  sbl_entity player_entity_ = 0;
  std::map<sbl_entity, std::size_t> indices_by_entity_;
  std::set<std::tuple<runtime::sbl::Arena::Deed::Kind, sbl_entity, sbl_entity, bool>> deeds_of_tick_;
  std::vector<std::pair<std::uint32_t, runtime::sbl::Arena::Deed>> deeds_;
};

}  // namespace gfc::preview
