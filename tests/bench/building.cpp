#include "building.h"

#include <array>
#include <cstdio>

#include "measure.h"
#include "support/examples.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::bench {
namespace {

enum class ProjectShape { files, one_file, program };
constexpr std::array<std::pair<ProjectShape, std::string_view>, 3> project_shapes{
    {{ProjectShape::files, "in a file each"},
     {ProjectShape::one_file, "all in one file"},
     {ProjectShape::program, "in the modules of a program"}}};

std::vector<std::string> build_command(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {test::gfc_program(), "build"});
  return arguments;
}

/// A game whose kinds are the benchmark's first five monsters in turn, each with numbers of its own.
class GameOfKinds {
 public:
  GameOfKinds(ProjectShape shape, std::uint32_t count) : shape_(shape) {
    constexpr std::array models{"Sleeper", "Watcher", "Duellist", "Sentry", "Drifter"};
    std::string externs;
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::string model = models.at(i % models.size());
      std::string& kind = kinds_.emplace_back();
      const Path source = test::source_root() / "tests/bench/monsters" / formatted("{}.sbl", lower_case(model));
      for (const std::string& line : test::lines_of(test::read_file(source))) {
        if (!line.starts_with("extern")) kind.append(line).push_back('\n');
        if (line.starts_with("extern") && i < models.size()) externs.append(line).push_back('\n');
      }
      kind = test::replaced(kind, formatted("monster {}", model), formatted("monster {}{}", model, i));
      kind = test::replaced(kind, "69069", std::to_string(69069 + 4 * i));
    }
    folder.write("ai/game.sbl", externs);
    std::string uses;
    for (std::size_t i = 0; i < kinds_.size() && shape != ProjectShape::one_file; ++i) {
      save(i);
      uses += formatted("use kind{}\n", i);
    }
    if (shape == ProjectShape::one_file) save(0);
    if (shape == ProjectShape::program) folder.write("ai/all.sbl", uses);
  }

  /// It gives an early kind another line and another trap, which shifts those of all the later ones.
  void edit(std::size_t round) {
    const std::size_t index = (round + 1) % kinds_.size();
    kinds_[index] = test::replaced(kinds_[index], "luck = luck * ",
                                   formatted("luck += {} / (luck | 1)\n    luck = luck * ", 1000 + round));
    save(index);
  }

  std::function<void()> build(std::vector<std::string> options) const {
    options.emplace_back(shape_ == ProjectShape::files ? "ai" : "ai/all.sbl");
    if (shape_ == ProjectShape::program) options.emplace_back("--program");
    return command_in(folder, build_command(std::move(options)));
  }

  double seconds_for_build(const char* threads) const {
    return seconds_for(build({"-o", "out", "--cache-dir", "cache", "-j", threads}));
  }

  double seconds_for_cold_build(const char* threads) const {
    for (const char* name : {"out", "cache"}) remove_all(folder.path() / name);
    return seconds_for_build(threads);
  }

  test::Scratch folder;

 private:
  void save(std::size_t index) const {
    if (shape_ == ProjectShape::one_file) {
      folder.write("ai/all.sbl", "use game\n" + joined(kinds_, ""));
    } else {
      folder.write(formatted("ai/kind{}.sbl", index), "use game\n" + kinds_[index]);
    }
  }

  ProjectShape shape_;
  std::vector<std::string> kinds_;
};

