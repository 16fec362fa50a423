// gfc build --bindings csharp, compiled and run on .NET and on Mono. The C# side is in tests/csharp/.

#include <algorithm>
#include <set>

#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

class CSharp : public ::testing::Test, public Scratch {
 protected:
  void SetUp() override {
    if (lacks_tool("command -v dotnet")) GTEST_SKIP() << "needs the .NET SDK";
    if (!sanitiser_flags().empty()) GTEST_SKIP() << ".NET cannot load a sanitised library";
    copy_in(source_root() / "tests/csharp", "csharp");
    copy_in(source_root() / "examples", "examples");
  }

  /// Gives what the commands print. They must succeed.
  std::string output_of(const std::string& commands) const {
    const Finished finished = shell(formatted("GFC_PREFIX='{}/..'; . csharp/tools.sh\n{}", library_folder(), commands));
    EXPECT_EQ(finished.status, 0) << commands << '\n' << finished.out << finished.err;
    return finished.out;
  }
};

class CSharpOn : public CSharp, public ::testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    if (lacks_tool("command -v " + GetParam())) GTEST_SKIP() << "needs " << GetParam();
    CSharp::SetUp();
  }
};

TEST_P(CSharpOn, PassesItsOwnTests) {
  const std::string passed =
      output_of(formatted("for name in zoo mod other_types; do bind csharp/$name.sbl; done\n"
                          "compile_for_{0} out/zoo.cs csharp/ZooTests.cs csharp/Keeper.cs; run_on_{0}",
                          GetParam()));
  const auto is_a_test = [](const std::string& line) { return line.starts_with("    public static void "); };
  EXPECT_EQ(std::ssize(lines_of(passed)), std::ranges::count_if(lines_of(read("csharp/ZooTests.cs")), is_a_test));
  EXPECT_THAT(output_of("gfc run zoë.nird"), HasSubstr("health = 128"));
}

TEST_P(CSharpOn, PlaysTheTowerAsTheGameInCDoes) {
  output_of(formatted(R"(bind examples/tower/tower.sbl
      compile_for_{} out/tower.cs examples/csharp/Game.cs
      gfc build examples/tower/tower.sbl --program -o native
      cc examples/tower/game.c -Inative native/tower.o -lgfc_runtime -lstdc++ -o tower
      sed -i 's/speed = 0.25/speed = 0.375/' examples/tower/pests.sbl; bind examples/tower/tower.sbl patched)",
                      GetParam()));
  const std::string in_csharp = formatted("run_on_{} out/tower.sbc", GetParam());
  write("first", "crab\nrun 2\nwisp\ncrab\nrun 3\nsweep\nrun 1\nsweep\nsweep\nwisp\nrun 14\nsweep\nsave\n");
  write("second", "load\nrun 1\nsweep\nrun 9\nsave\n");
  for (const std::string commands : {"first", "second"}) {
    const std::string expected = output_of("[[ -e tower.sav ]] && cp tower.sav before; ./tower <" + commands);
    const std::string expected_save = read("tower.sav");
    EXPECT_EQ(output_of(formatted("rm tower.sav; [[ -e before ]] && cp before tower.sav; {} <{}", in_csharp, commands)),
              expected);
    EXPECT_TRUE(read("tower.sav") == expected_save);
  }
  // The crab leaves stair 8 in tick 81, so at the new speed it has climbed 19 * 0.375 more after 100 ticks.
  EXPECT_EQ(output_of(formatted("{}{{ echo crab; echo run 2; eventually grep -qs drunk log; cp patched/tower.sbc out; "
                                "echo run 2; }} | {} >log; cat log",
                                eventually_in_shell, in_csharp)),
            "________C______________________* 0 drunk\nreload: migrated\n_______________C_______________* 0 drunk\n");
}

INSTANTIATE_TEST_SUITE_P(CSharp, CSharpOn, ::testing::Values("dotnet", "mono"), name_for);

TEST_F(CSharp, ChangesOnlyTheNamesThatClash) {
  EXPECT_EQ(
      output_of("bind csharp/awkward.sbl; compile_for_dotnet out/awkward.cs csharp/AwkwardTest.cs; run_on_dotnet"),
      "21\n1 20 30 40 50 5 8\nNamespace_ AB_2 Monster\n");
}

/// Every word of the bindings that starts with a capital, and each again as the name of an attribute.
std::set<std::string> capitalised_words(std::string text) {
  std::ranges::replace_if(text, std::not_fn(is_in_name), '\n');
  std::set<std::string> words;
  for (const std::string& word : lines_of(text)) {
    if (!word.empty() && std::isupper(word[0]) != 0 && word != "SBL" && word.find('_') == std::string::npos)
      words.insert({word, word + "Attribute"});
  }
  return words;
}

TEST_F(CSharp, CompilesWhateverTheProgramsAndTheirPartsAreCalled) {
  std::string types, variables, fields, functions;
  for (const std::string& word : capitalised_words(output_of("bind csharp/zoo.sbl; cat out/zoo.cs"))) {
    // With the underscore, no name is one that C or SBL keeps for itself.
    types += formatted("enum {}_ {{ a }}\n", word);
    variables += formatted("extern var {}_: int\n", word);
    fields += formatted("{}_: int, ", word);
    functions += formatted("extern fn {0}_({0}_: int)\nextern event {0}__({0}_: int)\n", word);
  }
  const std::string monster = "monster m { var v: s; start state a { wait 1 } }\n";
  write("system.sbl", types + "struct s { n: int }\n" + monster);
  write("world.sbl", formatted("{}struct s {{ {}n: int }}\n{}", variables, fields, monster));
  write("2 marshal.sbl", functions + "struct s { n: int }\n" + monster);
  write("empty.sbl", "");
  write("comments.sbl",
        formatted("monster m {{\n/// a\u0085b\u2028c\u2029d\te\nparam {} = 1\nstart state a {{ wait 1 }} }}",
                  std::string(2000, 'x')));
  output_of(R"(for file in *.sbl examples/bestiary/*.sbl; do bind "$file"; done
      compile_for_dotnet -target:library out/*.cs)");
}

TEST_F(CSharp, CompilesWithTheSymbolsOfEachEngine) {
  output_of(R"(bind csharp/zoo.sbl
      for symbols in UNITY_2021_2_OR_NEWER,UNITY_IOS GODOT4_OR_GREATER; do
        compile_for_dotnet -target:library -nullable -define:$symbols out/zoo.cs csharp/Engines.cs
      done)");
}

/// The page has no `console` blocks, since it must be skipped without .NET. A `text` block follows each `sh` block.
TEST_F(CSharp, PrintsWhatItsPageShows) {
  std::vector<std::string> printed, shown;
  for (const Fenced& block : fenced_blocks(read_file(source_root() / "docs/csharp.md"))) {
    if (!block.file.empty()) write(block.file, block.text);
    if (block.language == "sh") printed.push_back(output_of("exec 2>&1\n" + block.text));
    if (block.language == "text") shown.push_back(block.text);
  }
  EXPECT_THAT(shown, Not(IsEmpty()));
  EXPECT_EQ(printed, shown);
}

}  // namespace
}  // namespace gfc::test
