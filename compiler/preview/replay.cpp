#include "preview/replay.h"

#include <gfc/sbl_values.h>

#include "engine/world_session.h"
#include "ir/trace.h"

namespace gfc::preview {
namespace {

namespace values = runtime::sbl;
using Deed = values::Arena::Deed;

/// Monsters times ticks.
constexpr std::uint64_t most_samples = 1'000'000;
/// Of places, states and variables together. Each takes some 500 bytes until the page is written.
constexpr std::uint64_t most_changes = 1'500'000;
constexpr std::size_t most_log_entries = 20'000;
constexpr std::uint32_t largest_value_shown = 256;

/// A value through time, as the ticks at which it changed.
class History {
 public:
  /// Whether it is a change.
  bool add(std::uint32_t tick, Json value) {
    if (!changes_.empty() && changes_.back()[1] == value) return false;
    changes_.push_back(Json::array({tick, std::move(value)}));
    return true;
  }
  Json take() { return std::move(changes_); }

 private:
  Json changes_ = Json::array();
};

/// The histories of a monster that is spawned in a later tick begin there.
struct Life {
  History spot, health, state, status;
  std::vector<History> variables;
  bool has_trapped = false;
};

Json walls_of(const values::Grid& grid) {
  Json rows = Json::array();
  for (values::Cell cell; cell.y < grid.height(); ++cell.y) {
    std::string row;
    for (cell.x = 0; cell.x < grid.width(); ++cell.x) row += grid.is_wall(cell) ? '#' : '.';
    rows.push_back(std::move(row));
  }
  return rows;
}

/// Tick n is the world as that tick leaves it, counting from 0 as `gfc run` does. The player is the last body.
class Recorder {
 public:
  Recorder(const sbl::Compiled& compiled, engine::Cast& cast, std::uint32_t seed, Page& page)
      : module_(compiled.whole),
        page_(page),
        session_(ir::traced(ir::select(compiled.whole, cast.monsters), ir::Detail::states), {seed, std::move(cast.map)},
                 {engine::Engine::interpreter, {}, std::bind_front(&Recorder::hear, this)}) {
    if (session_.arena() != nullptr) session_.arena()->on_deed = std::bind_front(&Recorder::witness, this);
  }

  const engine::Session& session() const { return session_; }

  Json record(const engine::Cast& cast, std::uint32_t ticks) {
    kinds_ = cast.monsters;
    engine::enter(cast, session_);
    const values::Arena* arena = session_.arena();
    if (arena != nullptr && arena->player() != 0) player_.emplace();
    for (; now_ < std::max(ticks, 1U) && changes_ <= most_changes && samples_ <= most_samples; ++now_) {
      deeds_of_tick_.clear();
      if (now_ < ticks) session_.world().tick();
      sample();
    }
    if (now_ < ticks) {
      page_.note(
          formatted("The replay stops after {}, at its limit of {}.", counted(now_, "tick"),
                    changes_ > most_changes ? counted(most_changes, "change") : counted(most_samples, "monster-tick")));
    }
    if (log_.size() == most_log_entries)
      page_.note(formatted("The log stops after its first {} entries.", most_log_entries));
    // An object copies its members as it grows, so the long ones go in afterwards.
    Json replay{{"lastTick", now_ - 1},
                {"walls", arena != nullptr ? walls_of(arena->grid()) : Json()},
                {"bodies", nullptr},
                {"deeds", nullptr},
                {"log", std::move(log_)}};
    replay["bodies"] = bodies();
    replay["deeds"] = deeds();
    return replay;
  }

 private:
  std::size_t body_of(sbl_entity entity) const { return std::min<std::size_t>(entity - 1, lives_.size()); }
  /// Its index among the whole module's monsters.
  std::size_t monster_of(std::uint32_t id) const { return kinds_[session_.kind_of(*session_.find(id + 1))]; }

  void log(std::uint32_t id, std::string text, Span span) {
    if (log_.size() == most_log_entries) return;
    log_.push_back({{"tick", now_}, {"body", id}, {"text", std::move(text)}, {"place", page_.place(span)}});
  }

  void hear(const engine::TraceEntry& entry) {
    if (entry.kind != engine::TraceEntry::Kind::print) return log(entry.id, entry.text, entry.span);
    // A print does not say where it is, so its state stands for it.
    const ir::State& state = module_.monsters[monster_of(entry.id)].states[session_.world()[entry.id].state];
    log(entry.id, formatted("prints “{}”", entry.text), module_.functions[state.body].span);
  }

  void witness(const Deed& deed) {
    if (deeds_.size() < most_samples &&
        deeds_of_tick_.emplace(deed.kind, deed.who, deed.target, deed.has_reached).second)
      deeds_.emplace_back(now_, deed);
  }

