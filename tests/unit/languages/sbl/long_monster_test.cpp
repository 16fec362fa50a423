// The members of a long monster are converted, and their tokens dropped, before its end is parsed.

#include "support/examples.h"
#include "support/monsters.h"
#include "testing.h"

namespace gfc::test {
namespace {

constexpr int state_count = 800;

/// State n starts on line 3 + 4n.
std::string long_monster() {
  std::string text = "monster M {\n  var sum = 0\n";
  for (int i = 0; i < state_count; ++i)
    text += formatted("  {}state s{} {{\n    sum += {}\n    goto s{}\n  }}\n", i == 0 ? "start " : "", i, i, i + 1);
  return text + formatted("  final state s{} {{ print(sum) }}\n}}\n", state_count);
}

TEST(SblLongMonster, KeepsEveryMember) {
  const Scratch folder;
  folder.write("m.sbl", long_monster());
  EXPECT_THAT(folder.gfc({"run", "m.sbl", "--engine", "interpreter"}).out, HasSubstr("319600")) << "0 + 1 + … + 799";
}

TEST(SblLongMonster, GivesOneErrorForOneMistakeWhereverItIs) {
  const Scratch folder;
  const auto errors_in = [&](const std::string& text) {
    folder.write("m.sbl", text);
    std::vector<std::string> lines = lines_of(folder.gfc({"check", "--format", "concise", "m.sbl"}).out);
    std::erase_if(lines, [](const std::string& line) { return !line.starts_with("m.sbl:"); });
    return lines;
  };
  const std::string text = long_monster();
  for (int i = 1; i < state_count; i += 114) {
    const auto on_line = [](int line) { return ElementsAre(HasSubstr(formatted("m.sbl:{}:", line))); };
    EXPECT_THAT(errors_in(replaced(text, formatted("+= {}\n", i), "+= )\n")), on_line(4 + 4 * i));
    EXPECT_THAT(errors_in(replaced(text, formatted("s{}\n  }}", i + 1), formatted("s{}\n", i + 1))),
                on_line(3 + 4 * i));
  }
  EXPECT_THAT(errors_in(text.substr(0, text.size() - 2)), ElementsAre(HasSubstr("m.sbl:1:11:")));
}

}  // namespace
}  // namespace gfc::test
