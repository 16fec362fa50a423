// The checker's reasoning about conditions, held to what the runtime's loader does with every answer to every call.

#include <random>
#include <set>

#include <gfc/scene_stage.h>

#include "core/binaries.h"
#include "support/scenes.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

namespace sheep = runtime::sheep;
using runtime::scene::File;

constexpr std::array<std::string_view, 3> times{"110a", "112p", "207a"};
constexpr std::array<std::string_view, 4> calls{R"(GetFlag("a"))", R"(GetFlag("b"))", R"(GetChatCount("c"))",
                                                R"(GetGameVariableInt("d"))"};
using Answers = std::array<std::int32_t, calls.size()>;

class ConditionMaker {
 public:
  ConditionMaker(std::uint32_t seed, bool has_arithmetic) : random_(seed), has_arithmetic_(has_arithmetic) {}

  std::string make(int depth) {
    if (depth == 0 || below(4) == 0) return test();
    const std::string left = make(depth - 1);
    if (below(5) == 0) return formatted("!({})", left);
    const std::string right = make(depth - 1);
    const std::size_t op = below(7);
    if (op >= 5) return formatted("!({}) {} !({})", left, op == 5 ? "==" : "<", right);
    return formatted("({}) {} ({})", left, op < 3 ? "&&" : "||", right);
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }

  std::string test() {
    constexpr std::array comparisons{"==", "!=", ">", "<=", "<", ">="};
    const std::size_t kind = below(has_arithmetic_ ? 8 : 6), comparison = below(6), number = below(3);
    switch (kind) {
      case 0: return formatted("IsCurrentTime(\"{}\")", times.at(number));
      case 1: return std::string(calls.at(below(4)));
      case 2: return formatted("{} {} {}", calls[2], comparisons.at(comparison), number);
      case 3: return formatted("{} {} {}", calls[3], comparisons.at(comparison), static_cast<int>(number) - 1);
      case 4: return formatted("{}.5 {} {}", number % 2, comparisons.at(comparison), calls[3]);
      case 5: return formatted("{} {} 1 - 2 * {}", number, comparisons.at(comparison), calls[3]);
      case 6: return formatted("{} {} {}", calls[3], comparisons.at(comparison), calls.at(number));
      default:
        return formatted("{} {} {} {} {}", calls[2], "+*%/"[below(4)], calls[3], comparisons.at(comparison), number);
    }
  }

  std::mt19937 random_;
  bool has_arithmetic_;
};

/// Lines 2, 4 and 6 declare a position, and line 8 refers to it.
class Location {
 public:
  explicit Location(ConditionMaker maker) {
    for (int i = 0; i < 3; ++i) text_ += formatted("[POSITIONS={{{}}}]\nP\n", maker.make(3));
    text_ += formatted("[ACTORS={{{}}}]\nmodel=m, pos=P\n", maker.make(2));
    Analysed analysed("hal.sif",
                      Sources{{"hal.sif", text_}, {"gfc.toml", R"(sif.timeblocks = ["110a", "112p", "207a"])"}});
    for (const Diagnostic& warning : analysed.warnings()) {
      if (warning.code->name() == "sif/unproven") {
        unproven_.insert(warning.span.start().line);
      } else {
        found_[warning.span.start().line] = warning.message;
      }
    }
    file_ = load_binary<File>("hal.scene", analysed.output(".scene"));
  }

  const std::string& text() const { return text_; }
  /// The messages, by line.
  const std::map<std::uint32_t, std::string>& found() const { return found_; }
  /// Whether the line, or the header above it, is reported as unproven.
  bool is_unproven(std::uint32_t line) const { return unproven_.contains(line) || unproven_.contains((line - 1) | 1U); }

  /// The lines that are at fault with these answers. A header is at fault here if it holds.
  std::vector<std::uint32_t> outcome(std::string_view time, const Answers& answers) const {
    std::vector<std::uint32_t> lines;
    bool is_declared = false;
    for (std::uint32_t i = 0; i < 4; ++i) {
      const bool holds =
          sheep::holds(file_.sections[i].condition, [&](std::string_view, std::span<const sheep::Value> arguments) {
            const auto& argument = std::get<std::string>(arguments[0]);
            return argument.size() > 1 ? std::int32_t{argument == time} : answers.at(argument[0] - 'a');
          });
      if (!holds) continue;
      lines.push_back(2 * i + 1);
      if (is_declared == (i < 3)) lines.push_back(2 * i + 2);
      is_declared = true;
    }
    return lines;
  }

  /// For each line, the timeblocks in which some answers put it at fault. A header is tried with any answers, and
  /// other lines with those that a count can give.
  std::map<std::uint32_t, std::set<std::string>> by_brute_force() const {
    std::map<std::uint32_t, std::set<std::string>> faults;
    for (const std::string_view time : times) {
      for (std::int32_t flags = 0; flags < 4; ++flags) {
        for (std::int32_t numbers = 0; numbers < 5 * 7; ++numbers) {
          const Answers answers{flags % 2, flags / 2, numbers % 5 - 1, numbers / 5 - 3};
          for (const std::uint32_t line : outcome(time, answers)) {
            if (line % 2 == 1 || answers[2] >= 0) faults[line].emplace(time);
          }
        }
      }
    }
    return faults;
  }

 private:
  std::string text_;
  std::map<std::uint32_t, std::string> found_;
  std::set<std::uint32_t> unproven_;
  File file_;
};

std::set<std::string> times_in(const std::string& message) {
  std::set<std::string> named;
  for (const std::string_view time : times) {
    if (message.find(time) != std::string::npos || message.find("every timeblock") != std::string::npos)
      named.emplace(time);
  }
  return named;
}

