#include "agree/replays.h"

#include <algorithm>
#include <cstring>

#include <gfc/detail/default_externs.h>

#include "agree/generator.h"
#include "agree/harness.h"
#include "agree/recorded_game.h"
#include "engine/hot_reload/live_program.h"
#include "engine/replay/recordings.h"
#include "engine/run_options.h"
#include "engine/tiered_code.h"
#include "ir/trace.h"
#include "support/examples.h"

namespace gfc::test {
namespace {

/// It moves the monsters' own variables, their frames and their texts, and makes some of them restart.
std::string source_for_reloading(std::uint32_t seed) {
  std::string source = generate_program(seed);
  for (const auto& [from, to] : std::vector<std::pair<std::string_view, std::string_view>>{
           {"const k = 3", "const k = 3\nvar added = \"first\""}, {"jog(", "rest("}})
    source = replaced(source, from, to);
  return replaced(source, "extern action rest(amount: int) cancellable", "extern action jog(amount: int) cancellable");
}

void write_programs(std::uint32_t seed, const Scratch& folder) {
  folder.write("gfc.toml", generated_settings);
  folder.write(formatted("p{}.sbl", seed), generate_program(seed));
  folder.write(formatted("q{}.sbl", seed), source_for_reloading(seed));
}

class ReplayJudge {
 public:
  ReplayJudge(std::uint32_t seed, const RecordedGameLog& live, ReplayAgreement& agreement)
      : seed_(seed), live_(live), agreement_(agreement) {}

  void judge(const Path& recording) {
    Disk disk;
    try {
      const engine::Scenario scenario = engine::open_recording(recording, disk);
      if (scenario.end_tick != recorded_game_ticks) throw Failure("the recording does not end where the game did");
      replay(scenario, false);
      replay(scenario, true);
    } catch (const Failure& failure) {
      agreement_.differences.push_back(formatted("program {}: {}", seed_, failure.what()));
    }
  }

 private:
  void replay(const engine::Scenario& scenario, bool is_traced) {
    engine::Session::Setup setup{.listen = std::bind_front(&ReplayJudge::hear, this),
                                 .on_load = [this] { ++agreement_.loads; }};
    if (is_traced) setup.instrument = [](ir::Module module) { return ir::traced(std::move(module)); };
    const std::unique_ptr<engine::Session> session = scenario.start(std::move(setup));
    run_until(*session, std::max(scenario.first_tick, seed_ % recorded_game_ticks));
    const engine::Session::Snapshot middle = session->snapshot();
    run_until(*session, recorded_game_ticks);
    if (session->step() || session->divergence()) throw Failure("the replay does not end where the game did");
    agreement_.traps += session->traps().size();
    session->restore(is_traced ? middle : *session->recorded_snapshot(middle.tick));
    run_until(*session, recorded_game_ticks);
  }

  void run_until(engine::Session& session, std::uint32_t end) {
    for (std::uint32_t tick = session.tick(); tick < end; ++tick) {
      printed_ = 0;
      if (!session.step()) throw Failure(session.divergence() ? session.divergence()->message : "it ends early");
      std::uint32_t sum = 0;
      for (const engine::Session::Monster& monster : session.monsters())
        sum += harness_hash_of(monster.type, monster.base);
      if (sum != live_.monsters[tick]) throw Failure(formatted("its monsters differ after tick {}", tick));
      if (printed_ != live_.printed[tick]) throw Failure(formatted("its prints differ in tick {}", tick));
      agreement_.bytes_printed += printed_;
    }
  }

  void hear(const engine::TraceEntry& entry) {
    if (entry.kind == engine::TraceEntry::Kind::print) printed_ += entry.text.size();
    agreement_.removals += entry.text == "is removed by the game" ? 1 : 0;
    agreement_.edits += entry.text.starts_with("has health set to") ? 1 : 0;
  }

