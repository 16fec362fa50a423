#include "reference/comparison.h"

#include <algorithm>

#include "agree/generator.h"
#include "engine/engines.h"
#include "languages/sbl/language.h"
#include "reference/actor.h"
#include "reference/compiled_player.h"
#include "support/analysed.h"
#include "support/format.h"

namespace gfc::test::reference {
namespace {

using Log = std::vector<std::string>;

/// Calls that are cancelled with nothing in between may be cancelled in any order.
Log with_cancels_sorted(Log log) {
  const auto is_cancel = [](const std::string& line) { return line.find(": cancel ") != std::string::npos; };
  for (auto run = log.begin(); run != log.end();) {
    const auto end = std::find_if_not(run, log.end(), is_cancel);
    std::sort(run, end);
    run = std::find_if(end, log.end(), is_cancel);
  }
  return log;
}

/// The lines around the first that differs.
std::string first_difference(const Log& compiled, const Log& expected) {
  constexpr std::size_t lines_before = 6, lines_after = 4;
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(compiled, expected).in1 - compiled.begin());
  std::string text;
  const auto show = [&](const Log& log, std::size_t from, std::size_t to, std::string_view mark) {
    for (std::size_t i = from; i < std::min(to, log.size()); ++i) text += formatted("\n  {:11}{}", mark, log[i]);
  };
  show(compiled, at - std::min(at, lines_before), at, "both");
  show(compiled, at, at + lines_after, "compiled");
  show(expected, at, at + lines_after, "reference");
  return text;
}

}  // namespace

void compare_with_reference(std::uint32_t seed, Agreement& agreement) {
  const Analysed analysed(
      "p.sbl", {{"p.sbl", generate_program(seed, Dialect::discrete)}, {"gfc.toml", std::string(generated_settings)}});
  const std::string kind = formatted("M{}", seed);

  const ir::Module& flat = analysed.behaviour().flat();
  const auto code = engine::load(flat, externs_for_stage(), engine::Engine::interpreter);
  Stage compiled(seed, compiled_players(flat, *code));
  compiled.play(kind);

  const sbl::Program& program = sbl::compiled_of(analysed.behaviour()).program();
  Rules used;
  Stage expected(seed, [&](Stage& stage, std::string_view name, std::uint32_t id, const NamedValues& parameters) {
    return std::make_unique<Actor>(stage, program, name, id, parameters, used);
  });
  expected.play(kind);

  for (const std::string& rule : used) ++agreement.rules[rule];
  if (!compiled.faults().empty())
    agreement.differences.push_back(formatted("program {}: {}", seed, compiled.faults().front()));
  const Log seen = with_cancels_sorted(compiled.log()), wanted = with_cancels_sorted(expected.log());
  if (seen != wanted) {
    agreement.differences.push_back(
        formatted("program {}: it differs from the reference{}", seed, first_difference(seen, wanted)));
  }
}

}  // namespace gfc::test::reference
