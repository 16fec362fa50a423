#include "agree/agreement.h"

#include <algorithm>
#include <array>
#include <sstream>

#include "agree/crowds.h"
#include "agree/generator.h"
#include "agree/harness.h"
#include "agree/worlds.h"
#include "engine/engines.h"
#include "reference/comparison.h"
#include "support/analysed.h"
#include "support/examples.h"
#include "support/games.h"
#include "support/text.h"

namespace gfc::test {
namespace {

struct BuiltEngine {
  std::string name;
  std::vector<std::string> tools;
  std::string gfc_options;
  /// Builds and runs main.c with what gfc wrote to out/. $HOST is the harness, $STRICT the warnings.
  std::string command;
  bool is_big_endian = false;
};

const std::vector<BuiltEngine>& built_engines() {
  static const std::vector<BuiltEngine> table{
      {"object", {}, "", "cc $HOST out/*.o && ./a.out"},
      {"c", {}, "--emit c", "cc $STRICT -O2 $HOST out/*.c && ./a.out"},
      {"c-clang",
       {"clang-21"},
       "--emit c",
       "clang-21 $STRICT -O1 -march=native -ffp-contract=fast -c out/*.c --sysroot=$(cc -print-sysroot)/ && cc $HOST "
       "*.o && ./a.out"},
      {"c-sanitised",
       {},
       "--emit c",
       "cc $STRICT -fsanitize=address,undefined,float-divide-by-zero,float-cast-overflow -fno-sanitize-recover=all "
       "$HOST out/*.c && ASAN_OPTIONS=detect_leaks=0 ./a.out"},
      {"aarch64",
       {"aarch64-linux-gnu-gcc", "qemu-aarch64"},
       "--target aarch64",
       "aarch64-linux-gnu-gcc -static $HOST out/*.o && qemu-aarch64 a.out"},
      {"wasm32",
       {"clang-21", "wasm-ld", "node"},
       "--target wasm32",
       "clang-21 --target=wasm32 -ffreestanding -c $HOST && wasm-ld --no-entry --export=run -z stack-size=1048576 *.o "
       "out/*.o -o a.wasm && "
       "node -e 'WebAssembly.instantiate(fs.readFileSync(\"a.wasm\"), {env: {put: w => console.log(w >>> 0)}}).then(m "
       "=> m.instance.exports.run())'"},
      {"m68k",
       {"m68k-linux-gnu-gcc", "qemu-m68k"},
       "--emit c",
       "m68k-linux-gnu-gcc $STRICT -O2 -static $HOST out/*.c && qemu-m68k a.out",
       true},
      // Outside ISO mode, GCC leaves floats in the 68881's wider registers.
      {"m68k-gnu",
       {"m68k-linux-gnu-gcc", "qemu-m68k"},
       "--emit c",
       "m68k-linux-gnu-gcc -O2 -static $HOST out/*.c && qemu-m68k a.out",
       true}};
  return table;
}

std::string file_for(std::uint32_t seed) { return formatted("p{}.sbl", seed); }

class Program {
 public:
  explicit Program(std::uint32_t seed) : Program(seed, generate_program(seed)) {}
  Program(std::uint32_t seed, const std::string& source)
      : seed_(seed),
        analysed_(file_for(seed), {{file_for(seed), source}, {"gfc.toml", std::string(generated_settings)}}) {
    for (const HarnessExtern* each = harness_externs; each->name != nullptr; ++each)
      externs_[each->name] = engine::address_of(each->function);
  }

  const ir::Module& module() const { return analysed_.behaviour().module(); }

  const sbl_type* load(engine::Engine engine) {
    const ir::Module& flat = analysed_.behaviour().flat();
    return &code_.emplace_back(engine::load(flat, externs_, engine))->type_of(flat.monsters.back());
  }

  HarnessLog run(const sbl_type* type, const sbl_type* later) const {
    HarnessLog log;
    harness_run(type, later, seed_, &log);
    return log;
  }

