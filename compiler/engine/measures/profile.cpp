#include "engine/measures/profile.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include <gfc/sbl_values.h>

#include "ir/lower/work_charges.h"

namespace gfc::engine {
namespace {

using ir::Op;

Span line_around(Span span) { return span.file->line(span.file->line_of(span.begin)); }

/// Whether what follows it may run in a later tick, or never.
bool ends_stretch(Op op) { return op == Op::wait || op == Op::call || op == Op::call_extern || op == Op::check; }

/// The way out of a block bears the span of the last statement before it, which need not have run.
bool is_bare_exit(const ir::Instruction& first) {
  return first.marks == 0 &&
         (first.op == Op::jump || first.op == Op::return_ || first.op == Op::join || first.op == Op::run_deferred);
}

bool can_charge(Op op) { return op == Op::call_extern || op == Op::print || op == Op::send || op == Op::spawn; }

}  // namespace

Profile::Profile(Session::Setup& setup) {
  setup.instrument = [this, earlier = std::move(setup.instrument)](ir::Module module) {
    if (earlier) module = earlier(std::move(module));
    count_stretches(module);
    return module;
  };
  setup.instrument_flat = [this](ir::Module& flat) { count_host_calls(flat); };
  setup.probe = [this](sbl_monster& monster, std::uint32_t /*note*/, std::span<const sbl_value> values) {
    Counter& counter = counters_[runtime::sbl::read<std::int32_t>(values.front())];
    ++counter.passes;
    // Until a monster traps, that field holds what it owes: see SBL_CHARGE. More than the whole limit is no
    // measure of work, but the way in which a world stops a monster that its own extern has removed.
    if (counter.collects_charge && monster.status != SBL_TRAPPED && monster.trap <= SBL_WORK_LIMIT)
      counter.charged += std::max(monster.trap, 0);
  };
}

/// The note has the counter's index as its value, which stays right when a recording goes on to another program.
ir::Instruction Profile::add(Counter counter, std::uint32_t note) {
  const Span span = counter.span;
  counters_.push_back(std::move(counter));
  return {.op = Op::note, .operands = {ir::Operand::integer(std::ssize(counters_) - 1)}, .target = note, .span = span};
}

void Profile::count_stretches(ir::Module& module) {
  const auto prices = ir::prices_of_instructions(module);
  const std::uint32_t note = module.add_note({ir::Note::Kind::probe});
  // An initialiser has no host to tell, and it can call the built-in functions.
  std::set<const ir::Function*> initialisers;
  for (const ir::Monster& monster : module.monsters) initialisers.insert(&module.functions[monster.initialise]);
  for (ir::Function& function : module.functions) {
    if (function.span.file == nullptr || initialisers.contains(&function)) continue;
    for (ir::Block& block : function.blocks) {
      ir::Block rewritten;
      Span open_line;
      for (const ir::Instruction& instruction : block) {
        if (const std::int64_t price = prices.at(&instruction); price != 0) {
          const bool has_line = instruction.span.file != nullptr && !(rewritten.empty() && is_bare_exit(instruction));
          const Span span = has_line ? instruction.span : function.span;
          if (std::exchange(open_line, line_around(span)) != line_around(span)) rewritten.push_back(add({span}, note));
          counters_.back().price += price;
        }
        rewritten.push_back(instruction);
        if (ends_stretch(instruction.op)) open_line = {};
      }
      block = std::move(rewritten);
    }
  }
}

void Profile::count_host_calls(ir::Module& flat) {
  const std::uint32_t note = flat.add_note({ir::Note::Kind::probe});
  for (ir::Function& function : flat.functions) {
    for (ir::Block& block : function.blocks) {
      for (const ir::Instruction& instruction : std::exchange(block, {})) {
        block.push_back(instruction);
        if (!can_charge(instruction.op)) continue;
        Counter counter{.span = instruction.span, .collects_charge = true};
        if (instruction.op == Op::call_extern) {
          const ir::Extern& callee = flat.externs[instruction.target];
          if (callee.name != sbl::entity_extern) counter.callee = callee.name;
          // What a hook charges is paid after the next call.
          counter.collects_charge = !callee.is_hook;
        }
        block.push_back(add(std::move(counter), note));
      }
    }
  }
}

std::vector<Profile::Line> Profile::ranked_by(std::uint64_t Line::* figure) const {
  // A recording can hold several versions of a file. A line that is the same in them is one line.
  std::map<std::tuple<Path, std::uint32_t, std::string_view>, Line> lines;
  for (const Counter& counter : counters_) {
    if (counter.passes == 0) continue;
    const Span span = line_around(counter.span);
    Line& line = lines.try_emplace({span.file->path(), span.start().line, span.text()}, Line{span}).first->second;
    line.steps += counter.passes * counter.price + counter.charged;
    if (counter.callee.empty()) continue;
    line.calls += counter.passes;
    line.calls_by_extern[counter.callee] += counter.passes;
  }
  std::vector<Line> ranked;
  for (auto& [place, line] : lines) {
    if (line.*figure != 0) ranked.push_back(std::move(line));
  }
  std::ranges::stable_sort(ranked, std::greater(), figure);
  return ranked;
}

}  // namespace gfc::engine