Answers example_in(const std::string& message) {
  Answers answers{};
  for (std::size_t i = 0; i < calls.size(); ++i) {
    const std::string words = formatted("`{}` is ", calls.at(i));
    if (const std::size_t at = message.find(words); at != std::string::npos)
      answers.at(i) = std::stoi(message.substr(at + words.size()));
  }
  return answers;
}

/// Without arithmetic on two calls, the checker must find just what brute force does. With it, it may find less,
/// but must then say so.
void compare_with_brute_force(bool has_arithmetic) {
  const char* wanted = std::getenv("GFC_ROUNDS");
  std::array<int, 2> findings{};
  for (int seed = 0; seed < (wanted != nullptr ? std::stoi(wanted) : 200); ++seed) {
    const Location location(ConditionMaker(seed, has_arithmetic));
    SCOPED_TRACE(location.text());
    auto faults = location.by_brute_force();
    for (std::uint32_t line = 1; line <= 8; ++line) {
      const bool is_header = line % 2 == 1, is_reported = location.found().contains(line);
      if (!is_reported) {
        ASSERT_TRUE(has_arithmetic || !location.is_unproven(line)) << line;
        // Brute force tries only small numbers, so with arithmetic it cannot tell that a section is dead.
        ASSERT_TRUE(location.is_unproven(line) || (has_arithmetic && is_header) || faults[line].empty() != is_header)
            << "nothing is said of line " << line;
        continue;
      }
      ++findings.at(line % 2);
      const std::string& message = location.found().at(line);
      if (is_header || !has_arithmetic) {
        ASSERT_EQ(is_header ? std::set<std::string>() : times_in(message), faults[line]) << message;
      }
      if (is_header) continue;
      ASSERT_THAT(location.outcome(*times_in(message).begin(), example_in(message)), ::testing::Contains(line))
          << message;
    }
  }
  EXPECT_THAT(findings, ::testing::Each(::testing::Gt(20)));
}

TEST(SceneStages, FindJustWhatBruteForceFinds) { compare_with_brute_force(false); }

TEST(SceneStages, WithArithmeticOnCallsEveryFindingIsTrueAndNoFaultPassesInSilence) { compare_with_brute_force(true); }

std::vector<std::string> findings_in(const std::string& text) {
  return summaries(Analysed("hal.sif", expanded(text)).warnings());
}

TEST(SceneStages, ConditionsOfHundredsOfCallsAreSettled) {
  for (const std::string condition :
       {R"(«300 × (GetFlag("a‹n›") || GetChatCount("b‹n›") > 2) && »1)",
        R"(«300 × GetFlag("a‹n›") && GetFlag("b‹n›") || »0)", R"(«300 × GetFlag("a‹n›") != »0)"}) {
    EXPECT_THAT(findings_in(formatted("[POSITIONS={{{0}}}]\nP\n[POSITIONS={{!({0})}}]\nP\n[ACTORS]\nmodel=m,pos=P\n"
                                      "[MODELS={{({0}) && !({0})}}]\n[POSITIONS={{GetFlag(\"z\") && ({0})}}]\nP",
                                      condition)),
                ElementsAre(HasSubstr(":7: sif/dead-section"), HasSubstr(":9: sif/duplicate-label")));
  }
}

/// 25 pigeons do not fit 24 holes, but no diagram or search shows that quickly.
TEST(SceneStages, AConditionBeyondTheBudgetIsReportedOnce) {
  std::vector<std::string> rules;
  for (int pigeon = 0; pigeon < 25; ++pigeon) {
    std::vector<std::string> places;
    for (int hole = 0; hole < 24; ++hole) {
      places.push_back(formatted("GetFlag(\"{} in {}\")", pigeon, hole));
      for (int other = 0; other < pigeon; ++other)
        rules.push_back(formatted("!({} && GetFlag(\"{} in {}\"))", places.back(), other, hole));
    }
    rules.push_back("(" + joined(places, " || ") + ")");
  }
  const Analysed hard("hal.sif",
                      Sources{{"hal.sif", formatted("[POSITIONS={{{}}}]\nP\nP\n[ACTORS]\nmodel=m,pos=Q\n"
                                                    "[MODELS={{GetFlag(\"a\") && GetFlag(\"b\") && !GetFlag(\"a\")}}]",
                                                    joined(rules, " && "))}});
  EXPECT_THAT(summaries(hard.warnings()),
              ElementsAre(HasSubstr(":1: sif/unproven"), HasSubstr(":5: sif/undefined-reference"),
                          HasSubstr(":6: sif/dead-section")));
}

TEST(SceneStages, AThousandExclusiveSectionsDoNotClash) {
  EXPECT_THAT(
      findings_in(
          R"(«1000 × [POSITIONS={GetGameVariableInt("n") == ‹n›}]⏎P⏎»[POSITIONS={GetGameVariableInt("n") == 700}]
P)"),
      ElementsAre(::testing::AllOf(HasSubstr(":2002: sif/duplicate-label"), HasSubstr("is 700"))));
}

TEST(SceneStages, AGeneratedGameHasOnlyItsOneMistake) {
  const Scratch folder;
  for (const auto& [name, text] : generated_game(3)) folder.write(name, text);
  ASSERT_EQ(folder.shell("ln -s . data/loop && ln -s .. data/up").status, 0);
  Project project;
  // The first location has a specific file for every second timeblock, up to the thirteenth.
  EXPECT_THAT(
      summaries(diagnose(project, folder.path(), false)),
      ElementsAre(HasSubstr("`MARK_0` is missing in 112p, 104p, 207a, 212p, 205p, 307a, 312p, 303p, 306p and 309p")));
}

}  // namespace
}  // namespace gfc::test
