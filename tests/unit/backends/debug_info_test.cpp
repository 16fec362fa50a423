// `gfc build -g`, as gdb and LLVM's tools read it.

#include <regex>

#include "agree/generator.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

/// `volley` and `fire` are small enough to be inlined.
constexpr std::string_view archer = R"(use weapons
extern fn cheer()
monster Archer {
  var arrows = 0
  action volley() {
    wait 2
    fire(arrows)
    arrows += 1
  }
  start state hunt {
    cheer()
    wait 1
    volley()
    wait 100
  }
}
)";

constexpr std::string_view weapons = R"(extern fn shoot(angle: float)
fn fire(count: int) {
  shoot(sin(float(count)))
}
)";

constexpr std::string_view archery_game = R"(#include "out/archer.h"
void sbl_cheer(void *host, sbl_monster *self) {}
void sbl_shoot(void *host, sbl_monster *self, float angle) {}
int main(void) {
  Archer archer;
  Archer_init(&archer, 0, 0);
  for (int i = 0; i < 10; ++i) Archer_tick(&archer, 0);
  return archer.arrows != 1;
}
)";

class DebugInfo : public ::testing::Test, public Scratch {
 protected:
  void SetUp() override {
    write("my ai/archer.sbl", archer);
    write("my ai/weapons.sbl", weapons);
    write("game.c", archery_game);
  }

  std::string output_of(const std::string& command) const {
    const Finished finished = shell(command);
    EXPECT_EQ(finished.status, 0) << command << '\n' << finished.err;
    return finished.out;
  }
};

/// Its parameter is the value of `--emit`.
class Gdb : public DebugInfo, public ::testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    if (lacks_tool("gdb --version")) GTEST_SKIP() << "gdb is not on PATH";
    DebugInfo::SetUp();
  }

  void build(std::string_view source) const {
    output_of(
        formatted("gfc build -g '{}' -o out --emit {} && cc -g -w game.c out/*.[oc] -o game", source, GetParam()));
  }

  /// It runs in another folder, so the sources must be found by their whole paths.
  std::string debug(const std::vector<std::string>& commands) const {
    return output_of(formatted("cd out && gdb -nx -batch -iex 'set debuginfod enabled off' -ex '{}' ../game",
                               joined(commands, "' -ex '")));
  }

  /// "function file:line" for each frame. The C's functions are given the names that the object has.
  static std::vector<std::string> frames_in(const std::string& output) {
    const std::regex frame(R"(#\d+ +(?:0x\w+ in )?(?:do_)?(\S+) \(.*\) at (?:.*/)?(.*))");
    std::vector<std::string> frames;
    for (const std::string& line : lines_of(output)) {
      std::smatch parts;
      if (!std::regex_match(line, parts, frame)) continue;
      frames.push_back(std::regex_replace(parts.str(1), std::regex("\\."), "_") + ' ' + parts.str(2));
    }
    return frames;
  }
};

TEST_P(Gdb, StopsAtALineAndTracesBackThroughActionsToMain) {
  build("my ai/archer.sbl");
  const std::string output = debug({"break weapons.sbl:3", "run", "backtrace"});
  EXPECT_THAT(output, HasSubstr("\n3\t  shoot(sin(float(count)))\n"));
  std::vector<std::string> frames = frames_in(output);
  ASSERT_GE(frames.size(), 5) << output;
  EXPECT_EQ(frames.back(), "main game.c:7");
  frames.resize(4);
  EXPECT_THAT(frames, ElementsAre("fire weapons.sbl:3", "Archer_volley archer.sbl:7", "Archer_state_hunt archer.sbl:13",
                                  "Archer_tick archer.sbl:3"));
}

TEST_P(Gdb, StopsAtALineAsOftenAsItRuns) {
  write("archer.sbl", R"(extern fn cheer()
    monster Archer {
      var arrows = 1
      fn boast() {
        if tick % 5 == 2 {
          cheer()
        }
      }

      start state hunt {
        cheer()
        race {
          cheer()
          loop { boast(); wait 1 }
        } or {
          cheer()
          defer {
            cheer()
          }
          wait 4
        }
      }
    })");
  build("archer.sbl");
  // The body starts in ticks 0, 4 and 8. A line that is first or last in its block is the easiest to get wrong.
  for (const auto& [line, hits] : {std::pair(6, 2), {11, 3}, {13, 3}, {16, 3}, {18, 2}}) {
    EXPECT_THAT(debug({formatted("break archer.sbl:{}", line), "ignore 1 100", "run", "info breakpoints"}),
                ::testing::AllOf(HasSubstr("exited normally"), HasSubstr(formatted("already hit {} times\n", hits))))
        << line;
  }
}

