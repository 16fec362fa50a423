#include "agree/worlds.h"

#include <algorithm>
#include <array>
#include <dlfcn.h>
#include <functional>
#include <random>

#include <gfc/detail/crowd_code.h>
#include <gfc/monsters.h>

#include "agree/small_monsters.h"
#include "support/format.h"
#include "support/scratch.h"

namespace gfc::test {
namespace {

using runtime::sbl::CrowdCode;

/// Where a game keeps its monsters.
class Keeper {
 public:
  Keeper() = default;
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  virtual ~Keeper() = default;

  virtual void spawn(const sbl_type& type) = 0;
  virtual void remove(sbl_entity entity) = 0;
  virtual void* bytes_of(sbl_entity entity) = 0;
  virtual void nudge(sbl_entity entity, std::int32_t amount) = 0;
  virtual void tick() = 0;

  /// What the extern does. The objects call it through `hook`.
  std::function<void(sbl_entity self)> meddle;
  struct Hook {
    void (*call)(Keeper* keeper, sbl_monster* self);
    Keeper* keeper;
  } hook{[](Keeper* keeper, sbl_monster* self) { keeper->meddle(self->entity); }, this};
  std::vector<sbl_entity> reported_traps;
};

class PlainKeeper final : public Keeper {
 public:
  void spawn(const sbl_type& type) override {
    const auto id = static_cast<std::uint32_t>(monsters_.size());
    type.init(monsters_.emplace_back(Plain{&type, std::vector<std::uint32_t>(type.size / 4)}).words.data(), id, 0);
  }
  void remove(sbl_entity entity) override { monsters_[entity - 1].words = {}; }
  void* bytes_of(sbl_entity entity) override { return monsters_[entity - 1].words.data(); }
  void nudge(sbl_entity entity, std::int32_t amount) override { nudges_.emplace_back(entity, amount); }

  void tick() override {
    const std::size_t count = monsters_.size();
    for (std::size_t id = 0; id < count; ++id) {
      if (!monsters_[id].words.empty()) monsters_[id].type->tick(monsters_[id].words.data(), &hook);
    }
    for (std::size_t id = 0; id < count; ++id) {
      Plain& monster = monsters_[id];
      const bool is_trapped =
          !monster.words.empty() && reinterpret_cast<sbl_monster*>(monster.words.data())->status == SBL_TRAPPED;
      if (is_trapped && !std::exchange(monster.is_reported, true))
        reported_traps.push_back(static_cast<sbl_entity>(id + 1));
    }
    for (const auto& [entity, amount] : std::exchange(nudges_, {})) {
      Plain& monster = monsters_[entity - 1];
      if (!monster.words.empty()) monster.type->deliver(monster.words.data(), &hook, 0, &amount);
    }
  }

 private:
  struct Plain {
    const sbl_type* type;
    std::vector<std::uint32_t> words;
    bool is_reported = false;
  };

  std::vector<Plain> monsters_;
  std::vector<std::pair<sbl_entity, std::int32_t>> nudges_;
};

class WorldKeeper final : public Keeper {
 public:
  explicit WorldKeeper(const sbl_program& program) : world_(sbl_world_create(&program, 0, &hook), sbl_world_destroy) {
    sbl_world_listen(world_.get(), [](void* host, const sbl_world_report* report) {
      if (report->news == SBL_WORLD_TRAP) static_cast<Hook*>(host)->keeper->reported_traps.push_back(report->monster);
    });
  }

  void spawn(const sbl_type& type) override { sbl_world_spawn(world_.get(), type.name, nullptr, 0); }
  void remove(sbl_entity entity) override { sbl_world_remove(world_.get(), entity); }
  void* bytes_of(sbl_entity entity) override { return sbl_world_edit(world_.get(), entity); }
  void nudge(sbl_entity entity, std::int32_t amount) override {
    const sbl_setting argument = sbl_setting_int("n", amount);
    sbl_world_post(world_.get(), entity, "nudge", &argument, 1);
  }

  void tick() override {
    constexpr std::uint32_t tick_of_a_load = 290;
    if (sbl_world_ticks(world_.get()) == tick_of_a_load) {
      std::vector<char> save(sbl_world_save(world_.get(), nullptr, 0));
      sbl_world_save(world_.get(), save.data(), save.size());
      sbl_world_load(world_.get(), save.data(), save.size(), nullptr, 0);
    }
    sbl_world_tick(world_.get());
  }

 private:
  std::unique_ptr<sbl_world, void (*)(sbl_world*)> world_;
};

/// A game that does things to its monsters at random, between ticks and from their extern.
class RandomGame {
 public:
  RandomGame(const sbl_program& program, Keeper& keeper, std::uint32_t seed)
      : program_(program), keeper_(keeper), random_(seed) {
    keeper.meddle = [this](sbl_entity self) { act(self); };
  }

  /// Gives every word that it has read, and then the living monsters whose traps were reported.
  std::vector<std::uint32_t> play() {
    constexpr std::uint32_t monsters = 700, ticks = 560;
    for (std::uint32_t i = 0; i < monsters; ++i) spawn();
    for (std::uint32_t tick = 0; tick < ticks; ++tick) {
      for (auto left = random_() % 4; left > 0; --left) act(0);
      keeper_.tick();
    }
    for (const sbl_entity entity : living_) read(entity);
    std::ranges::sort(keeper_.reported_traps);
    std::ranges::set_intersection(keeper_.reported_traps, living_, std::back_inserter(seen_));
    return seen_;
  }

