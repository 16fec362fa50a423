#include <algorithm>

#include <gfc/sbl_values.h>
#include <gfc/timeline.h>

namespace gfc::runtime::sba {
namespace {

class Performance {
 public:
  Performance(const sbl_type& actor, const sbl_type* patient, std::uint32_t seed) {
    for (const sbl_type* script : {&actor, patient}) {
      if (script == nullptr) continue;
      Puppet puppet{script, std::vector<sbl_monster>(script->size / sizeof(sbl_monster) + 1)};
      script->init(puppet.memory.data(), static_cast<std::uint32_t>(puppets_.size()), seed);
      puppets_.push_back(std::move(puppet));
    }
  }

  Timeline run() {
    for (play_tick(); !std::ranges::all_of(puppets_, &Puppet::has_ended) && now() < longest_timeline; play_tick()) {
      ++timeline_.duration;
    }
    std::ranges::stable_sort(timeline_.actions, {},
                             [](const Action& action) { return std::pair(action.start, action.who); });
    std::ranges::stable_sort(timeline_.sounds, {}, [](const Sound& sound) { return std::pair(sound.time, sound.who); });
    for (const Puppet& puppet : puppets_) timeline_.poses.push_back(puppet.pose());
    return std::move(timeline_);
  }

  void begin(const sbl_monster& self, const char* name, std::int32_t line) {
    Puppet& puppet = puppets_[self.id];
    end_action(puppet);
    puppet.action = timeline_.actions.size();
    timeline_.actions.push_back({static_cast<Role>(self.id), name, static_cast<std::uint32_t>(line), now()});
  }

  void feel(const sbl_monster& self, const char* emotion) {
    timeline_.actions[*puppets_[self.id].action].emotion = emotion;
  }

  void sound(const sbl_monster& self, std::string file) {
    timeline_.sounds.push_back({static_cast<Role>(self.id), now(), std::move(file)});
  }

  void arrive(const sbl_monster& self) { ++puppets_[self.id].arrivals; }

  bool has_met(const sbl_monster& self) {
    Puppet& puppet = puppets_[self.id];
    puppet.is_waiting = !is_released(puppet);
    return !puppet.is_waiting;
  }

 private:
  struct Puppet {
    const sbl_type* script;
    /// The whole monster, of which the first element is the start.
    std::vector<sbl_monster> memory;
    /// Its entry in the timeline, while one is under way.
    std::optional<std::size_t> action;
    /// How many IdleSyncs it has reached.
    std::uint32_t arrivals = 0;
    bool is_waiting = false;

    bool has_ended() const { return memory.front().status != SBL_RUNNING; }

    template <typename Scalar>
    Scalar read(std::string_view variable) const {
      return sbl::read<Scalar>(sbl::find_variable(*script, memory.front(), variable).value());
    }

    Pose pose() const {
      return {read<float>("x"), read<float>("y"), read<bool>("faces_right"), read<std::int32_t>("depth"),
              read<float>("angle")};
    }
  };

  std::uint32_t now() const { return timeline_.duration; }

  bool is_released(const Puppet& puppet) const {
    return std::ranges::all_of(
        puppets_, [&](const Puppet& other) { return other.arrivals >= puppet.arrivals || other.has_ended(); });
  }

  void end_action(Puppet& puppet) {
    if (puppet.action) timeline_.actions[*puppet.action].end = now();
    puppet.action.reset();
  }

  void step(Puppet& puppet) {
    puppet.script->tick(puppet.memory.data(), this);
    if (puppet.has_ended()) end_action(puppet);
  }

  /// A script that a meeting releases after its turn gets another, so that both go on in the same tick.
  void play_tick() {
    for (Puppet& puppet : puppets_) step(puppet);
    const auto can_go_on = [this](const Puppet& puppet) { return puppet.is_waiting && is_released(puppet); };
    for (auto next = std::ranges::find_if(puppets_, can_go_on); next != puppets_.end();
         next = std::ranges::find_if(puppets_, can_go_on)) {
      next->is_waiting = false;
      step(*next);
    }
  }

  std::vector<Puppet> puppets_;
  Timeline timeline_;
};

Performance& performance(void* host) { return *static_cast<Performance*>(host); }

}  // namespace

Timeline perform(const sbl_type& actor, const sbl_type* patient, std::uint32_t seed) {
  return Performance(actor, patient, seed).run();
}

}  // namespace gfc::runtime::sba

using gfc::runtime::sba::performance;

void sba_begin(void* host, sbl_monster* self, const char* action, std::int32_t line) {
  performance(host).begin(*self, action, line);
}

void sba_feel(void* host, sbl_monster* self, const char* emotion) { performance(host).feel(*self, emotion); }

void sba_sound(void* host, sbl_monster* self, const char* name, std::int32_t variant) {
  performance(host).sound(*self, variant < 0 ? name : name + std::to_string(variant) + ".wav");
}

void sba_arrive(void* host, sbl_monster* self) { performance(host).arrive(*self); }

bool sba_has_met(void* host, sbl_monster* self) { return performance(host).has_met(*self); }
