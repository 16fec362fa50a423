// What the archive and the .deb hold, and that it runs with nothing else.

#include "installation.h"

namespace gfc::test {
namespace {

using ::testing::IsSupersetOf;
using ::testing::UnorderedElementsAreArray;

class PackagesArchive : public Installation {
 protected:
  std::string tools() const override { return "g++ nm readelf"; }
};

class PackagesDeb : public Installation {
 protected:
  std::string tools() const override { return "dpkg-deb readelf"; }
  PackagesDeb() { create_symlink(package_folder() / "gfc_" GFC_VERSION "_amd64.deb", path() / "gfc.deb"); }
};

TEST_F(PackagesArchive, HasOneFolderWithTheProgramAndAllThatGoesWithIt) {
  EXPECT_EQ(files_under(package_folder() / "unpacked").size(), files_under(prefix()).size());
  EXPECT_THAT(files_under(prefix()),
              IsSupersetOf({"bin/gfc", "lib/libgfc.so", "lib/libgfc_runtime.a", "include/gfc/jit.h",
                            "share/gfc/gamefilm.kicad_sym", "share/doc/gfc/manual/cli.md"}));
  for (const auto& [shell, script] : {std::pair("bash", "bash-completion/completions/gfc"),
                                      {"zsh", "zsh/site-functions/_gfc"},
                                      {"fish", "fish/vendor_completions.d/gfc.fish"}}) {
    EXPECT_EQ(read_file(prefix() / "share" / script), output_of(formatted("\"$GFC/bin/gfc\" completions {}", shell)));
  }
}

TEST_F(PackagesArchive, DoesItsJobWithAnEmptyEnvironment) {
  copy_in(source_root() / "examples", "game");
  const auto bare = [&](const std::string& arguments) { return output_of("env -i \"$GFC/bin/gfc\" " + arguments); };
  EXPECT_THAT(bare("check game"), HasSubstr("no errors or warnings"));
  bare("build game -o out");
  EXPECT_THAT(files_under(path() / "out"), IsSupersetOf({"film/lighthouse.ply", "monsters/crab.o", "words.h"}));
  EXPECT_THAT(bare("test game"), HasSubstr(" 0 failed"));
  write("sum.sbl", "monster Sum { var n = 40; start state add { n += 2; print(\"n is\", n); stop } }\n");
  EXPECT_THAT(bare("run sum.sbl --engine jit"), HasSubstr("n is 42"));
}

TEST_F(PackagesArchive, LooksForNoLibraryButTheSystemsC) {
  for (const char* binary : {"bin/gfc", "lib/libgfc.so", "lib/gfc/libgfc_runtime.so"}) {
    const auto entries = lines_of(output_of(formatted("readelf -d \"$GFC/{}\" | grep -E 'NEEDED|PATH'", binary)));
    EXPECT_THAT(entries, ::testing::Each(::testing::ContainsRegex(R"(NEEDED.*\[(libc|libm|ld-linux-x86-64)\.so)")));
  }
}

TEST_F(PackagesArchive, TheWholeRuntimeLinksWithTheSystemsCompiler) {
  write("game.cpp",
        "#include <gfc/sheep.h>\nint main() { return gfc::runtime::sheep::folded(\"AB\") == \"ab\" ? 0 : 1; }\n");
  const Finished run = as_user(R"(g++ -std=c++20 game.cpp -I"$GFC/include" -L"$GFC/lib" \
    -Wl,--whole-archive -lgfc_runtime -Wl,--no-whole-archive && ./a.out)");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(PackagesArchive, TheLibraryExportsJustTheFunctionsOfItsHeader) {
  const auto declared = lines_of(output_of(R"(grep -oP '^GFC_API .*?\Kgfc_\w+(?=\()' "$GFC/include/gfc/jit.h")"));
  EXPECT_THAT(lines_of(output_of(R"(nm -D --defined-only --format=just-symbols "$GFC/lib/libgfc.so")")),
              UnorderedElementsAreArray(declared));
}

TEST_F(PackagesArchive, TheSharedRuntimeExportsJustTheMonstersCApi) {
  EXPECT_THAT(lines_of(output_of(R"(nm -D --defined-only --format=just-symbols "$GFC/lib/gfc/libgfc_runtime.so")")),
              UnorderedElementsAreArray(monsters_c_api()));
}

TEST_F(PackagesArchive, AGameInCNeedsNoLibraryButTheSharedRuntime) {
  copy_in(source_root() / "examples/tower", "tower");
  // In 25 ticks a crab climbs 25 times its speed, which is a quarter.
  EXPECT_THAT(output_of(R"(cd tower; "$GFC/bin/gfc" build tower.sbl --program --emit bytecode -o out
    gcc -DBYTECODE -Iout -I"$GFC/include" game.c -L"$GFC/lib/gfc" -lgfc_runtime -Wl,-rpath,"$GFC/lib/gfc"
    printf 'crab\nrun 1\n' | ./a.out out/tower.sbc)"),
              HasSubstr("\n______C_"));
}

TEST_F(PackagesArchive, HasTheLicencesThatTheManualLists) {
  const Path folder = prefix() / "share/doc/gfc/licences";
  const auto listed = lines_of(output_of(R"(grep -oP '^\| `\K[\w-]+\.txt' "$GFC/share/doc/gfc/manual/installing.md")"));
  EXPECT_THAT(files_under(folder), UnorderedElementsAreArray(listed));
  for (const std::string& name : listed)
    EXPECT_THAT(read_file(folder / name), ::testing::ContainsRegex("Copyright|\\(C\\)")) << name;
}

TEST_F(PackagesDeb, HasTheArchivesFilesInDebiansPlaces) {
  EXPECT_EQ(output_of("dpkg-deb --contents gfc.deb | cut -d' ' -f1,2 | LC_ALL=C sort -u"),
            "-rw-r--r-- root/root\n-rwxr-xr-x root/root\ndrwxr-xr-x root/root\n");
  output_of("dpkg-deb --extract gfc.deb root");
  std::vector<std::string> expected{"usr/share/doc/gfc/copyright"};
  for (const std::string& file : files_under(prefix()))
    expected.push_back("usr/" + replaced(file, "site-functions", "vendor-completions"));
  EXPECT_THAT(files_under(path() / "root"), UnorderedElementsAreArray(expected));
  EXPECT_EQ(output_of("root/usr/bin/gfc --version"), "gfc " GFC_VERSION "\n");
}

TEST_F(PackagesDeb, DependsOnTheNewestCLibraryThatItsBinariesAskFor) {
  const std::string newest =
      output_of(R"(readelf -V "$GFC/bin/gfc" "$GFC/lib/libgfc.so" | grep -oP 'GLIBC_\K[\d.]+' | sort -V | tail -n 1)");
  EXPECT_EQ(output_of("dpkg-deb --field gfc.deb Package Version Architecture Depends"),
            "Package: gfc\nVersion: " GFC_VERSION "\nArchitecture: amd64\nDepends: libc6 (>= " +
                lines_of(newest).front() + ")\n");
}

}  // namespace
}  // namespace gfc::test
