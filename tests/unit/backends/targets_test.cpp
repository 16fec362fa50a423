// What objects need from the game's link, and how they behave in its process, on every target.

#include <regex>
#include <set>

#include "agree/generator.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

/// Large copies that may overlap, large zeroings, floats, and more than a page of stack.
constexpr std::string_view grid = R"(
  extern fn look(cells: [int; 2000]) -> float
  monster Grid {
    var rows: [[int; 100]; 4]
    var from = 1
    var to = 0
    start state s {
      var cells: [int; 2000]
      rows[from][7] = 42
      rows[to] = rows[from]
      cells[tick] = rows[0][7]
      from = int(sqrt(look(cells))); to = random(0, 4)
      wait 1
    }
  })";

/// The names in those rows of the manual's table of symbols.
std::set<std::string> stated_symbols(const std::vector<std::string>& rows) {
  std::set<std::string> symbols;
  const std::regex name("`(\\w+)`");
  for (const std::string& line : lines_of(read_file(source_root() / "docs/embedding.md"))) {
    if (std::ranges::none_of(rows, [&](const std::string& row) { return line.starts_with("| " + row + " |"); }))
      continue;
    for (std::sregex_iterator found(line.begin(), line.end(), name), end; found != end; ++found)
      symbols.insert((*found)[1]);
  }
  return symbols;
}

struct Target {
  /// Or `c`.
  std::string triple;
  /// Its row in the manual, beside that of every target.
  std::string row;
};

std::ostream& operator<<(std::ostream& out, const Target& target) { return out << target.triple; }

class SblTarget : public ::testing::TestWithParam<Target>, public Scratch {
 protected:
  void SetUp() override {
    if (lacks_tool("llvm-nm --version")) GTEST_SKIP() << "LLVM's tools are not on PATH";
    write("grid.sbl", grid);
  }

  std::string output_of(const std::string& command) const {
    const std::string& triple = GetParam().triple;
    const std::string options =
        triple == "c" ? "--emit c >&2 && (cd out && cc -O1 -fno-stack-protector -c *.c)" : "--target " + triple;
    const Finished finished = shell(formatted("gfc build -j1 -o out {} >&2 && {}", options, command));
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
  }
};

TEST_P(SblTarget, NeedsOnlyTheSymbolsThatTheManualStates) {
  write("generated.sbl", generate_program(7));
  write("hop.sba", "Reposition: 450, yGround, Linear, 100\n");
  for (const char* file : {"Actions/dance_actor5.sba", "Metadata/cat.meta", "Images/cat_body.png", "Images/cat_jaw.png",
                           "Images/cat_head.png"})
    write(Path("words") / file, read_file(source_root() / "examples/words" / file));
  const std::set<std::string> stated = stated_symbols({"Every target", GetParam().row});
  const std::vector<std::string> needed =
      lines_of(output_of("llvm-nm -uj out/{grid,generated,hop,words}.o | grep -v ':$' | grep . | sort -u"));
  // Mach-O puts an underscore before every C name.
  const std::size_t mark = GetParam().row == "Apple" ? 1 : 0;
  EXPECT_THAT(needed, ::testing::Contains(std::string(mark, '_') + "sbl_look"));
  for (const std::string& symbol : needed) {
    const std::string name = symbol.substr(mark);
    EXPECT_TRUE(name.starts_with("sbl_") || name.starts_with("sba_") || stated.contains(name)) << symbol;
  }
}

INSTANTIATE_TEST_SUITE_P(Objects, SblTarget,
                         ::testing::Values(Target{"host", "Linux"}, Target{"aarch64", "Linux"}, Target{"c", "Linux"},
                                           Target{"x86_64-pc-windows-msvc", "Windows"},
                                           Target{"aarch64-pc-windows-msvc", "Windows"},
                                           Target{"x86_64-w64-windows-gnu", "Windows"},
                                           Target{"arm64-apple-macos", "Apple"},
                                           Target{"x86_64-apple-macos11", "Apple"}, Target{"wasm32", "WebAssembly"}),
                         [](const auto& target) { return name_for({target.param.triple, target.index}); });

TEST(SblTargets, TheJitCopiesLargeRows) {
  const Scratch folder;
  folder.write("grid.sbl", replaced(std::string(grid), "extern fn look(cells: [int; 2000]) -> float",
                                    "fn look(cells: [int; 2000]) -> float { print(cells[0]); return 1.0 }"));
  const Finished run = folder.gfc({"run", "grid.sbl", "--ticks", "1"});
  EXPECT_THAT(run.out, HasSubstr("Grid 0: 42\n")) << run.err;
}

