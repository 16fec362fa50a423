// Each figure is a ratio to a peer, from rounds that alternate between the two. An argument picks one of the parts
// that docs/performance.md lists. `monsters` and `lua` can be followed by a monster's name. That, `million` or `mixed`
// can be followed by words of a row.
// `--tiny` only shows that it all works, and `--inputs FOLDER` only writes the sources that are checked.

#include <cstdio>

#include "building.h"
#include "checks.h"
#include "data.h"
#include "dictionaries.h"
#include "edit_loop.h"
#include "keystrokes.h"
#include "measure.h"
#include "monsters.h"
#include "registry/registry.h"
#include "support/examples.h"
#include "support/films.h"
#include "support/format.h"
#include "support/process.h"
#include "support/scratch.h"
#include "watching.h"

namespace gfc::bench {
namespace {

struct Size {
  std::uint32_t monsters;
  std::uint32_t ticks;
  std::uint32_t starts;
  std::uint32_t lines;
  std::uint32_t reloads;
  std::uint32_t checks;
  std::uint32_t source_bytes;
  std::uint32_t keys;
  std::uint32_t scripts;
  std::uint32_t units;
  std::uint32_t recorded_ticks;
};

constexpr Size full_size{10'000, 5'000, 61, 100, 1'000, 15, 2'000'000, 1'000'000, 2'000, 100, 15'000};
constexpr Size tiny_size{300, 1'000, 1, 1, 2, 1, 8'000, 2'000, 20, 2, 300};

void bench_stories(Size size) {
  const test::Scratch folder;
  // A warning that something is unproven fails the command.
  const auto command_for = [&](const char* verb, const char* name, const std::string& text) {
    folder.write(name, text);
    std::vector<std::string> words{test::gfc_program(), verb, name};
    if (words[1] == "check") words.emplace_back("--deny-warnings");
    return command_in(folder, words);
  };
  std::puts("checking a film of 2,000 components and 40 relays, against the same links with no memory");
  for (const auto& [plot, name] : test::plots) {
    compare(name, size.starts, command_for("check", "story.mlf", test::large_film(plot)),
            command_for("check", "peer.mlf", test::large_film(plot, false)), 1e3, "ms");
  }
  std::puts("checking such a film with endings by personality, against the film without them");
  for (const auto& [plot, name] : test::plots) {
    compare(name, size.starts, command_for("check", "story.mlf", test::with_personality(test::large_film(plot))),
            command_for("check", "peer.mlf", test::large_film(plot)), 1e3, "ms");
  }
  std::puts("gfc story on a film of 40 components, which visits every state, against checking that film");
  compare("nine chapters that all score", size.starts, command_for("story", "story.mlf", test::chapters()),
          command_for("check", "story.mlf", test::chapters()), 1e3, "ms");
}

void bench_start(Size size) {
  const test::Scratch folder;
  folder.write("empty.c", "");
  std::puts("checking one small file, against gcc -fsyntax-only on an empty one");
  for (const char* file : {"film/night.axi", "film/dawn.mlf", "scenes/hal.sif", "movies/arrival.movie",
                           "scripts/keeper.sba", "monsters/crab.sbl"}) {
    compare(file, size.starts,
            command_in(folder, {test::gfc_program(), "check", test::source_root() / "examples" / file}),
            command_in(folder, {test::c_compiler(), "-fsyntax-only", "empty.c"}), 1e3, "ms");
  }
}

}  // namespace
}  // namespace gfc::bench

int main(int argc, char** argv) {
  gfc::registry::add_built_in_languages();
  using namespace gfc::bench;
  try {
    const std::string_view part = argc > 1 ? argv[1] : "";
    const Size size = part == "--tiny" ? tiny_size : full_size;
    bool is_known = part == "--inputs" && argc > 2;
    const auto is_wanted = [&](std::string_view name) {
      const bool is_meant = part.empty() || part == "--tiny" || part == name;
      is_known |= is_meant;
      return is_meant;
    };
    const std::string_view second = argc > 2 ? argv[2] : "", third = argc > 3 ? argv[3] : "";
    if (is_wanted("monsters")) bench_monsters(size.monsters, size.ticks / 4, {second, third});
    if (is_wanted("million")) bench_large_world(100 * size.monsters, {.monster = "", .row = second});
    if (is_wanted("mixed")) bench_mixed_world(size.monsters, size.ticks, {.monster = "", .row = second});
    if (is_wanted("lua")) bench_against_lua(size.monsters, {second, third});
    if (is_wanted("building"))
      bench_building(part == "--tiny" ? BuildSize{1, 2, 1, 10, 1} : BuildSize{24, 200, 20, 300, 3});
    if (is_wanted("growth")) bench_growth(size.lines);
    if (is_wanted("edits")) bench_edit_loop(3 * size.lines, size.checks);
    if (is_wanted("reloads")) bench_reloads(size.reloads);
    if (is_wanted("saves")) bench_saves(size.monsters, size.starts);
    if (is_wanted("recording")) bench_recording(size.monsters, size.ticks);
    if (is_wanted("debugging")) bench_debugging(size.recorded_ticks, size.starts);
    if (is_wanted("stories")) bench_stories(size);
    if (is_wanted("checks")) bench_checks(size.source_bytes, size.checks);
    if (is_wanted("scaling")) bench_scaling(size.source_bytes, size.checks);
    if (is_wanted("memory")) bench_memory(size.source_bytes);
    if (is_wanted("keystrokes")) bench_keystrokes(size.source_bytes, size.checks);
    if (is_wanted("watching")) bench_watching(size.units, size.starts);
    if (is_wanted("movies")) bench_movies(size.keys, size.starts);
    if (is_wanted("dictionaries")) bench_dictionaries(size.scripts, size.starts);
    if (is_wanted("start")) bench_start(size);
    if (part == "--inputs" && argc > 2) write_workloads(size.source_bytes, argv[2]);
    if (!is_known)
      throw std::runtime_error(gfc::formatted("there is no part `{}`; docs/performance.md lists them", part));
    return 0;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "bench: %s\n", failure.what());
    return 1;
  }
}
