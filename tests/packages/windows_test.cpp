// The runtime's archive for Windows: what it holds, and games that are linked with it and run under Wine.

#include "installation.h"

namespace gfc::test {
namespace {

using ::testing::IsSupersetOf;
using ::testing::UnorderedElementsAreArray;

/// A prefix of Wine's own, and its server. Making one takes seconds, so the tests run in one process and share it.
class Wine {
 public:
  Wine() { home_.shell(settings_ + "mkdir \"$WINEPREFIX\" && wineserver -p120 && wine wineboot --init"); }
  Wine(const Wine&) = delete;
  Wine& operator=(const Wine&) = delete;
  ~Wine() { home_.shell(settings_ + "wineserver --kill; wineserver --wait"); }

  /// Has a shell's `wine` use this prefix.
  std::string in_shell() const { return settings_; }

 private:
  Scratch home_;
  /// Without these three libraries, Wine does not offer to download Mono or Gecko, and makes no menus.
  std::string settings_ = formatted(R"(unset DISPLAY WAYLAND_DISPLAY
    export HOME='{0}' WINEPREFIX='{0}/prefix' WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=
    )",
                                    home_.path().string());
};

class PackagesWindows : public ::testing::Test, protected Scratch {
 protected:
  void SetUp() override {
    if (lacks_tool("hash x86_64-w64-mingw32-g++-posix wine wineserver clang-21 lld-link llvm-readobj"))
      GTEST_SKIP() << "it needs MinGW, Wine and LLVM's tools";
    copy_in(package_folder() / "windows/gfc-runtime-" GFC_VERSION "-windows-x86_64", "runtime");
    for (const std::string& name : files_under(source_root() / "examples/tower"))
      write(name, read_file(source_root() / "examples/tower" / name));
  }

  /// Gives all that a script prints, with Linux's ends of lines, and throws if a command fails. In it, `mingw` and
  /// `mingw++` are MinGW's compilers, with the archive's headers.
  std::string output_of(const std::string& script) const {
    static const Wine wine;
    const Finished run = shell(wine.in_shell() + std::string(eventually_in_shell) + R"(set -eo pipefail; exec 2>&1
      mingw() { x86_64-w64-mingw32-gcc-posix -Wall -Wextra -Werror -Iruntime/include "$@"; }
      mingw++() { x86_64-w64-mingw32-g++-posix -std=c++20 -Wall -Wextra -Werror -Iruntime/include "$@"; }
      )" + script);
    if (run.status != 0) throw std::runtime_error(formatted("this failed:\n{}\n{}", script, run.out));
    return replaced(run.out, "\r\n", "\n");
  }

  struct Played {
    std::string output;
    std::string save;
  };

  /// `game` is a command. It starts with no save but `save`.
  Played play(const std::string& game, const std::string& typing, const std::string& save = "") const {
    remove(path() / "tower.sav");
    if (!save.empty()) write("tower.sav", save);
    write("typing", typing);
    std::string output = output_of(game + " < typing");
    return {std::move(output), read("tower.sav")};
  }

