// A world of five interleaved kinds, with events, spawning and removal: monsters/crypt.sbl, against the same in C.

#include <array>
#include <cstdio>
#include <span>

#include <gfc/sbl_values.h>

#include "crowds.h"
#include "monster_code.h"
#include "monsters.h"
#include "monsters/crypt_by_hand.h"
#include "support/format.h"

namespace gfc::bench {
namespace {

constexpr std::array kinds_at_posts{CRYPT_HIVE, CRYPT_BAT, CRYPT_LOOKOUT, CRYPT_HUNTER, CRYPT_LOOKOUT};
/// Each hive keeps up to five grubs.
constexpr std::uint32_t monsters_to_a_post = 2, posts_to_a_blow = 200;

class CryptInWorld {
 public:
  CryptInWorld(Game& game, const sbl_program& program) : world_(make_world(program, game)) {}

  sbl_entity spawn(CryptKind kind, std::int32_t post) {
    constexpr std::array names{"Hive", "Hunter", "Bat", "Lookout"};
    const sbl_setting setting = sbl_setting_int("post", post);
    return sbl_world_spawn(world_.get(), names.at(kind), &setting, 1);
  }
  void remove(sbl_entity entity) { sbl_world_remove(world_.get(), entity); }
  void hurt(sbl_entity target, std::int32_t amount) {
    const sbl_setting argument = sbl_setting_int("amount", amount);
    sbl_world_post(world_.get(), target, "hurt", &argument, 1);
  }
  void tick() { sbl_world_tick(world_.get()); }
  std::optional<CryptVariables> get(sbl_entity entity) const {
    const auto* monster = static_cast<const sbl_monster*>(sbl_world_get(world_.get(), entity));
    if (monster == nullptr) return std::nullopt;
    const auto read = [&](std::string_view name) {
      const sbl_type& type = *sbl_world_type(world_.get(), entity);
      return runtime::sbl::read<std::int32_t>(runtime::sbl::find_variable(type, *monster, name).value());
    };
    return CryptVariables{monster->id, static_cast<std::uint32_t>(read("luck")), read("health"), read("tally")};
  }

 private:
  OwnedWorld world_;
};

class CryptByHand {
 public:
  explicit CryptByHand(Game& game) : crypt_(crypt_create(&game), crypt_destroy) {}

  sbl_entity spawn(CryptKind kind, std::int32_t post) { return crypt_spawn(crypt_.get(), kind, post); }
  void remove(sbl_entity entity) { crypt_remove(crypt_.get(), entity); }
  void hurt(sbl_entity target, std::int32_t amount) { crypt_hurt(crypt_.get(), target, amount); }
  void tick() { crypt_tick(crypt_.get()); }
  std::optional<CryptVariables> get(sbl_entity entity) const {
    const CryptVariables* found = crypt_get(crypt_.get(), entity);
    return found != nullptr ? std::optional(*found) : std::nullopt;
  }

 private:
  std::unique_ptr<Crypt, void (*)(Crypt*)> crypt_;
};

/// The game's side. It hurts a few monsters before each tick, and afterwards replaces those that have crumbled.
template <typename World>
class CryptLevel final : public Crowd {
 public:
  explicit CryptLevel(std::uint32_t posts, const auto&... code) : world_(game_, code...), at_posts_(posts) {
    for (std::uint32_t post = 0; post < posts; ++post) fill(post);
  }

  Words variables() const override {
    Words words;
    // Only the game and the hives spawn, and each grub enlists in the tick after that.
    const std::size_t most_entities = spawned_ + game_.grubs_enlisted + at_posts_.size();
    for (sbl_entity entity = 1; entity <= most_entities; ++entity) {
      if (const std::optional<CryptVariables> found = world_.get(entity)) {
        words.bits.insert(words.bits.end(), {found->id, found->luck, static_cast<std::uint32_t>(found->health),
                                             static_cast<std::uint32_t>(found->tally)});
      }
    }
    return words;
  }

 private:
  void fill(std::uint32_t post) {
    at_posts_[post] = world_.spawn(kinds_at_posts.at(post % kinds_at_posts.size()), static_cast<std::int32_t>(post));
    ++spawned_;
  }

  void tick() override {
    const auto posts = static_cast<std::uint32_t>(at_posts_.size());
    for (std::uint32_t blow = 0; blow <= posts / posts_to_a_blow; ++blow) {
      const sbl_entity target = at_posts_[static_cast<std::size_t>(roll(&luck_, posts))];
      world_.hurt(target, 1 + roll(&luck_, 10));
    }
    world_.tick();
    for (const Corpse& corpse : std::span(game_.corpses, std::exchange(game_.corpse_count, 0))) {
      world_.remove(corpse.entity);
      if (corpse.post >= 0) fill(static_cast<std::uint32_t>(corpse.post));
    }
  }

  World world_;
  std::vector<sbl_entity> at_posts_;
  std::uint32_t luck_ = 1, spawned_ = 0;
};

}  // namespace

void bench_mixed_world(std::uint32_t monsters, std::uint32_t ticks, const Choice& choice) {
  const auto against_c = [&](std::string_view work, const sbl_program& program) {
    if (!choice.has_row(work)) return;
    CryptLevel<CryptInWorld> ours(monsters / monsters_to_a_post, program);
    CryptLevel<CryptByHand> peer(monsters / monsters_to_a_post);
    race(work, ours, peer, {monsters, ticks});
  };
  std::puts(formatted("one tick of one monster, in a mixed world of about {}, against C", monsters).c_str());
  against_c("world, object", *mixed_world_program.program);
  against_c("world, JIT", JitCode(mixed_world_program).program());
  against_c("world, bytecode", *load_bytecode(mixed_world_program));
}

}  // namespace gfc::bench