TEST(SblTargets, ObjectsThatCannotBeRunHereDescribeTheirFrames) {
  if (lacks_tool("llvm-objdump --version")) GTEST_SKIP() << "LLVM's tools are not on PATH";
  const Scratch folder;
  folder.write("grid.sbl", grid);
  const auto shown = [&](std::string_view triple, std::string_view tool) {
    return folder.shell(formatted("gfc build grid.sbl -o {0} --target {0} >&2 && {1} {0}/grid.o", triple, tool)).out;
  };
  for (const char* triple : {"x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc", "x86_64-w64-windows-gnu"})
    EXPECT_THAT(shown(triple, "llvm-readobj --unwind"), HasSubstr("Grid_tick_all")) << triple;
  // The encoding's top byte says that the function has a frame record, in Apple's compact_unwind_encoding.h.
  for (const auto& [triple, mode] : {std::pair("arm64-apple-macos", "04"), std::pair("x86_64-apple-macos11", "01")}) {
    EXPECT_THAT(shown(triple, "llvm-objdump --unwind-info"),
                ::testing::ContainsRegex(formatted("_Grid_tick_all\n[^\n]*\n *compact encoding: *0x{}", mode)));
  }
}

/// Prints whether a backtrace from inside the extern has reached the caller of `main`.
constexpr std::string_view tracing_game = R"(
  #include <execinfo.h>
  #include <stdio.h>
  #include <gfc/jit.h>
  #include "out/grid.h"
  static void *outermost;
  float sbl_look(void *host, sbl_monster *self, const int32_t *cells) {
    void *frames[64];
    int count = backtrace(frames, 64), found = 0;
    while (count > 0) found += frames[--count] == outermost;
    printf("%d", found);
    return 1;
  }
  static void play(const sbl_type *type) {
    Grid monster;
    type->init(&monster, 0, 0);
    type->tick(&monster, NULL);
  }
  int main(void) {
    outermost = __builtin_return_address(0);
  #ifdef ENGINE
    const gfc_extern externs[] = {GFC_EXTERN(sbl_look)};
    gfc_jit *jit = gfc_jit_create(externs, 1, ENGINE);
    for (int loads = 0; loads < 3 && gfc_jit_load(jit, "grid.sbl", NULL); ++loads) play(gfc_jit_type(jit, "Grid"));
    gfc_jit_destroy(jit);
    sbl_look(NULL, NULL, NULL);
  #else
    play(&Grid_type);
  #endif
  })";

class SblBacktrace : public ::testing::Test, public Scratch {
 protected:
  std::string output_of(const std::string& command) const {
    write("grid.sbl", grid);
    write("game.c", tracing_game);
    copy_in(source_root() / "runtime/include/gfc", "gfc");
    const Finished game = shell(command);
    EXPECT_EQ(game.status, 0) << game.err;
    return game.out;
  }
};

TEST_F(SblBacktrace, PassesThroughAnObject) {
  EXPECT_EQ(output_of("gfc build -o out >&2 && cc -I. game.c out/grid.o && ./a.out"), "1");
}

TEST_F(SblBacktrace, PassesThroughAnObjectForArm) {
  if (lacks_tool("command -v aarch64-linux-gnu-gcc && command -v qemu-aarch64")) GTEST_SKIP();
  EXPECT_EQ(output_of("gfc build -o out --target aarch64 >&2 && aarch64-linux-gnu-gcc -I. -static game.c out/grid.o && "
                      "qemu-aarch64 a.out"),
            "1");
}

TEST_F(SblBacktrace, PassesThroughHotReloadedCodeAndOutlivesIt) {
  for (const char* engine : {"GFC_JIT", "GFC_INTERPRETER"})
    EXPECT_EQ(output_of(formatted("gfc build -o out >&2 && cc -DENGINE={} game.c -lgfc && ./a.out", engine)), "1111");
}

TEST(SblTargets, AWebAssemblyObjectRunsInASharedModuleAtAnyAddress) {
  if (lacks_tool("command -v clang-21 && command -v wasm-ld && command -v node")) GTEST_SKIP();
  const Scratch folder;
  // Its code takes the addresses of a text and of a table.
  folder.write("bard.sbl", R"(
    extern fn say(line: text, n: int)
    monster Bard { start state s { say(["no", "yes"][id], [7, 42, 9][id]); wait } })");
  folder.write("game.c", R"(
    #include "out/bard.h"
    static int heard;
    void sbl_say(void *host, sbl_monster *self, const char *line, int32_t n) { heard = 1000 * n + line[0]; }
    __attribute__((export_name("run"))) int run(void) {
      Bard monster;
      Bard_type.init(&monster, 1, 0);
      Bard_type.tick(&monster, NULL);
      return heard;
    })");
  folder.write("load.js", R"(
    const word = (value, mutable) => new WebAssembly.Global({value: "i32", mutable}, value);
    const env = {
      memory: new WebAssembly.Memory({initial: 2}),
      __indirect_function_table: new WebAssembly.Table({element: "anyfunc", initial: 64}),
      __memory_base: word(4096), __table_base: word(9), __stack_pointer: word(131072, true),
    };
    const {exports: game} = new WebAssembly.Instance(new WebAssembly.Module(require("fs").readFileSync("a.wasm")), {env});
    game.__wasm_apply_data_relocs();
    console.log(game.run());)");
  const Finished game = folder.shell(
      "gfc build -o out --target wasm32 >&2 && clang-21 --target=wasm32 -ffreestanding -fPIC -c game.c && "
      "wasm-ld --experimental-pic -shared -Bsymbolic game.o out/bard.o -o a.wasm && node load.js");
  EXPECT_EQ(game.out, formatted("{}\n", 42'000 + 'y')) << game.err;
}

}  // namespace
}  // namespace gfc::test
