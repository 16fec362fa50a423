#include "languages/sbl/verify/limit_checks.h"

#include <algorithm>
#include <ranges>

#include "ir/lower/layout.h"
#include "languages/sbl/codes.h"
#include "support/limits.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

void report_recursion(const std::vector<const ir::Instruction*>& cycle, Diagnostics& diagnostics) {
  constexpr std::size_t most_calls_shown = 8;
  const std::string_view first = cycle.back()->span.text();
  std::vector<std::string> chain{std::string(first)};
  const std::span shown = std::span(cycle).first(std::min(cycle.size() - 1, most_calls_shown));
  for (const ir::Instruction* call : shown) chain.emplace_back(call->span.text());
  if (shown.size() + 1 < cycle.size()) chain.emplace_back("…");
  Diagnostic& diagnostic = diagnostics.report(codes::sbl::recursion, cycle.back()->span,
                                              "`{0}` calls itself ({1} → {0}), but nothing may recurse; use a loop",
                                              first, joined(chain, " → "));
  for (std::size_t i = 0; i < shown.size(); ++i)
    diagnostic.relate(shown[i]->span, formatted("`{}` calls `{}` here", chain[i], chain[i + 1]));
}

/// Scalar temporaries live in registers.
bool is_on_stack(const ir::Module& module, const ir::Local& local) {
  return !local.name.empty() || module.types.is_bulky(local.type);
}

}  // namespace

LimitChecker::LimitChecker(const ir::Module& module)
    : module_(module), graph_(module), stacks_(module.functions.size()) {
  for (const ir::FunctionId id : graph_.callees_first) {
    Stack& stack = stacks_[id];
    for (const ir::Instruction* call : graph_.calls[id]) {
      stack.callees_bytes = std::max(stack.callees_bytes, stacks_[call->target].bytes);
      stack.calls = std::max(stack.calls, stacks_[call->target].calls + 1);
    }
    stack.bytes = stack.callees_bytes;
    for (const ir::Local& local : module.functions[id].locals) {
      if (is_on_stack(module, local)) stack.bytes += module.types[local.type].size;
    }
  }
}

void LimitChecker::check_recursion(Diagnostics& diagnostics) const {
  for (const auto& cycle : graph_.cycles) report_recursion(cycle, diagnostics);
}

void LimitChecker::check_stacks(Diagnostics& diagnostics) const {
  for (const ir::FunctionId id : graph_.callees_first) {
    const Stack& stack = stacks_[id];
    if (stack.calls == limits::call_depth + 1) {
      diagnostics.report(codes::stack_too_large, module_.functions[id].span,
                         "this starts a chain of calls longer than the limit of {}", limits::call_depth);
    }
    const bool was_reported = stack.callees_bytes > limits::stack_bytes;
    if (was_reported || stack.bytes <= limits::stack_bytes) continue;
    diagnostics.report(
        codes::stack_too_large, module_.functions[id].span,
        "the locals here and in what this calls take {} bytes, above the limit of {} KiB; make large arrays "
        "variables of the monster, and use them an element at a time",
        stack.bytes, limits::stack_bytes / limits::kibibyte);
  }
}

void LimitChecker::check_sizes(Diagnostics& diagnostics) const {
  check_stacks(diagnostics);
  if (diagnostics.error_count() != 0) return;
  const ir::Layout layout(module_, graph_);
  for (std::size_t i = 0; i < module_.monsters.size(); ++i) {
    if (layout.monsters[i].size <= limits::monster_bytes) continue;
    diagnostics.report(codes::monster_too_large, module_.monsters[i].span,
                       "`{}` takes at least {} bytes, above the limit of {} MiB for a monster",
                       module_.monsters[i].name, layout.monsters[i].size, limits::monster_bytes / limits::mebibyte);
  }
}

std::vector<bool> LimitChecker::harmless_stand_ins() const {
  constexpr std::uint64_t usual_frame = 256;
  const ir::Layout layout(module_, graph_);
  // A stand-in's frame takes the place of an extern action's sbl_call, so a monster's frames grow by less than this.
  constexpr std::uint64_t most_growth = 2 * usual_frame / sizeof(sbl_call);
  const bool has_room = std::ranges::all_of(layout.monsters, [](const ir::MonsterLayout& monster) {
    return monster.frame + (monster.size - monster.frame) * most_growth <= limits::monster_bytes;
  });
  Stack deepest;
  for (const Stack& stack : stacks_)
    deepest = {.bytes = std::max(deepest.bytes, stack.bytes), .calls = std::max(deepest.calls, stack.calls)};
  // One that calls no extern comes to no other stand-in, so it can only end a chain of calls.
  const std::vector<bool> calls_extern = ir::functions_reaching(
      module_, graph_, [](const ir::Instruction& each) { return each.op == ir::Op::call_extern; });
  std::vector<bool> is_harmless(stacks_.size());
  for (ir::FunctionId id = 0; id < is_harmless.size(); ++id) {
    is_harmless[id] = has_room && !calls_extern[id] && layout.frames[id].size <= usual_frame &&
                      deepest.bytes + stacks_[id].bytes <= limits::stack_bytes &&
                      deepest.calls + 1 + stacks_[id].calls <= limits::call_depth;
  }
  return is_harmless;
}

void LimitChecker::check_tests(std::span<const Test> tests, const std::stop_token& cancellation,
                               Diagnostics& diagnostics) const {
  if (std::ranges::none_of(tests, &Test::has_stand_ins)) return;
  // To put a test's module together takes time in step with the whole file, so it is done only where it may matter.
  const std::vector<bool> is_harmless = harmless_stand_ins();
  const auto are_harmless = [&](const ir::StandIns& stand_ins) {
    return std::ranges::all_of(stand_ins | std::views::values, [&](const auto& id) { return !id || is_harmless[*id]; });
  };
  const bool are_shared_harmless = are_harmless(*tests.front().shared_stand_ins);
  for (const Test& test : tests) {
    if (diagnostics.error_count() != 0 || cancellation.stop_requested()) return;
    if (are_shared_harmless && are_harmless(test.stand_ins)) continue;
    const ir::Module selected = test.select_from(module_);
    const LimitChecker with_stand_ins(selected);
    with_stand_ins.check_recursion(diagnostics);
    if (diagnostics.error_count() == 0) with_stand_ins.check_sizes(diagnostics);
  }
}

}  // namespace gfc::sbl