  /// Compares a game with the one that is linked with an object on Linux.
  void expect_the_tower(const std::string& game) const {
    output_of(R"(gfc build tower.sbl --program -o linux
      cc -Ilinux game.c linux/tower.o -lgfc_runtime -lstdc++ -lm -o linux/tower)");
    const std::string opening = "crab\nrun 1\nsave\nwisp\nwisp\nrun 2.3\ncrab\nsweep\nrun 0.1\nsweep\nsave\n",
                      ending = "run 4\nsweep\nrun 30\nsave\n";
    const Played on_linux = play("linux/tower", opening), on_windows = play(game, opening);
    // In 25 ticks a crab climbs 25 times its speed, which is a quarter.
    EXPECT_THAT(on_windows.output, ::testing::StartsWith("______C________________________* 0 drunk\nsaved\n"));
    EXPECT_EQ(on_windows.output, on_linux.output);
    EXPECT_TRUE(on_windows.save == on_linux.save);

    const Played to_linux = play("linux/tower", "load\n" + ending, on_windows.save),
                 to_windows = play(game, "load\n" + ending, on_linux.save);
    EXPECT_THAT(to_linux.output, ::testing::StartsWith("load: exact\n"));
    EXPECT_EQ(to_windows.output, to_linux.output);
    EXPECT_FALSE(to_windows.save == on_linux.save);
    EXPECT_TRUE(to_windows.save == to_linux.save);
  }
};

constexpr const char* with_static_library = " -Lruntime/lib -lgfc_runtime -lstdc++ -static -o tower.exe";
constexpr const char* with_dll = " -Lruntime/lib/gfc -lgfc_runtime -o tower.exe; cp runtime/lib/gfc/gfc_runtime.dll .";

TEST_F(PackagesWindows, TheArchiveHasLibrariesSourcesAndLicences) {
  EXPECT_THAT(files_under(path() / "runtime/lib"),
              ElementsAre("gfc/gfc_runtime.dll", "gfc/gfc_runtime.lib", "libgfc_runtime.a"));
  EXPECT_EQ(files_under(path() / "runtime/src"), files_under(source_root() / "runtime/src"));
  EXPECT_THAT(files_under(path() / "runtime"), IsSupersetOf({"include/gfc/monsters.h", "windows.md"}));
  EXPECT_THAT(files_under(path() / "runtime/licences"), ElementsAre("gcc-runtime.txt", "gfc.txt", "mingw-w64.txt"));
  EXPECT_THAT(read("runtime/licences/gcc-runtime.txt"), HasSubstr("GCC RUNTIME LIBRARY EXCEPTION"));
  EXPECT_THAT(read("runtime/licences/mingw-w64.txt"), HasSubstr("winpthreads"));
  EXPECT_THAT(output_of(R"(cmake -S runtime -B out -G Ninja -DCMAKE_SYSTEM_NAME=Windows \
    -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix; ninja -C out -t commands gfc_runtime_shared)"),
              HasSubstr("-o gfc/gfc_runtime.dll"));
}

TEST_F(PackagesWindows, TheDllExportsJustTheCApiAndNeedsOnlyTheSystem) {
  const std::string dll = " runtime/lib/gfc/gfc_runtime.dll | grep -oP ' Name: \\K.*'";
  EXPECT_THAT(lines_of(output_of("llvm-readobj --coff-exports" + dll)), UnorderedElementsAreArray(monsters_c_api()));
  EXPECT_THAT(lines_of(output_of("llvm-readobj --coff-imports" + dll)), ElementsAre("KERNEL32.dll", "msvcrt.dll"));
}

TEST_F(PackagesWindows, AGameIsRecordedToAFileOfAnyName) {
  write("rat.sbl", "extern fn roll() -> int\nmonster Rat { var sum = 0; start state s { sum += roll(); wait 1 } }");
  write("rats.c", R"(#include <gfc/monsters.h>
    #include "out/rat.h"
    int32_t sbl_roll(void *host, sbl_monster *self) { (void)host, (void)self; return 3; }
    int main(void) {
      sbl_world *world = sbl_world_create(&rat_program, 0, NULL);
      sbl_world_spawn(world, "Rat", NULL, 0);
      if (sbl_world_record(world, "zo\xEB.nird", 0) || !sbl_world_record(world, "zo\xC3\xAB.nird", 9000)) return 1;
      for (int tick = 0; tick < 2000; ++tick) sbl_world_tick(world);
      return 0;
    })");
  const std::string output = output_of(
      formatted("gfc build rat.sbl --record --target x86_64-w64-windows-gnu -o out; mingw rats.c out/rat.o {}\n"
                "LC_ALL=C.UTF-8 wine tower.exe; gfc run zoë.nird",
                with_dll));
  EXPECT_THAT(output, HasSubstr("its name is not in UTF-8"));
  EXPECT_THAT(output, HasSubstr("ticks from tick 1"));
  EXPECT_THAT(output, HasSubstr("sum = 6000"));
}

TEST_F(PackagesWindows, TheTowerPlaysFromAnObject) {
  output_of(
      formatted("gfc build tower.sbl --program --target x86_64-w64-windows-gnu -o out\n"
                "mingw -Iout game.c out/tower.o{}",
                with_static_library));
  expect_the_tower("wine tower.exe");
}

TEST_F(PackagesWindows, TheTowerPlaysFromC) {
  output_of(formatted("gfc build tower.sbl --program --emit c -o out; mingw -O2 -Iout game.c out/tower.c{}",
                      with_static_library));
  expect_the_tower("wine tower.exe");
}

TEST_F(PackagesWindows, TheTowerPlaysFromBytecodeWithEitherLibrary) {
  for (const char* linking : {with_static_library, with_dll}) {
    output_of(
        formatted("gfc build tower.sbl --program --emit bytecode -o out; mingw -DBYTECODE -Iout game.c{}", linking));
    expect_the_tower("wine tower.exe out/tower.sbc");
  }
}

TEST_F(PackagesWindows, TheTowerReloadsBytecodeWhileItRuns) {
  const auto play_through_an_edit = [&](const std::string& game) {
    remove(path() / "tower.sav");
    const std::string output = output_of(R"(
      build() { gfc build tower.sbl --program --emit bytecode -o out > /dev/null; }
      cp first.sbl pests.sbl; build; : > log
      { printf 'crab\nrun 1\n'
        eventually grep -q drunk log
        sed -i 's/speed = 0.25/speed = 0.125; var fear = 3/' pests.sbl; build
        printf 'crab\nrun 1\nsave\n'
      } | )" + game + " out/tower.sbc > log; cat log");
    return Played{output, read("tower.sav")};
  };
  output_of(formatted(R"(cp pests.sbl first.sbl; gfc build tower.sbl --program --emit bytecode -o out
    cc -DBYTECODE -Iout game.c -lgfc_runtime -lstdc++ -lm -o tower; mingw -DBYTECODE -Iout game.c{})",
                      with_dll));
  const Played on_linux = play_through_an_edit("./tower"), on_windows = play_through_an_edit("wine tower.exe");
  // The first crab has got to its landing, and the second has climbed 25 eighths.
  EXPECT_THAT(on_windows.output, HasSubstr("\nreload: migrated\n"));
  EXPECT_THAT(on_windows.output, HasSubstr("\n___C____C______________________* 0 drunk\n"));
  EXPECT_EQ(on_windows.output, on_linux.output);
  EXPECT_TRUE(on_windows.save == on_linux.save);
}

