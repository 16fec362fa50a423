// Gives bytes to the loaders of monsters, with the checksum put right, and runs whatever they accept.

#include <array>

#include <gfc/arena.h>
#include <gfc/schema.h>

#include "fuzz/mutation.h"
#include "fuzz/targets.h"
#include "support/examples.h"
#include "support/games.h"
#include "support/text.h"

namespace gfc::test::fuzz {
namespace {

constexpr std::string_view keeper = R"(
enum Mood { calm, wary, angry }
extern var mood: Mood
extern event told(words: [text; 2], how: Mood, loud: bool)
monster M {
  var visits: [int; 40]
  var grid: [[Mood; 2]; 3]
  var line = "halt"
  var alert = true
  let luck = random(0, 9)
  when tick % 11 == 5 { interrupt stagger }
  on told(words: [text; 2], how: Mood, loud: bool) { line = words[1]; grid[1][1] = how; alert = loud }
  start state patrol {
    for i in 0..len(visits) {
      let seen = [alert, i % 2 == 0]
      together { visits[i] = search(line, grid[i % 3][1]) } and { race { play(4) } or { wait 2 + id } } and { wait 0 }
      grid[i % 3][search("look", mood) % 2] = Mood.wary
      print(seen, grid, line, luck)
      send self.told(["left", "right"], Mood.angry, seen[0])
    }
    goto rest
  }
  state stagger { var was = state; repeat 2 { wait 1 }; print(was, 6 / (tick % 40)) }
  final state rest { wait 3 }
  action search(words: text, how: Mood) -> int { race { wait 2 } or { play(3) }; utter(words); print(how); return 1 }
}
struct Threat { who: entity, how: Mood = Mood.wary, line: text = "", spots: [vec3; ..2] = [], sure: bool = true }
monster N {
  param route: [int; ..3] = [2, 0, 1]
  var threats: [Threat; ..5]
  var fear: [int; len(Mood)]
  var friend: N
  group alive {
    when tick % 13 == 6 { interrupt flinch(Threat(who = self)) }
    start state roam {
      if id == 2 and friend == none { friend = spawn N(route = [1]) }
      for step in route {
        defer { if len(threats) > step { threats.remove(step) } }
        threats.push(Threat(who = friend, line = "look", spots = [vec3(1, 2, step)]))
        send self.told(["left", "right"], Mood.angry, true)
        race { wait for told(words, how, _loud); utter(words[1]); fear[how] += 1 } or { play(2) }
      }
      goto fight(threats)
    }
    state fight(seen: [Threat; ..5]) {
      defer { if friend != none and friend is N { friend.fear[Mood.calm] += 1 } }
      for threat in seen { wait 1; print(threat); fear[threat.how] += len(threat.spots) }
      goto roam
    }
  }
  state flinch(cause: Threat) { defer { print(cause) }; wait 2 }
}
monster Other { start state idle { wait 5 } }
)";

constexpr std::array kept_kinds{"M", "N"};

const std::array<Release, 2>& keepers() {
  static const std::array<Release, 2> both{Release(std::string(keeper)), [] {
                                             std::string patched(keeper);
                                             for (const auto& [from, to] : std::map<std::string, std::string>{
                                                      {"[int; 40]", "[int; 3]"},
                                                      {"calm, wary", "wary, odd, calm"},
                                                      {"..5]", "..2]"},
                                                      {"sure: bool = true", "age: float = 2"},
                                                      {"\"look\"", "\"peer\""},
                                                      {"wait 0 }", "wait 1 } and { say(1); wait 2 }"},
                                                      {"var line", "var first = 1.5\nvar line"}})
                                               patched = replaced(patched, from, to);
                                             return Release(patched, 60);
                                           }()};
  return both;
}

void run_loaded(const sbl_type& type, const std::function<Loaded(LoneMonster&)>& load) {
  LoneMonster monster(type);
  const std::string before(monster.copy());
  const Loaded loaded = load(monster);
  if (loaded.result == SBL_LOAD_REFUSED)
    return require(!loaded.why.empty() && monster.copy() == before, "a refusal changes nothing, and is explained");
  require(loaded.result != SBL_LOAD_RESTARTED || !loaded.why.empty(), "a restart is explained");
  for (int round = 0; round < 3; ++round, monster.tick(4)) {
    require_sound_header(type, monster.base());
    require(LoneMonster(type).load(monster.save()).result == SBL_LOAD_EXACT, "what has loaded can be saved and loaded");
  }
  type.stop(monster.bytes.data(), &monster.diary);
}

/// The saves of a monster at each of many ticks.
std::vector<std::string> saves_by(const std::function<std::string(const LoneMonster&)>& save) {
  std::vector<std::string> saves;
  for (const char* kind : kept_kinds) {
    for (LoneMonster monster(keepers().front().type(kind)); monster.diary.tick < 30; monster.tick())
      saves.push_back(save(monster));
  }
  return saves;
}

const sbl_type& arena_walker() {
  static const Release code("use arena\nmonster M { start state s { move to random_spot(); shoot at player } }");
  return code.type();
}

runtime::sbl::ArenaMap small_map() {
  const std::array<std::string_view, 6> lines{"@..#W", ".#.#.", ".#...", "walk 4 0", "shoot 5", "repeat"};
  return runtime::sbl::ArenaMap::read(lines);
}

}  // namespace