void bench_few_kinds(BuildSize size) {
  for (const auto& [shape, name] : project_shapes) {
    const GameOfKinds game(shape, size.few_kinds);
    game.build({"-o", "c", "--emit", "c"})();
    std::vector<std::string> compile_c{test::c_compiler(), "-O2", "-c"};
    for (const std::string& file : test::files_under(game.folder.path() / "c")) {
      if (file.ends_with(".c")) compile_c.push_back("c/" + file);
    }
    std::vector<double> gcc, one_thread, two_threads, unchanged;
    for (std::uint32_t round = 0; round < size.rounds; ++round) {
      gcc.push_back(seconds_for(command_in(game.folder, compile_c)));
      one_thread.push_back(game.seconds_for_cold_build("1"));
      two_threads.push_back(game.seconds_for_cold_build("2"));
      unchanged.push_back(game.seconds_for_build("2"));
    }
    std::puts(formatted("gfc build of {} kinds, {}", size.few_kinds, name).c_str());
    const auto print_row = [](std::string_view work, const std::vector<double>& ours, const std::vector<double>& peer) {
      print_ratio(work, percentile(ours, 50) * 1e3, percentile(peer, 50) * 1e3, "ms");
    };
    print_row("one thread, against gcc -O2", one_thread, gcc);
    print_row("two threads, against one", two_threads, one_thread);
    print_row("nothing changed, against cold", unchanged, two_threads);
  }
}

void bench_edited_kind(BuildSize size) {
  std::puts(formatted("gfc build after an edit of one kind among {}, against a cold build", size.many_kinds).c_str());
  for (const auto& [shape, name] : project_shapes) {
    GameOfKinds game(shape, size.many_kinds);
    const double cold = game.seconds_for_cold_build("2");
    std::vector<double> times;
    for (std::uint32_t round = 0; round < 2 * size.rounds - 1; ++round) {
      game.edit(round);
      times.push_back(game.seconds_for_build("2"));
    }
    print_ratio(name, percentile(times, 50) * 1e3, cold * 1e3, "ms");
  }
}

/// Each state has a guard, calls an action and the game, waits, and chooses the next. Each heir replaces one.
std::string boss_of(std::uint32_t states, std::uint32_t heirs) {
  std::string text = R"(extern fn fire(with force: int)
monster Boss {
  var luck = id * 7919 + 1
  var health = 100
  var x = 0
  fn roll(sides: int) -> int { luck = luck * 69069 + 1; return ((luck >> 16) & 0x7FFF) % sides }
  action walk(by steps: int) { repeat steps { x += 3; wait 2 } }
  when health <= 0 { health = 100; goto s0 }
  start)";
  for (std::uint32_t i = 0; i < states; ++i) {
    text += formatted(
        " state s{} {{\n when x > {} {{ x = 0; goto s{} }}\n walk by 1 + roll({})\n health -= roll({})\n"
        " fire with {}\n wait {}\n if roll(4) == 0 {{ goto s{} }}\n goto s{}\n}}\n",
        i, 200 + i, (i * 7 + 3) % states, 2 + i % 5, 3 + i % 7, i, 1 + i % 9, (i * 13 + 5) % states, (i + 1) % states);
  }
  text += "}\n";
  for (std::uint32_t i = 0; i < heirs; ++i) {
    text += formatted("monster Heir{0} extends Boss {{\n state s{1} {{ x += {0}; wait 3; goto s0 }}\n}}\n", i,
                      1 + i % (states - 1));
  }
  return text;
}

void bench_bosses(BuildSize size) {
  const test::Scratch folder;
  const auto build = [&](std::uint32_t states, std::uint32_t heirs) {
    const Path source = folder.write(formatted("boss{}_{}.sbl", states, heirs), boss_of(states, heirs));
    return command_in(folder, build_command({source, "-o", "out", "--no-cache", "-j", "2"}));
  };
  constexpr std::uint32_t inherited_states = 20;
  std::puts(
      formatted("gfc build of a monster of {} states with its heirs, against that monster alone", inherited_states)
          .c_str());
  compare(formatted("{} heirs", size.heirs), size.rounds, build(inherited_states, size.heirs),
          build(inherited_states, 0), 1e3, "ms");
  std::puts("gfc build of a boss, against a tenth of its states");
  compare(formatted("{} states", size.states), size.rounds, build(size.states, 0), build(size.states / 10, 0), 1, "s");
  compare(formatted("{} states", 10 * size.states), 1, build(10 * size.states, 0), build(size.states, 0), 1, "s");
}

}  // namespace

void bench_building(BuildSize size) {
  bench_few_kinds(size);
  bench_edited_kind(size);
  bench_bosses(size);
}

}  // namespace gfc::bench