  void judge(const HarnessLog& log, bool has_other_bytes, Agreement& agreement) {
    const HarnessLog reference = run(load(engine::Engine::interpreter), nullptr);
    agreement.cancellations += reference.cancellations;
    agreement.traps += reference.traps;
    agreement.changes_of_state += reference.changes_of_state;
    agreement.defers += reference.defers;
    agreement.suspensions += reference.suspensions;
    agreement.spawns += reference.spawns;
    agreement.lost_events += reference.lost_events;
    const auto add = [&](const std::string& what) {
      agreement.differences.push_back(formatted("program {}: {}", seed_, what));
    };
    if (reference.faults + log.faults != 0) return add("a call did not end, or a `defer` did not run, exactly once");
    for (int tick = 0; tick < harness_ticks; ++tick) {
      if (log.meaning[tick] != reference.meaning[tick]) return add(formatted("what it does differs at tick {}", tick));
      if (!has_other_bytes && log.bytes[tick] != reference.bytes[tick])
        return add(formatted("its bytes differ at tick {}", tick));
    }
  }

 private:
  std::uint32_t seed_;
  Analysed analysed_;
  ir::Externs externs_;
  std::vector<std::unique_ptr<ir::Executable>> code_;
};

/// Each monster is saved after each tick, loaded by a patched build, saved there, and loaded again by its own.
class Detour {
 public:
  Detour(std::uint32_t seed, Agreement& agreement)
      : seed_(seed), agreement_(agreement), patched_(seed, patched_source(seed)) {
    current = this;
    harness_after_tick = [](const sbl_type* type, void* monster) { current->take(*type, static_cast<char*>(monster)); };
  }
  Detour(const Detour&) = delete;
  Detour& operator=(const Detour&) = delete;
  ~Detour() { harness_after_tick = nullptr; }

 private:
  /// It moves every variable, frame, text and member of the enum.
  static std::string patched_source(std::uint32_t seed) {
    std::string source = generate_program(seed);
    for (const auto& [from, to] : std::vector<std::pair<std::string_view, std::string_view>>{
             {"calm, wary, angry", "angry, odd, calm, wary"},
             {"Mood.wary => { }", "Mood.odd => { }; Mood.wary => { }"},
             {"const k = 3", "const k = 3\nvar added = \"first\"\nstate s9 { }"},
             {"\nprint(", "\nprint(\"added\")\nprint("}})
      source = replaced(source, from, to);
    return source;
  }

  void take(const sbl_type& type, char* bytes) {
    LoneMonster monster(type), same(type), abroad(*type_);
    monster.bytes.assign(bytes, bytes + type.size);
    const std::string save = monster.save();
    if (same.load(save).result != SBL_LOAD_EXACT || same.copy() != monster.copy())
      agreement_.differences.push_back(formatted("program {}: its own build does not load it exactly", seed_));
    // A patch revives a trapped monster, and mends an extern var that the harness has put out of range.
    if (monster.base().status == SBL_TRAPPED || monster.variable("mood") == "3") return;
    const bool goes_on =
        abroad.load(save).result == SBL_LOAD_MIGRATED && monster.load(abroad.save()).result == SBL_LOAD_MIGRATED;
    ++(goes_on ? agreement_.migrations : agreement_.restarts);
    if (goes_on) std::ranges::copy(monster.bytes, bytes);
  }