TEST_P(Gdb, FindsTheLinesOfAScript) {
  write("hop.sba", "Idle: 1\nReposition: 450, yGround, Linear, 100\n");
  output_of(
      formatted("gfc build -g hop.sba -o out --emit {} && cc -g -w -shared -fPIC out/hop.[oc] -o game", GetParam()));
  EXPECT_THAT(debug({"info line hop.sba:2", "list hop.sba:2,2"}),
              ::testing::AllOf(HasSubstr("starts at address"), HasSubstr("2\tReposition: 450")));
}

INSTANTIATE_TEST_SUITE_P(DebugInfo, Gdb, ::testing::Values("object", "c"), name_for);

class Dwarf : public DebugInfo, public ::testing::WithParamInterface<std::string> {};

TEST_P(Dwarf, IsValidAndHasInlinedFunctions) {
  if (lacks_tool("llvm-dwarfdump --version")) GTEST_SKIP() << "LLVM's tools are not on PATH";
  write("my ai/hop.sba", "Idle: 1\n");
  output_of(formatted("gfc build -g 'my ai' -o out --target {} && llvm-dwarfdump --verify out/*.o", GetParam()));
  EXPECT_THAT(output_of("llvm-dwarfdump out/archer.o | grep -A1 DW_TAG_inlined_subroutine"),
              ::testing::AllOf(HasSubstr("\"Archer.volley\""), HasSubstr("\"fire\"")));
  EXPECT_THAT(output_of("llvm-dwarfdump --show-sources out/archer.o out/hop.o"),
              ::testing::AllOf(HasSubstr((path() / "my ai/weapons.sbl").string()),
                               HasSubstr((path() / "my ai/hop.sba").string())));
}

INSTANTIATE_TEST_SUITE_P(DebugInfo, Dwarf,
                         ::testing::Values("host", "aarch64", "wasm32", "x86_64-pc-windows-msvc",
                                           "x86_64-w64-windows-gnu", "aarch64-pc-windows-msvc", "arm64-apple-macos",
                                           "x86_64-apple-macos11"),
                         name_for);

TEST_F(DebugInfo, ChangesNeitherTheCodeNorTheDataOfGeneratedPrograms) {
  if (lacks_tool("llvm-objdump --version")) GTEST_SKIP() << "LLVM's tools are not on PATH";
  write("made/gfc.toml", generated_settings);
  for (std::uint32_t seed = 0; seed < 4; ++seed) write(formatted("made/m{}.sbl", seed), generate_program(seed));
  output_of("gfc build made -o plain && gfc build made -o lines -g && llvm-dwarfdump --verify lines/*.o");
  output_of(R"(contents() { cd $1 && llvm-strip --strip-debug *.o && llvm-objdump -s *.o && cat *.h; }
    cmp <(contents plain) <(contents lines))");
  output_of("gfc build made -o lines -g --emit c && cd lines && cc -std=c99 -pedantic-errors -fsyntax-only *.c");
}

TEST_F(DebugInfo, AddsOnlyDirectivesAndCommentsToTheC) {
  // Built-in functions move to the front, so the lines are compared in sorted order.
  output_of(R"(gfc build 'my ai' -o plain --emit c && gfc build 'my ai' -o lines --emit c -g
    code() { grep -v '^#line\|^ */\* [0-9]*:' $1/archer.c | sort; }
    cmp <(code plain) <(code lines))");
  EXPECT_THAT(read("plain/archer.c"), Not(HasSubstr("#line")));
}

TEST_F(DebugInfo, AnyPathCanStandInADirective) {
  write("a \"b\\c?\?/é.sbl", "monster M { start state s { wait 1 } }");
  EXPECT_THAT(
      output_of("gfc build -g a\\ * -o out --emit c && (cat out/*.c; echo __FILE__) | cc -std=c99 -E -P - | tail -n 1"),
      HasSubstr("/a \\\"b\\\\c?\?/é.sbl\""));
}

TEST_F(DebugInfo, IsRefusedForBytecode) {
  const Finished run = gfc({"build", "my ai", "-o", "out", "-g", "--emit", "bytecode"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("-g is for object files and C"));
}

}  // namespace
}  // namespace gfc::test
