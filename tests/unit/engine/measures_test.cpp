// Holds coverage to the trace on random programs, and checks that neither it nor a profile changes a run.

#include <random>

#include "agree/generator.h"
#include "engine/measures/monster_coverage.h"
#include "engine/measures/profile.h"
#include "ir/trace.h"
#include "languages/sbl/language.h"
#include "support/analysed.h"
#include "testing.h"

namespace gfc::test {
namespace {

/// Each block starts with a call of an extern on a line of its own, so the trace tells how often the block has run.
std::string shouting_block(std::mt19937& random, int depth, bool is_deferred = false) {
  const auto inner = [&] { return shouting_block(random, depth - 1, is_deferred); };
  std::string text = "{\nshout within 0\n";
  for (int i = 0; i < 2 && depth > 0; ++i) {
    switch (random() % (is_deferred ? 4 : 9)) {
      case 0: text += "if random(0, 2) == 0 " + inner(); break;
      case 1: text += "while random(0, 3) == 0 " + inner(); break;
      case 2: text += "repeat 2 " + inner(); break;
      case 3:
        text += "choose { 1 => " + inner();
        text += "; 2 => " + inner() + " }";
        break;
      case 4:
        text += "race " + inner();
        text += " or " + inner();
        break;
      case 5: text += "defer " + shouting_block(random, depth - 1, true); break;
      case 6: text += formatted("if random(0, 4) == 0 {{\nshout within 0\nwait 1\ngoto s{}\n}}", random() % 2); break;
      default: text += "wait 1"; break;
    }
    text += '\n';
  }
  return text + "}";
}

/// The only test of a source, traced.
class TracedTest {
 public:
  explicit TracedTest(const std::string& source)
      : analysed_("m.sbl", Sources{{"m.sbl", source}, {"gfc.toml", std::string(generated_settings)}}) {
    const sbl::Compiled& compiled = sbl::compiled_of(analysed_.behaviour());
    scenario = engine::Scenario::of_test(compiled, compiled.tests.front(), 0);
    engine::declare_monsters(analysed_.behaviour(), analysed_.behaviour().source(), coverage);
  }

  /// It starts the trace afresh.
  engine::Session::Setup setup() {
    trace.clear();
    return {.engine = engine::Engine::interpreter,
            .instrument = [](ir::Module module) { return ir::traced(std::move(module)); },
            .listen = [this](const engine::TraceEntry& entry) { trace.push_back(entry); }};
  }

  /// Gives all that the run did: its trace, and the bytes of its monsters at the end.
  std::string run(const engine::Scenario& variant, engine::Session::Setup with) const {
    const std::unique_ptr<engine::Session> session = variant.start(std::move(with));
    while (session->step()) {
    }
    std::string story;
    for (const engine::TraceEntry& entry : trace) story += formatted("{} {} {}\n", entry.tick, entry.who, entry.text);
    for (const engine::Session::Monster& monster : session->monsters())
      story.append(reinterpret_cast<const char*>(monster.base), monster.type->size);
    return story;
  }

  engine::Scenario scenario;
  engine::Coverage coverage;
  std::vector<engine::TraceEntry> trace;

 private:
  Analysed analysed_;
};

using CountsByLine = std::map<std::uint32_t, std::uint64_t>;

TEST(Measures, CoverageAgreesWithTheTraceOfRandomPrograms) {
  for (std::uint32_t seed = 0; seed < 10; ++seed) {
    std::mt19937 random(seed);
    std::string source = "use arena\nmonster M {\nstart state s0 " + shouting_block(random, 3);
    source += "\nstate s1 " + shouting_block(random, 3) + "\n}\ntest \"t\" { spawn M; wait 30 }";
    SCOPED_TRACE(source);
    TracedTest test(source);
    test.run(engine::covered(test.scenario, test.coverage), test.setup());
    CountsByLine shouts;
    std::uint64_t entries = 0;
    for (const engine::TraceEntry& entry : test.trace) {
      if (entry.text.starts_with("shout")) ++shouts[entry.span.start().line];
      if (entry.kind == engine::TraceEntry::Kind::state) ++entries;
    }
    ASSERT_THAT(shouts, Not(IsEmpty()));

    const engine::Coverage::File file = test.coverage.files().front();
    const std::vector<std::string> lines = lines_of(source);
    for (const auto& [line, count] : file.lines)
      EXPECT_TRUE(!lines[line - 1].starts_with("shout") || count == shouts[line]) << line;
    CountsByLine outcomes;
    for (const engine::Coverage::Branch& branch : file.branches) {
      outcomes[branch.line] += branch.count.value_or(0);
      EXPECT_TRUE(branch.outcome != 0 || branch.count.value_or(0) == shouts[branch.line + 1]) << branch.line;
    }
    for (const auto& [line, total] : outcomes) EXPECT_EQ(total, file.lines.at(line)) << line;
    EXPECT_EQ(file.functions.at(0).count + file.functions.at(1).count, entries);
  }
}

TEST(Measures, NeitherChangesWhatAGeneratedProgramDoes) {
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    TracedTest test(generate_program(seed) + formatted("\ntest \"t\" {{ spawn M{}; wait 48 }}", seed));
    const std::string plain = test.run(test.scenario, test.setup());
    EXPECT_EQ(test.run(engine::covered(test.scenario, test.coverage), test.setup()), plain) << seed;
    engine::Session::Setup setup = test.setup();
    engine::Profile profile(setup);
    EXPECT_EQ(test.run(test.scenario, std::move(setup)), plain) << seed;
    EXPECT_THAT(profile.ranked_by(&engine::Profile::Line::steps), Not(IsEmpty()));
  }
}

}  // namespace
}  // namespace gfc::test