  /// The player's place among the bodies is known only once the last monster has been spawned.
  Json deeds() const {
    constexpr std::array kinds{"look", "shot", "blow", "noise"};
    Json all = Json::array();
    for (const auto& [tick, deed] : deeds_) {
      const bool is_noise = deed.kind == Deed::Kind::noise;
      all.push_back({tick, kinds.at(static_cast<std::size_t>(deed.kind)), body_of(deed.who),
                     is_noise ? rounded(deed.range, 2) : Json(body_of(deed.target)), deed.has_reached});
    }
    return all;
  }

  void record_in(History& history, Json value) { changes_ += history.add(now_, std::move(value)) ? 1 : 0; }

  void sample() {
    lives_.resize(session_.world().size());
    samples_ += lives_.size();
    for (std::uint32_t id = 0; id < lives_.size(); ++id) {
      sample_monster(id);
      if (session_.arena() != nullptr) sample_body(lives_[id], session_.world()[id].entity);
    }
    if (player_) sample_body(*player_, session_.arena()->player());
  }

  void sample_body(Life& life, sbl_entity entity) {
    const sbl_vec spot = session_.arena()->position_of(entity);
    record_in(life.spot, {rounded(spot.x, 2), rounded(spot.y, 2)});
    record_in(life.health, session_.arena()->health_of(entity));
  }

  void sample_monster(std::uint32_t id) {
    const sbl_type& type = session_.world().type_of(id);
    const sbl_monster& monster = session_.world()[id];
    Life& life = lives_[id];
    record_in(life.state, monster.state);
    record_in(life.status, engine::status_of(monster));
    if (monster.status == SBL_TRAPPED && !std::exchange(life.has_trapped, true)) {
      const auto [span, reason] = session_.trap_of(*session_.find(id + 1));
      log(id, "traps: " + reason, span);
    }
    life.variables.resize(type.variable_count);
    for (std::uint32_t i = 0; i < type.variable_count; ++i) {
      const sbl_value value = values::value_of(type.variables[i], monster);
      record_in(life.variables[i], value.type->size > largest_value_shown ? "…" : session_.shown(value));
    }
  }

  Json bodies() {
    Json bodies = Json::array();
    for (std::uint32_t id = 0; id < lives_.size() + (player_ ? 1 : 0); ++id) {
      const bool is_player = id == lives_.size();
      Life& life = is_player ? *player_ : lives_[id];
      Json variables = Json::array();
      for (std::size_t i = 0; i < life.variables.size(); ++i)
        variables.push_back(
            {{"name", session_.world().type_of(id).variables[i].name}, {"value", life.variables[i].take()}});
      bodies.push_back({{"name", is_player ? "Player" : session_.name_of(session_.world()[id])},
                        {"monster", is_player ? Json() : Json(monster_of(id))},
                        {"spot", life.spot.take()},
                        {"health", life.health.take()},
                        {"state", life.state.take()},
                        {"status", life.status.take()},
                        {"variables", std::move(variables)}});
    }
    return bodies;
  }

  const ir::Module& module_;
  Page& page_;
  std::uint32_t now_ = 0;
  std::uint64_t changes_ = 0, samples_ = 0;
  /// By the session's kind, indices of the whole module's monsters.
  std::vector<std::size_t> kinds_;
  /// By id.
  std::vector<Life> lives_;
  std::optional<Life> player_;
  std::set<std::tuple<Deed::Kind, sbl_entity, sbl_entity, bool>> deeds_of_tick_;
  std::vector<std::pair<std::uint32_t, Deed>> deeds_;
  Json log_ = Json::array();
  engine::WorldSession session_;
};

}  // namespace

Json record_replay(const sbl::Compiled& compiled, engine::Cast cast, std::uint32_t ticks, std::uint32_t seed,
                   Page& page) {
  std::uint64_t count = 0, variables = 0;
  for (const engine::Cast::Entrance& entrance : cast.entrances) {
    count += entrance.count;
    variables +=
        entrance.count * compiled.whole.variables_of(compiled.whole.monsters[cast.monsters[entrance.kind]]).size();
  }
  if (std::max<std::uint64_t>(count, 1) * std::max(ticks, 1U) > most_samples) {
    throw Failure(formatted("{} for {} is more than a replay's limit of {} monster-ticks; give fewer --ticks",
                            counted(count, "monster"), counted(ticks, "tick"), most_samples));
  }
  if (variables > most_changes) {
    throw Failure(formatted("{} have {} variables in all, which is more than a replay's limit of {}",
                            counted(count, "monster"), variables, most_changes));
  }
  Recorder recorder(compiled, cast, seed, page);
  std::vector<std::string> missing;
  for (const Diagnostic& undefined : recorder.session().undefined_externs())
    missing.push_back(formatted("`{}`", excerpt(undefined.span.text())));
  if (!missing.empty()) {
    page.note(formatted("There is no replay of `{}`, because only a game can give it {}.",
                        compiled.monsters()[cast.monsters.front()].name, listed_at_most(missing, 4)));
    return nullptr;
  }
  Json replay = recorder.record(cast, ticks);
  page.report(recorder.session().traps());
  return replay;
}

}  // namespace gfc::preview
