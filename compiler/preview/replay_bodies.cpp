#include "preview/replay_bodies.h"

#include <gfc/sbl_values.h>

namespace gfc::preview {
namespace {

using engine::Session;
using runtime::sbl::Arena;

constexpr std::uint32_t largest_value_shown = 256;

}  // namespace

bool History::add(std::uint32_t tick, Json value) {
  if (!changes_.empty() && changes_.back()[1] == value) return false;
  changes_.push_back(Json::array({tick, std::move(value)}));
  return true;
}

void ReplayBodies::sample(const Session& session, std::uint32_t tick) {
  now_ = tick;
  deeds_of_tick_.clear();
  const std::vector<Session::Monster> monsters = session.monsters();
  samples_ += std::max<std::size_t>(monsters.size(), 1);
  for (const Session::Monster& monster : monsters) sample_monster(bodies_[body_of(session, monster)], session, monster);
  std::erase_if(indices_by_id_, [&](const auto& entry) {
    Body& body = bodies_[entry.second];
    if (body.last_seen == now_) return false;
    note(body.kind, nullptr);
    body.type = nullptr;
    return true;
  });
  player_entity_ = session.arena() != nullptr ? session.arena()->player() : 0;
  if (player_entity_ != 0) sample_place(player_, *session.arena(), player_entity_);
}

std::size_t ReplayBodies::body_of(const Session& session, const Session::Monster& monster) {
  const std::uint32_t id = monster.base->id;
  const auto known = indices_by_id_.find(id);
  if (known != indices_by_id_.end() && bodies_[known->second].type == monster.type) return known->second;

  const auto [named, is_new] = indices_by_name_.try_emplace(session.name_of(*monster.base), bodies_.size());
  const std::size_t index = named->second;
  if (is_new) bodies_.push_back({named->first, id});
  // The game has given the id to a monster of another kind.
  if (known != indices_by_id_.end() && known->second != index) note(bodies_[known->second].kind, nullptr);
  take_on(bodies_[index], *monster.type, *session.code().compiled);
  indices_by_entity_[monster.entity] = index;
  return indices_by_id_[id] = index;
}

void ReplayBodies::take_on(Body& body, const sbl_type& type, const sbl::Compiled& program) {
  body.type = &type;
  note(body.kind, diagrams_.index_of(program, type.name));
  std::map<std::string, std::size_t> unclaimed;
  for (const auto& [name, history] : body.variables) unclaimed.emplace(name, unclaimed.size());
  body.slots.clear();
  for (const sbl_variable& variable : std::span(type.variables, type.variable_count)) {
    const auto old = unclaimed.extract(variable.name);
    body.slots.push_back(old ? old.mapped() : body.variables.size());
    if (!old) body.variables.emplace_back(variable.name, History());
  }
  for (const auto& [name, slot] : unclaimed) note(body.variables[slot].second, nullptr);
}

void ReplayBodies::sample_monster(Body& body, const Session& session, const Session::Monster& monster) {
  body.last_seen = now_;
  note(body.state, monster.base->state);
  note(body.status, engine::status_of(*monster.base));
  for (std::size_t i = 0; i < body.slots.size(); ++i) {
    const sbl_value value = runtime::sbl::value_of(monster.type->variables[i], *monster.base);
    note(body.variables[body.slots[i]].second, value.type->size > largest_value_shown ? "…" : session.shown(value));
  }
  if (session.arena() != nullptr) sample_place(body, *session.arena(), monster.entity);
}

void ReplayBodies::sample_place(Body& body, const Arena& arena, sbl_entity entity) {
  const sbl_vec spot = arena.position_of(entity);
  note(body.spot, {rounded(spot.x, 2), rounded(spot.y, 2)});
  note(body.health, arena.health_of(entity));
}

void ReplayBodies::witness(std::uint32_t tick, const Arena::Deed& deed) {
  if (!has_overflowed() && deeds_of_tick_.emplace(deed.kind, deed.who, deed.target, deed.has_reached).second)
    deeds_.emplace_back(tick, deed);
}

Json ReplayBodies::deeds() const {
  constexpr std::array kinds{"look", "shot", "blow", "noise"};
  const auto index_of = [&](sbl_entity entity) {
    if (entity != 0 && entity == player_entity_) return Json(bodies_.size());
    const auto found = indices_by_entity_.find(entity);
    return found != indices_by_entity_.end() ? Json(found->second) : Json();
  };
  Json all = Json::array();
  for (const auto& [tick, deed] : deeds_) {
    const Json who = index_of(deed.who);
    if (who.is_null()) continue;
    all.push_back({tick, kinds.at(static_cast<std::size_t>(deed.kind)), who,
                   deed.kind == Arena::Deed::Kind::noise ? rounded(deed.range, 2) : index_of(deed.target),
                   deed.has_reached});
  }
  return all;
}

Json ReplayBodies::take() {
  if (player_entity_ != 0) bodies_.push_back(std::move(player_));
  Json all = Json::array();
  for (Body& body : bodies_) {
    Json variables = Json::array();
    for (auto& [name, history] : body.variables) variables.push_back({{"name", name}, {"value", history.take()}});
    all.push_back({{"name", body.name},
                   {"id", or_null(body.id)},
                   {"monster", body.kind.take()},
                   {"spot", body.spot.take()},
                   {"health", body.health.take()},
                   {"state", body.state.take()},
                   {"status", body.status.take()},
                   {"variables", std::move(variables)}});
  }
  return all;
}

}  // namespace gfc::preview
