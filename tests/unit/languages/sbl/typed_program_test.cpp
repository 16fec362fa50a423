// What the checker gives to lowering and to the editor.

#include <thread>

#include "languages/sbl/compile.h"
#include "languages/sbl/syntax/parse.h"
#include "support/examples.h"
#include "testing.h"

namespace gfc::test {
namespace {

std::vector<sbl::Source> parsed_alone(const SourceFile& file) {
  ParseContext context;
  std::vector<sbl::Source> sources;
  sources.push_back({sbl::parse(file, context), &file});
  return sources;
}

/// The typed program of a text that has no errors.
struct TypedText {
  explicit TypedText(std::string text) : file("a.sbl", std::move(text)) {
    Diagnostics diagnostics;
    program = sbl::check(parsed_alone(file), {}, diagnostics);
    EXPECT_EQ(diagnostics.error_count(), 0U);
  }

  const sbl::Body* body_of(std::string_view qualified_name) const {
    return std::ranges::find(program->callables, qualified_name, &sbl::Callable::qualified_name)->body;
  }

  sbl::Vantage vantage_at(std::string_view mark) const {
    return program->vantage_at(file.whole().of(file.text().substr(file.text().find(mark), 0)));
  }

  /// Each as `name: type`.
  std::vector<std::string> locals_at(std::string_view mark) const {
    std::vector<std::string> locals;
    for (const sbl::Symbol* local : vantage_at(mark).locals)
      locals.push_back(formatted("{}: {}", local->name.text(), program->name_of(*local->type)));
    return locals;
  }

  SourceFile file;
  std::unique_ptr<sbl::Program> program;
};

TEST(SblTypedProgram, AnHeirSharesEachBodyThatItsOverridesLeaveWithTheSameTypes) {
  const TypedText typed(R"(
const reach = 2
monster Parent {
  const size = 2
  fn step() -> int { return 1 }
  fn reads_constant() -> int { return size }
  fn calls_override() -> int { return step() }
  fn sizes_array() -> int { var row: [int; size]; return row[0] }
  fn reads_hidden_name() -> float { return reach }
  fn compares_state() -> bool { return state == idle }
  start state idle { goto idle }
}
monster Heir extends Parent {
  const size = 3
  const reach = 0.5
  fn step() -> int { return 2 }
})");
  const auto is_shared = [&](std::string_view name) {
    return typed.body_of(formatted("Heir.{}", name)) == typed.body_of(formatted("Parent.{}", name));
  };
  for (const auto* name : {"reads_constant", "calls_override", "state.idle"}) EXPECT_TRUE(is_shared(name)) << name;
  for (const auto* name : {"step", "sizes_array", "reads_hidden_name", "compares_state"})
    EXPECT_FALSE(is_shared(name)) << name;
}

constexpr std::string_view scopes_example = R"(
fn sum(limit: int) -> float {
  /* first */
  var total = 0.0
  for i in 0..limit {
    let at = vec(i, 1)
    /* inside */
    total += at.x
  }
  /* last */
  return total
}
/* outside */)";

TEST(SblTypedProgram, ALocalIsInScopeFromItsDeclarationToTheEndOfItsBlock) {
  const TypedText typed{std::string(scopes_example)};
  EXPECT_THAT(typed.locals_at("/* first"), ElementsAre("limit: int"));
  EXPECT_THAT(typed.locals_at("vec(i"), ElementsAre("limit: int", "total: float", "i: int"));
  EXPECT_THAT(typed.locals_at("/* inside"), ElementsAre("limit: int", "total: float", "i: int", "at: vec"));
  EXPECT_THAT(typed.locals_at("/* last"), ElementsAre("limit: int", "total: float"));
  EXPECT_EQ(typed.vantage_at("/* outside").body, nullptr);
}

TEST(SblTypedProgram, GivesTheTypeThatAnExpressionWouldHaveAtAPlace) {
  const TypedText typed{std::string(scopes_example)};
  const SourceFile question("question", "(at * limit).y");
  const sbl::syntax::Expression expression = *sbl::parse_expression(question.whole());
  EXPECT_EQ(sbl::type_at(*typed.program, typed.vantage_at("/* inside"), expression), ir::Type::real);
  EXPECT_EQ(sbl::type_at(*typed.program, typed.vantage_at("/* last"), expression), std::nullopt);
}

TEST(SblCompile, ReportsAllOrNothingWheneverItIsCancelled) {
  const SourceFile file("a.sbl", read_file(source_root() / "examples/monsters/crab.sbl") +
                                     expanded("«200 × test \"‹n›\" { let crab = spawn Crab; print(crab.step) }⏎»") +
                                     "test \"wrong\" { print(unknown) }\n");
  const auto compile = [&](std::vector<sbl::Source> sources, const std::stop_source& stop) {
    Diagnostics diagnostics;
    const sbl::Compiled compiled = sbl::compile(std::move(sources), {.cancellation = stop.get_token()}, diagnostics);
    EXPECT_EQ(diagnostics.count(), compiled.is_cancelled() ? 0U : 1U);
    return compiled.is_cancelled();
  };
  const std::vector<sbl::Source> sources = parsed_alone(file);
  const std::stop_source never, already;
  already.request_stop();
  EXPECT_FALSE(compile(sources, never));
  EXPECT_TRUE(compile(sources, already));
  for (int delay = 0; delay < 2'000; delay += 50) {
    const std::stop_source stop;
    const std::jthread canceller([&] {
      std::this_thread::sleep_for(std::chrono::microseconds(delay));
      stop.request_stop();
    });
    compile(sources, stop);
  }
}

}  // namespace
}  // namespace gfc::test