  std::uint32_t seed_;
  const RecordedGameLog& live_;
  ReplayAgreement& agreement_;
  std::size_t printed_ = 0;
};

RecordedGameLog record_in_process(engine::Engine engine, std::uint32_t seed, const Scratch& folder) {
  ir::Externs externs{{"agree_print", engine::address_of(sbl_print)},
                      {"agree_send", engine::address_of(sbl_send)},
                      {"agree_spawn_monster", engine::address_of(sbl_spawn_monster)},
                      {"agree_find_monster", engine::address_of(sbl_find_monster)}};
  for (const HarnessExtern* each = harness_externs; each->name != nullptr; ++each)
    externs.try_emplace(each->name, engine::address_of(each->function));
  engine::LiveProgram first(externs, engine), patched(externs, engine);
  for (const auto& [program, stem] : {std::pair(&first, "p"), std::pair(&patched, "q")}) {
    program->allow_recording();
    if (!program->load(folder.path() / formatted("{}{}.sbl", stem, seed), nullptr)) throw Failure(program->messages);
  }
  // So a game meets both tiers, in either order.
  if (engine == engine::Engine::tiered) (seed % 2 == 0 ? first : patched).tiered_code()->wait();
  RecordedGameLog log{};
  recorded_game_run(&first.running().program(), &patched.running().program(), seed,
                    (folder.path() / formatted("{}.nird", seed)).c_str(), &log);
  return log;
}

/// Both builds of a program have the same C names, so a game that is linked reloads to the one that it has.
std::vector<RecordedGameLog> record_in_game(const std::string& engine, std::uint32_t first_seed, std::uint32_t count,
                                            const Scratch& folder) {
  std::string main = R"(#include <stdio.h>
    #include "recorded_game.h"
    static void play(const sbl_program *program, uint32_t seed, const char *path) {
      RecordedGameLog log;
      recorded_game_run(program, program, seed, path, &log);
      fwrite(&log, sizeof log, 1, stdout);
    }
    int main(void) {
  )";
  for (std::uint32_t seed = first_seed; seed < first_seed + count; ++seed)
    main += formatted("extern const sbl_program p{0}_program;\nplay(&p{0}_program, {0}, \"{0}.nird\");\n", seed);
  folder.write("main.c", main + "}\n");
  for (const char* name : {"harness.h", "harness.c", "recorded_game.h", "recorded_game.c"})
    folder.write(name, read_file(source_root() / "tests/agree" / name));
  const Finished game = folder.shell(
      formatted("gfc build p*.sbl --record --emit {} -o out >&2 && cc -std=c99 -O1 -Wall -Wextra -pedantic -Werror *.c "
                "out/*.[oc] -lgfc_runtime -lstdc++ -lm && ./a.out",
                engine));
  std::vector<RecordedGameLog> logs(count);
  if (game.status != 0 || game.out.size() != count * sizeof(RecordedGameLog)) throw Failure(game.err);
  std::memcpy(logs.data(), game.out.data(), game.out.size());
  return logs;
}

}  // namespace

std::vector<std::string> recording_engines() { return {"jit", "interpreter", "object", "c", "tiered"}; }

Path record_generated_game(std::uint32_t seed, const Scratch& folder) {
  write_programs(seed, folder);
  record_in_process(engine::Engine::interpreter, seed, folder);
  return folder.path() / formatted("{}.nird", seed);
}

ReplayAgreement compare_replays(const std::string& engine, std::uint32_t first_seed, std::uint32_t count) {
  const Scratch folder;
  for (std::uint32_t seed = first_seed; seed < first_seed + count; ++seed) write_programs(seed, folder);
  std::vector<RecordedGameLog> logs;
  if (engine == "object" || engine == "c") logs = record_in_game(engine, first_seed, count, folder);
  while (logs.size() < count) {
    logs.push_back(record_in_process(engine::engine_in(Arguments().set(engine::engine_option(), {engine})),
                                     first_seed + static_cast<std::uint32_t>(logs.size()), folder));
  }
  ReplayAgreement agreement;
  for (std::uint32_t seed = first_seed; seed < first_seed + count; ++seed)
    ReplayJudge(seed, logs[seed - first_seed], agreement).judge(folder.path() / formatted("{}.nird", seed));
  return agreement;
}

}  // namespace gfc::test
