// How long a world takes to save and to load.

#include <cstdio>
#include <cstring>

#include "measure.h"
#include "monsters.h"
#include "support/examples.h"
#include "support/format.h"
#include "support/games.h"

namespace gfc::bench {

void bench_saves(std::uint32_t monsters, std::uint32_t rounds) {
  const std::string source = test::read_file(test::source_root() / "tests/bench/monsters/duellist.sbl");
  const std::string patched =
      test::replaced(test::replaced(source, "monster Duellist {", "monster Duellist {\nvar added = 1"), "  wait ",
                     "  added += 1; wait ");
  const test::Release before(source, 25, engine::Engine::jit), after(patched, 25, engine::Engine::jit);
  test::Game game(before.program()), later(after.program());
  for (std::uint32_t i = 0; i < monsters; ++i) game.spawn("Duellist");
  game.run(100);
  std::string save = game.save();

  // The peer is the least that a game could do with checked saves: copy the structs, and take their checksum.
  const std::vector<std::byte> structs(std::size_t{monsters} * before.type("Duellist").size, std::byte{1});
  std::vector<std::byte> copy(structs.size());
  const std::uint32_t checksum = runtime::checksum_of(structs);
  const auto copying = [&] {
    std::memcpy(copy.data(), structs.data(), structs.size());
    if (runtime::checksum_of(copy) != checksum) throw std::runtime_error("a copy is wrong");
  };
  const auto loading = [&](const test::Game& into, sbl_loaded expected) {
    return [&save, &into, expected] {
      if (const test::Loaded loaded = into.load(save); loaded.result != expected)
        throw std::runtime_error("a load gave " + loaded.why);
    };
  };
  std::puts(formatted("a world of {} duellists, against copying their structs with a checksum", monsters).c_str());
  print_ratio("the save's size", static_cast<double>(save.size()) / 1e3, static_cast<double>(structs.size()) / 1e3,
              "kB");
  compare("saving", rounds, [&] { sbl_world_save(game.world(), save.data(), save.size()); }, copying, 1e3, "ms");
  compare("loading", rounds, loading(game, SBL_LOAD_EXACT), copying, 1e3, "ms");
  compare("loading after a patch", rounds, loading(later, SBL_LOAD_MIGRATED), copying, 1e3, "ms");
}

}  // namespace gfc::bench