// Microsoft's own headers and start-up code are not to be had on Linux. So the game is compiled for Microsoft's ABI
// with MinGW's headers, and starts here.
TEST_F(PackagesWindows, LldLinkTakesTheObjectForMsvcAndTheImportLibrary) {
  write("start.c", R"(int _fltused;
    int main(int, char**);
    _Noreturn void exit(int);
    void start(void) { exit(main(0, 0)); })");
  output_of(R"(gfc build tower.sbl --program --target x86_64-pc-windows-msvc -o out
    mingw=/usr/x86_64-w64-mingw32
    clang-21 --target=x86_64-pc-windows-msvc -fno-ms-compatibility -fgnuc-version=12 -D_UCRT \
      -isystem $mingw/include -Iruntime/include -Iout -c game.c start.c
    lld-link /entry:start /subsystem:console /out:tower.exe game.o start.o out/tower.o runtime/lib/gfc/gfc_runtime.lib \
      $mingw/lib/lib{ucrt,kernel32}.a
    cp runtime/lib/gfc/gfc_runtime.dll .)");
  expect_the_tower("wine tower.exe");
}

TEST_F(PackagesWindows, ABadMapIsAnErrorWhicheverSideHasExceptions) {
  write("pup.sbl", "use arena\nmonster Pup { param pace = 0.5; start state s { wait 1 } }");
  write("maps.cpp", R"cpp(
#include <cstdio>
#include <gfc/arena.h>
#include "pup.h"
    using namespace gfc::runtime::sbl;
    void show(MapPlace at, const char* message) {
      std::printf("%d %d-%d %s\n", int(at.line), int(at.begin), int(at.end), message);
    }
    int main() {
      std::setvbuf(stdout, nullptr, _IONBF, 0);
      const std::string_view bad[] = {"@..A", "wait soon"}, unfit[] = {"@..A", "", "A = Pup(pace = [1])"};
      const MapMistake mistake = std::get<MapMistake>(ArenaMap::try_read(bad));
      show(mistake.place, mistake.message.c_str());
      Arena arena(std::get<ArenaMap>(ArenaMap::try_read(unfit)), 0);
      arena.spawn(Pup_type);
      std::fflush(stderr);
      arena.shielded([&] { std::printf("%u monsters\n", arena.size()); });
#ifdef __cpp_exceptions
      try {
        ArenaMap::read(bad);
      } catch (const MapError& error) {
        show(error.place, error.what());
      }
      arena.shielded([] { throw 7; });
      try {
        arena.tick();
      } catch (int thrown) {
        std::printf("caught %d\n", thrown);
      }
#endif
    })cpp");
  const std::string mistake = "1 5-9 this must be a whole number from 0 to 2147483647\n",
                    without = mistake + "gfc: line 3, column 16 of the map: this must be a number\n0 monsters\n",
                    with = without + mistake + "caught 7\n";
  output_of("gfc build pup.sbl --emit c -o out; mingw -c out/pup.c -o pup.obj; cc -c out/pup.c");
  // The runtime has exceptions on Linux, and none on Windows.
  for (const auto& [flags, expected] : {std::pair("", with), {"-fno-exceptions -fno-rtti", without}}) {
    EXPECT_EQ(output_of(formatted("c++ -std=c++20 {} -Iout maps.cpp pup.o -lgfc_runtime; ./a.out", flags)), expected);
    EXPECT_EQ(output_of(formatted("mingw++ {} -Iout maps.cpp pup.obj -Lruntime/lib -lgfc_runtime -static; wine a.exe",
                                  flags)),
              expected);
  }
}

}  // namespace
}  // namespace gfc::test
