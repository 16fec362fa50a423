// Each figure is a ratio to a peer, from rounds that alternate between the two. `--tiny` only shows that it works.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <span>

#include <gfc/sbl_values.h>

#include "base/format.h"
#include "engine/crowd.h"
#include "ir/behaviour.h"
#include "project/project.h"
#include "sentry.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfc::bench {
namespace {

struct Size {
  std::uint32_t monsters;
  std::uint32_t ticks;
  std::uint32_t starts;
};

constexpr Size full_size{10'000, 5'000, 61};
constexpr Size tiny_size{50, 1'000, 1};

double seconds_for(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// Prints the median time of each, multiplied by `scale`, and the median of their ratios.
void compare(std::string_view work, std::uint32_t rounds, const std::function<void()>& ours,
             const std::function<void()>& peer, double scale, std::string_view unit) {
  std::vector<double> our_times, peer_times, ratios;
  for (std::uint32_t round = 0; round < rounds; ++round) {
    our_times.push_back(seconds_for(ours));
    peer_times.push_back(seconds_for(peer));
    ratios.push_back(our_times.back() / peer_times.back());
  }
  std::puts(formatted("  {:<32} {:6.2f} {}   peer {:6.2f} {}   ratio {:.2f}", work, median(our_times) * scale, unit,
                      median(peer_times) * scale, unit, median(ratios))
                .c_str());
}

std::uint64_t mixed(std::uint64_t sum, std::uint32_t value) { return (sum ^ value) * 0x100000001B3; }

void bench_monsters(Size size) {
  constexpr std::uint32_t rounds = 25;
  Project project;
  const AnalysedUnit unit = project.analyse(test::source_root() / "tests/bench/sentry.sbl");
  if (unit.analysis == nullptr) throw std::runtime_error("sentry.sbl has errors");
  const ir::Module& flat = dynamic_cast<const ir::Behaviour&>(*unit.analysis).flat();
  engine::Crowd crowd(flat, flat.monsters.front(), size.monsters, 0, {});
  std::vector<HandSentry> by_hand(size.monsters);
  for (std::uint32_t id = 0; id < size.monsters; ++id) hand_sentry_init(&by_hand[id], id);

  std::puts(formatted("{} monsters for {} ticks, against hand-written C at -O2", size.monsters, size.ticks).c_str());
  const std::uint32_t ticks = size.ticks / rounds;
  const auto for_one_round = [&](const auto& tick) {
    return [ticks, tick] {
      for (std::uint32_t i = 0; i < ticks; ++i) tick();
    };
  };
  compare("one monster's tick, JIT", rounds, for_one_round([&] { crowd.tick(); }),
          for_one_round([&] { hand_sentry_tick_all(by_hand.data(), by_hand.size()); }), 1e9 / ticks / size.monsters,
          "ns");

  std::uint64_t ours = 0, theirs = 0;
  for (std::uint32_t id = 0; id < size.monsters; ++id) {
    for (const sbl_variable& variable : std::span(crowd.type().variables, crowd.type().variable_count)) {
      ours = mixed(ours, runtime::sbl::read<std::uint32_t>(runtime::sbl::value_of(variable, crowd[id])));
    }
    const HandSentry& sentry = by_hand[id];
    theirs = mixed(theirs, sentry.luck);
    for (const std::int32_t value : {sentry.health, sentry.ammo, sentry.x, sentry.shots}) theirs = mixed(theirs, value);
  }
  std::puts(formatted("  checksums {:016x} and {:016x}; {} bytes a monster, peer {}", ours, theirs, crowd.type().size,
                      sizeof(HandSentry))
                .c_str());
  if (ours != theirs) throw std::runtime_error("the checksums differ");
}

void bench_start(Size size) {
  const test::Scratch folder;
  folder.write("empty.c", "");
  const auto command = [&](const std::vector<std::string>& arguments) {
    return [&folder, arguments] {
      if (test::run_process(arguments, folder.path()).status != 0)
        throw std::runtime_error(arguments.front() + " failed");
    };
  };
  std::puts("checking one small file, against gcc -fsyntax-only on an empty one");
  for (const char* file : {"film/night.axi", "film/dawn.mlf", "scenes/hal.sif", "movies/arrival.movie",
                           "scripts/keeper.sba", "monsters/crab.sbl"}) {
    compare(file, size.starts, command({test::gfc_program(), "check", test::source_root() / "examples" / file}),
            command({test::c_compiler(), "-fsyntax-only", "empty.c"}), 1e3, "ms");
  }
}

}  // namespace
}  // namespace gfc::bench

int main(int argc, char** argv) {
  using namespace gfc::bench;
  try {
    const Size size = argc > 1 && std::string_view(argv[1]) == "--tiny" ? tiny_size : full_size;
    bench_monsters(size);
    bench_start(size);
    return 0;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "bench: %s\n", failure.what());
    return 1;
  }
}