  static inline Detour* current = nullptr;
  std::uint32_t seed_;
  Agreement& agreement_;
  Program patched_;
  const sbl_type* type_ = patched_.load(engine::Engine::interpreter);
};

HarnessLog run_with_detours(Program& program, std::uint32_t seed, Agreement& agreement) {
  const Detour detour(seed, agreement);
  return program.run(program.load(engine::Engine::interpreter), nullptr);
}

std::string main_for(std::uint32_t first_seed, std::uint32_t count) {
  std::string text = R"(#include "harness.h"
#ifdef __wasm__
__attribute__((import_name("put"))) void put(uint32_t word);
#else
#include <stdio.h>
static void put(uint32_t word) { printf("%lu\n", (unsigned long)word); }
#endif
static void run_one(const sbl_type *type, uint32_t seed) {
  union { HarnessLog log; uint32_t words[sizeof(HarnessLog) / 4]; } result;
  harness_run(type, type, seed, &result.log);
  for (size_t i = 0; i < sizeof result / 4; ++i) put(result.words[i]);
}
void run(void) {
)";
  for (std::uint32_t seed = first_seed; seed < first_seed + count; ++seed)
    text += formatted("  extern const sbl_type M{0}_type;\n  run_one(&M{0}_type, {0});\n", seed);
  return text + "}\nint main(void) { run(); }\n";
}

void compare_built(const BuiltEngine& engine, std::uint32_t first_seed, std::uint32_t count, Agreement& agreement) {
  const Scratch folder;
  folder.write("gfc.toml", generated_settings);
  folder.write("main.c", main_for(first_seed, count));
  for (const char* name : {"harness.h", "harness.c"})
    folder.write(name, read_file(source_root() / "tests/agree" / name));
  folder.copy_in(source_root() / "runtime/include/gfc", "gfc");
  for (std::uint32_t seed = first_seed; seed < first_seed + count; ++seed)
    folder.write(file_for(seed), generate_program(seed));
  const Finished finished =
      folder.shell(formatted("HOST='-I. main.c harness.c' STRICT='-std=c99 -Wall -Wextra -pedantic -Werror'; gfc build "
                             "-j1 -o out {} >&2 && {}",
                             engine.gfc_options, engine.command));
  if (finished.status != 0)
    return agreement.differences.push_back(
        formatted("programs {} to {}: {}", first_seed, first_seed + count - 1, finished.err));

  std::istringstream printed(finished.out);
  for (std::uint32_t seed = first_seed; seed < first_seed + count; ++seed) {
    std::array<std::uint32_t, sizeof(HarnessLog) / sizeof(std::uint32_t)> words{};
    for (std::uint32_t& word : words) printed >> word;
    Program(seed).judge(std::bit_cast<HarnessLog>(words), engine.is_big_endian, agreement);
  }
}

void compare_in_process(const std::string& engine, std::uint32_t seed, Agreement& agreement) {
  if (engine == "reference") return reference::compare_with_reference(seed, agreement);
  if (engine == "crowd")
    return compare_crowd(Program(seed, generate_program(seed, dialect_of(engine))).module(), seed, agreement);
  Program program(seed);
  if (engine == "patched") return program.judge(run_with_detours(program, seed, agreement), true, agreement);
  const sbl_type* compiled = program.load(engine::Engine::jit);
  program.judge(program.run(compiled, seed % 2 == 0 ? compiled : program.load(engine::Engine::interpreter)), false,
                agreement);
}

}  // namespace

std::vector<std::string> engine_names() {
  std::vector<std::string> names = names_in(built_engines());
  names.insert(names.begin(), "jit");
  names.insert(names.end(), {"crowd", "patched", "reference", "world"});
  return names;
}

Dialect dialect_of(const std::string& engine) {
  return engine == "reference" ? Dialect::discrete : engine == "crowd" ? Dialect::solitary : Dialect::whole;
}

std::string missing_tool(const std::string& engine) {
  const BuiltEngine* built = find_named(built_engines(), engine);
  for (const std::string& tool : built != nullptr ? built->tools : std::vector<std::string>()) {
    if (Scratch().shell("command -v " + tool).status != 0) return tool;
  }
  return "";
}

Agreement compare(const std::string& engine, std::uint32_t first_seed, std::uint32_t count) {
  constexpr std::uint32_t batch = 50;
  Agreement agreement;
  const std::uint32_t end = first_seed + count;
  if (engine == "world") {
    for (std::uint32_t seed = first_seed; seed < end; seed += batch)
      compare_worlds(seed, std::min(batch, end - seed), agreement);
    return agreement;
  }
  if (const BuiltEngine* built = find_named(built_engines(), engine)) {
    for (std::uint32_t seed = first_seed; seed < end; seed += batch)
      compare_built(*built, seed, std::min(batch, end - seed), agreement);
    return agreement;
  }
  for (std::uint32_t seed = first_seed; seed < end; ++seed) {
    try {
      compare_in_process(engine, seed, agreement);
    } catch (const std::exception& failure) {
      agreement.differences.push_back(formatted("program {}: {}", seed, failure.what()));
    }
  }
  return agreement;
}

}  // namespace gfc::test
