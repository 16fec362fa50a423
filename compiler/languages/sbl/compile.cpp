#include "languages/sbl/compile.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "languages/sbl/verify/checks.h"
#include "languages/sbl/verify/limit_checks.h"
#include "languages/sbl/verify/map_checks.h"

namespace gfc::sbl {
namespace {

/// Adds what was found to `diagnostics`. It leaves out repeats, which inherited code gives once for each heir, and the
/// warnings in modules, which are reported when those are checked themselves.
void pass_on(std::vector<Diagnostic> found, const Source& file, Diagnostics& diagnostics) {
  std::set<std::tuple<const SourceFile*, std::uint32_t, std::uint32_t, const Code*>> seen;
  for (Diagnostic& each : found) {
    const bool is_wanted = each.severity == Severity::error || each.span.file == file.file;
    if (is_wanted && seen.emplace(each.span.file, each.span.begin, each.span.end, each.code).second)
      diagnostics.add(std::move(each));
  }
}

}  // namespace

bool Compiled::uses_arena() const { return std::ranges::any_of(program_->sources, &Source::is_built_in); }

const ir::Module& Compiled::built() const {
  if (built_) return *built_;
  if (!tests.empty()) built_ = lower_without_tests(*program_);
  if (!is_cancelled() && program_->files.size() > 1) {
    std::vector<std::size_t> own;
    for (const Monster& monster : program_->monsters) {
      if (monster.file == &program_->main_file() && !monster.test) own.push_back(monster.index);
    }
    built_ = ir::select(built_ ? *built_ : whole, own);
  }
  return built_ ? *built_ : whole;
}

Compiled compile(std::vector<Source> sources, const Options& options, Diagnostics& diagnostics) {
  const std::stop_token& cancellation = options.cancellation;
  Diagnostics found;
  std::unique_ptr<Program> program = check(std::move(sources), options, found);
  if (cancellation.stop_requested()) return {};
  Lowered lowered = lower(*program, cancellation);
  if (cancellation.stop_requested()) return {};

  check_returns(*program, lowered.flow, found);
  check_deferred_calls(lowered.flow, found);
  const LimitChecker limits(lowered.whole);
  limits.check_recursion(found);
  // The remaining checks stop at the first that finds an error, since they would mostly report its consequences.
  const auto is_sound = [&] { return diagnostics.error_count() + found.error_count() == 0; };
  if (is_sound()) limits.check_sizes(found);
  if (is_sound()) check_c_names(lowered.whole, program->parents_first.size(), found);
  if (is_sound()) limits.check_tests(lowered.tests, cancellation, found);
  for (const Monster& test : program->monsters) {
    if (test.test && test.test->map && is_sound())
      check_legend(lowered.whole, *test.test->map, std::bind_front(&TestBlock::span_of, &*test.test), found);
  }
  if (is_sound()) warn_of_dead_code(*program, lowered, found);
  if (is_sound()) warn_of_state_mistakes(*program, found);
  if (cancellation.stop_requested()) return {};

  pass_on(found.take(), program->sources.back(), diagnostics);
  return {std::move(program), std::move(lowered)};
}

}  // namespace gfc::sbl
