// Gives text to the reader of the arena's maps, and spawns and runs monsters with the parameters that it accepts.

#include <ranges>

#include <gfc/arena.h>

#include "fuzz/targets.h"
#include "support/games.h"

namespace gfc::test::fuzz {

void attempt_map(std::string_view input) {
  static const Release code(R"(use arena
    enum Mood { calm, angry }
    struct Post { spot: vec, mood: Mood = Mood.angry, words: text = "halt" }
    monster M {
      param pace = 0.5; param n = 1; param loud = false; param height = vec3(0, 0, 1); param pair = [1, 2]
      param posts: [Post; ..3] = []; param boss: M = none; param foe: entity = none
      var said = "go"
      start state s {
        for post in posts { move(post.spot); said = post.words }
        if boss is M { move toward boss by pace }
        if loud { shoot at foe with n + pair[1] + int(height.z) }
      }
      action move(goal: vec) { run to goal by pace }
    })");
  std::vector<std::string_view> lines;
  for (const auto line : std::views::split(input, '\n')) lines.emplace_back(line.begin(), line.end());
  try {
    runtime::sbl::Arena arena(runtime::sbl::ArenaMap::read(lines), 0);
    arena.on_bad_legend = runtime::sbl::throw_map_error;
    arena.spawn(code.type(), 3);
    for (int tick = 0; tick < 4; ++tick) arena.tick();
  } catch (const runtime::sbl::MapError& error) {
    require(
        lines.empty() || (error.place.begin <= error.place.end && error.place.end <= lines.at(error.place.line).size()),
        "an error is at a place in the map");
  }
}

std::vector<std::string> maps() {
  return {
      "#####\n#@.M#\n#A.M#\n#####\nwalk 2 1\nshoot 5\nwait 2\nshout 3\nrepeat\n",
      "A..B\n.@.A\nA = M(pace = 0.25, n = -3, loud = true, height = vec3(1, 2, 3), pair = [3, 4], boss = B, foe = @)\n"
      "B = M(posts = [Post(vec(1.5, 0.5)), Post(spot = vec(2, 1), mood = calm, words = \"go\")], boss = none)\n"};
}

}  // namespace gfc::test::fuzz
