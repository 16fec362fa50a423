#include "debugger/script_scenario.h"

#include <utility>

#include <gfc/detail/performance.h>

#include "ir/abi/c_names.h"
#include "languages/sba/check/contents.h"
#include "languages/sba/emit/lower.h"

namespace gfc::debugger {
namespace {

using runtime::sba::Performance;
using runtime::sba::Role;

class ScriptSession final : public engine::Session {
 public:
  ScriptSession(ir::Module module, std::uint32_t seed, Setup setup)
      : Session(std::move(setup)), own_code_(prepare(std::move(module), &sba::macro_action_library(), this->setup())) {
    Code& own = *own_code_;
    use(own);
    own.externs = engine::stage_externs();
    own.externs[ir::extern_name(own.flat, ir::note_extern)] = engine::address_of(note);
    own.executable = engine::load(own.flat, own.externs, this->setup().engine);
    std::vector<runtime::sba::Puppet> puppets;
    puppets.reserve(own.flat.monsters.size());
    for (const ir::Monster& script : own.flat.monsters)
      puppets.emplace_back(own.executable->type_of(script), nullptr, static_cast<Role>(puppets.size()), seed);
    performance_.emplace(std::move(puppets), Performance::Unplayed());
  }

  std::uint32_t tick() const override { return tick_; }

  std::vector<Monster> monsters() const override {
    std::vector<Monster> all;
    for (const runtime::sba::Puppet* puppet : performance_->puppets())
      all.push_back({const_cast<sbl_monster*>(&puppet->monster()), &puppet->script(), puppet->monster().entity});
    return all;
  }

  std::optional<Monster> find(sbl_entity entity) const override {
    const std::vector<Monster> all = monsters();
    return entity - 1 < all.size() ? std::optional(all[entity - 1]) : std::nullopt;
  }

  std::string name_of(const sbl_monster& monster) const override { return code().flat.monsters[monster.id].name; }

 private:
  bool run_tick() override {
    playing = this;
    tick_ == 0 ? performance_->play_tick() : performance_->play_next_tick();
    playing = nullptr;
    if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
    ++tick_;
    return !performance_->has_ended();
  }

  void save(Snapshot& snapshot) const override { snapshot.own = performance_->save(); }

  void load(const Snapshot& snapshot) override {
    performance_->load(snapshot.own);
    tick_ = snapshot.tick;
  }

  std::string offence_of(const Monster& /*monster*/) const override { return ""; }

  /// No exception can pass through compiled code.
  static void note(void* /*host*/, sbl_monster* self, std::uint32_t index, const sbl_value* values,
                   std::uint32_t count) noexcept {
    try {
      if (!playing->thrown_) playing->hear_note(playing->code(), *self, index, {values, count});
    } catch (...) {
      playing->thrown_ = std::current_exception();
    }
  }

  /// The host of a script is the performance, which does not know its session.
  static inline thread_local ScriptSession* playing = nullptr;

  std::unique_ptr<Code> own_code_;
  std::optional<Performance> performance_;
  std::uint32_t tick_ = 0;
  std::exception_ptr thrown_;
};

}  // namespace

engine::Scenario scenario_of_scripts(const sba::Script& actor, const sba::Script* patient, std::uint32_t seed) {
  std::vector<sba::NamedScript> scripts{{&actor, std::string(sba::name_of(sba::Role::actor))}};
  if (patient != nullptr) scripts.push_back({patient, std::string(sba::name_of(sba::Role::patient))});
  const auto start = [scripts, seed](engine::Session::Setup setup) {
    ir::Module module = sba::lower_uncut(scripts);
    if (setup.instrument) module = setup.instrument(std::move(module));
    return std::make_unique<ScriptSession>(std::move(module), seed, std::move(setup));
  };
  return {.start = start, .programs = {&sba::macro_action_library()}};
}

}  // namespace gfc::debugger