std::string keeper_source() { return std::string(keeper).append(diary_externs); }

void require_sound_header(const sbl_type& type, const sbl_monster& monster) {
  require(static_cast<std::uint32_t>(monster.state) < type.states->count, "a monster is in one of its states");
  require(monster.status != SBL_TRAPPED || static_cast<std::uint32_t>(monster.trap) < type.trap_count,
          "a trapped monster names one of its traps");
}

void attempt_monster_save(std::string_view input) {
  const std::string save = sealed(input);
  for (const Release& code : keepers()) {
    for (const char* kind : kept_kinds)
      run_loaded(code.type(kind), [&](LoneMonster& monster) { return monster.load(save); });
  }
}

std::vector<std::string> monster_saves() { return saves_by(&LoneMonster::save); }

void attempt_struct(std::string_view input) {
  for (const char* kind : kept_kinds) {
    const sbl_type& type = keepers().front().type(kind);
    std::string bytes(input);
    bytes.resize(type.size);
    const std::uint64_t first_hash = runtime::sbl::decode_schema(runtime::sbl::schema_bytes(type))->first_release_hash;
    for (const std::uint64_t hash : {type.layout_hash, first_hash})
      run_loaded(type, [&](LoneMonster& monster) { return monster.load_struct(bytes, hash); });
  }
}

std::vector<std::string> saved_structs() {
  return saves_by([](const LoneMonster& monster) { return std::string(monster.copy()); });
}

void attempt_world_save(std::string_view input) {
  const std::string save = sealed(input);
  for (const Release& code : keepers()) {
    Game game(code.program());
    game.spawn();
    const std::string before = game.save();
    if (const Loaded loaded = game.load(save); loaded.result == SBL_LOAD_REFUSED) {
      require(!loaded.why.empty() && game.save() == before, "a refusal changes nothing, and is explained");
      continue;
    }
    game.run(6);
    for (const sbl_entity entity : game.list())
      require_sound_header(*sbl_world_type(game.world(), entity),
                           *static_cast<const sbl_monster*>(sbl_world_get(game.world(), entity)));
    game.spawn();
    require(game.load(game.save()).result == SBL_LOAD_EXACT, "what has loaded can be saved and loaded");
    require(game.reload(keepers().back().program()).result != SBL_LOAD_REFUSED, "what has loaded can be reloaded");
    for (const sbl_entity entity : game.list()) sbl_world_remove(game.world(), entity);
  }
  runtime::sbl::Arena arena(small_map(), 0);
  if (!arena.load(save, {&arena_walker()})) return;
  arena.spawn(arena_walker());
  for (int tick = 0; tick < 6; ++tick) arena.tick();
}

std::vector<std::string> world_saves() {
  Game game(keepers().front().program());
  sbl_world_remove(game.world(), game.spawn("Other"));
  for (const char* kind : {"M", "N", "Other", "M"}) game.spawn(kind);
  runtime::sbl::Arena arena(small_map(), 0);
  arena.spawn(arena_walker(), 2);
  std::vector<std::string> saves;
  for (std::int32_t round = 0; round < 10; ++round, game.run(3)) {
    const std::array<sbl_text, 2> words{1, 2};
    game.post(2, "told",
              {sbl_setting_array("words", words.data(), sizeof words), sbl_setting_int("how", round % 3),
               sbl_setting_bool("loud", true)});
    saves.push_back(game.save());
    for (int tick = 0; tick < 9; ++tick) arena.tick();
    if (round % 3 == 0) saves.push_back(arena.save());
  }
  return saves;
}

}  // namespace gfc::test::fuzz
