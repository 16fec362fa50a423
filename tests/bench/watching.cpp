#include "watching.h"

#include <csignal>
#include <cstdio>
#include <thread>
#include <unistd.h>

#include "measure.h"
#include "support/format.h"

namespace gfc::bench {
namespace {

using namespace std::chrono_literals;

/// A `gfc build --watch` into `watched`, which has finished its first build.
class WatchingGfc {
 public:
  WatchingGfc(const test::Scratch& folder, std::vector<std::string> command) {
    command.insert(command.end(), {"-o", "watched", "--watch", "--cache-dir", ".cache"});
    started_ = test::start_process(command, folder.path());
    await_rest();
  }
  WatchingGfc(const WatchingGfc&) = delete;
  WatchingGfc& operator=(const WatchingGfc&) = delete;
  ~WatchingGfc() {
    kill(started_.process, SIGTERM);
    test::wait_for(started_.process);
    close(started_.input);
    close(started_.output);
  }

  /// Until a build is over, which is just after its outputs are in place.
  void await_rest() const {
    for (std::string said; !said.ends_with("Ctrl-C stops\n");) {
      char next = 0;
      if (read(started_.output, &next, 1) != 1) throw std::runtime_error("gfc build --watch has ended");
      said += next;
    }
  }

  double processor_seconds() const {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(started_.process, &clock) != 0 || clock_gettime(clock, &time) != 0)
      throw std::runtime_error("gfc build --watch has no clock");
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
  }

 private:
  test::Started started_{};
};

/// Each round gives the pests in `source` a new speed, and throws unless `output` is then what one build writes.
void time_saves(const test::Scratch& folder, std::vector<std::string> command, const Path& source, const Path& output,
                std::uint32_t rounds) {
  command.insert(command.begin(), {test::gfc_program(), "build"});
  const WatchingGfc watching(folder, command);
  command.insert(command.end(), {"-o", "once"});
  const std::string text = folder.read(source);
  constexpr std::string_view speed = "speed = 0.25";
  std::vector<double> saves, builds;
  for (std::uint32_t round = 0; round < rounds; ++round) {
    // Saves must fall at every point between two of its looks at the disk.
    std::this_thread::sleep_for(50ms + round * 7 % 20 * 1ms);
    const std::string old_output = folder.read("watched" / output);
    saves.push_back(seconds_for([&] {
      folder.write(source, std::string(text).insert(text.find(speed) + speed.size(), formatted("{}1", round)));
      watching.await_rest();
    }));
    builds.push_back(seconds_for(command_in(folder, command)));
    if (const std::string now = folder.read("watched" / output);
        now == old_output || now != folder.read("once" / output))
      throw std::runtime_error("gfc build --watch missed a save");
  }
  const double build = percentile(builds, 50);
  print_ratio("the median", percentile(saves, 50) * 1e3, build * 1e3, "ms");
  print_ratio("the 95th percentile", percentile(saves, 95) * 1e3, build * 1e3, "ms");
  const double before = watching.processor_seconds();
  const double idle = seconds_for([&] { std::this_thread::sleep_for(rounds * 100ms); });
  print_ratio("processor time in an idle second", (watching.processor_seconds() - before) / idle * 1e3, build * 1e3,
              "ms");
}

}  // namespace

void bench_watching(std::uint32_t units, std::uint32_t rounds) {
  const test::Scratch folder;
  folder.copy_in(test::source_root() / "examples/tower", "tower");
  const std::string pests = folder.read("tower/pests.sbl");
  std::puts("from saving a module of examples/tower to its bytecode, with --watch, against one gfc build");
  time_saves(folder, {"tower/tower.sbl", "--program", "--emit", "bytecode"}, "tower/pests.sbl", "tower.sbc", rounds);

  for (std::uint32_t unit = 0; unit < units; ++unit) {
    std::string text = pests;
    folder.write(formatted("many/pest{}.sbl", unit), text.insert(text.find("Pest {") + 4, std::to_string(unit)));
  }
  std::puts(formatted("from saving one of {} sources to its object, against one gfc build of them all", units).c_str());
  time_saves(folder, {"many"}, "many/pest0.sbl", "pest0.o", (rounds + 7) / 8);
}

}  // namespace gfc::bench