 private:
  void spawn() {
    // Few call the game, so that most of the others are left alone for long.
    const sbl_type* type = program_.types[random_() % 12 == 0 ? 2 : random_() % 2];
    keeper_.spawn(*type);
    types_.push_back(type);
    living_.push_back(static_cast<sbl_entity>(types_.size()));
  }

  void read(sbl_entity entity) {
    const auto* words = static_cast<const std::uint32_t*>(keeper_.bytes_of(entity));
    seen_.insert(seen_.end(), words, words + types_[entity - 1]->size / 4);
  }

  void act(sbl_entity self) {
    const sbl_entity entity = living_[random_() % living_.size()];
    const auto amount = static_cast<std::int32_t>(random_() % 120) - 20;
    switch (random_() % 8) {
      case 0: return spawn();
      case 1:
        if (entity == self) return;
        std::erase(living_, entity);
        return keeper_.remove(entity);
      case 2:
      case 3: return keeper_.nudge(entity, amount);
      case 4:
      case 5: return read(entity);
      default:
        static_cast<std::int32_t*>(keeper_.bytes_of(entity))[types_[entity - 1]->variables[0].offset / 4] = amount;
    }
  }

  const sbl_program& program_;
  Keeper& keeper_;
  std::mt19937 random_;
  /// By id.
  std::vector<const sbl_type*> types_;
  /// In order.
  std::vector<sbl_entity> living_;
  std::vector<std::uint32_t> seen_;
};

/// A program whose CrowdCode has been changed.
class Variant {
 public:
  Variant(const sbl_program& original, const std::function<void(CrowdCode&)>& change) : program(original) {
    for (std::size_t i = 0; i < types_.size(); ++i) {
      types_[i] = *original.types[i];
      change(codes_[i] = *runtime::sbl::crowd_code_of(types_[i]));
      types_[i].crowd_code = &codes_[i];
      pointers_[i] = &types_[i];
    }
    program.types = pointers_.data();
  }

  sbl_program program;

 private:
  std::array<CrowdCode, 3> codes_{};
  std::array<sbl_type, 3> types_{};
  std::array<const sbl_type*, 3> pointers_{};
};

void compare_world(const sbl_program& program, std::uint32_t seed, Agreement& agreement) {
  PlainKeeper plain;
  const std::vector<std::uint32_t> expected = RandomGame(program, plain, seed).play();
  agreement.traps += plain.reported_traps.size();
  // At no cost, vector code is used wherever any monster is due.
  const std::map<std::string_view, std::function<void(CrowdCode&)>> changes{
      {"as it was built", [](CrowdCode& /*code*/) {}},
      {"with AVX-512", [](CrowdCode& code) { code.with_avx512.cost = 0; }},
      {"with AVX2", [](CrowdCode& code) { code.with_avx512 = {}, code.with_avx2.cost = 0; }},
      {"without vector code", [](CrowdCode& code) { code.with_avx512 = code.with_avx2 = {}; }},
      {"without naps", [](CrowdCode& code) { code = {}; }}};
  for (const auto& [name, change] : changes) {
    const Variant variant(program, change);
    WorldKeeper world(variant.program);
    if (RandomGame(program, world, seed).play() != expected)
      agreement.differences.push_back(formatted("program {}: the world differs {}", seed, name));
  }
  for (const sbl_type* type : std::span(program.types, program.type_count)) {
    const CrowdCode& code = *runtime::sbl::crowd_code_of(*type);
    agreement.vector_kernels += (code.with_avx2.tick != nullptr ? 1 : 0) + (code.with_avx512.tick != nullptr ? 1 : 0);
  }
}

}  // namespace

void compare_worlds(std::uint32_t first_seed, std::uint32_t count, Agreement& agreement) {
  const Scratch folder;
  folder.write("meddle.c",
               "struct hook { void (*call)(void *, void *); void *keeper; };\n"
               "void sbl_meddle(struct hook *host, void *self) { host->call(host->keeper, self); }\n");
  for (std::uint32_t seed = first_seed; seed < first_seed + count; ++seed)
    folder.write(formatted("p{}.sbl", seed), generate_small_monsters(seed));
  const Finished built =
      folder.shell("gfc build -j1 --program -o out *.sbl >&2 && cc -shared -fPIC meddle.c out/*.o -o all.so");
  const std::unique_ptr<void, int (*)(void*)> library(dlopen((folder.path() / "all.so").c_str(), RTLD_NOW), dlclose);
  if (library == nullptr)
    return agreement.differences.push_back(formatted("programs from {}: {}{}", first_seed, built.err, dlerror()));
  for (std::uint32_t seed = first_seed; seed < first_seed + count; ++seed)
    compare_world(*static_cast<const sbl_program*>(dlsym(library.get(), formatted("p{}_program", seed).c_str())), seed,
                  agreement);
}

}  // namespace gfc::test
