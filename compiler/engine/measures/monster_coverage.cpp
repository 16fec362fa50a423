#include "engine/measures/monster_coverage.h"

#include <algorithm>
#include <set>

#include <gfc/sbl_values.h>

#include "languages/sbl/language.h"

namespace gfc::engine {
namespace {

using ir::Mark;

/// Finds the count that each mark of a module adds to.
class MarkCounts {
 public:
  MarkCounts(const sbl::Compiled& compiled, const ir::Module& module, Coverage& coverage)
      : module_(module), coverage_(coverage) {
    for (const sbl::Monster& monster : compiled.program().monsters) {
      if (monster.test) test_bodies_.push_back(monster.test->body->extent);
    }
    for (const ir::Monster& monster : module.monsters) {
      for (const ir::State& state : monster.states) state_bodies_.insert(state.body);
    }
  }

  /// Null for a mark that is not counted.
  Coverage::Count* of_mark(ir::FunctionId id, std::uint32_t index) const {
    const ir::Function& function = module_.functions[id];
    const Mark& mark = function.marks[index];
    if (function.is_test || is_in_test(mark.span)) return nullptr;
    if (mark.kind == Mark::Kind::arm) return &coverage_.outcome(mark.span, mark.arm);
    if (mark.kind != Mark::Kind::entry) return &coverage_.statement(mark.span);
    // A state counts when it is entered, and not each time that its body starts over. A guard is only a line.
    const bool is_guard = std::ranges::count(function.marks, Mark::Kind::guard, &Mark::kind) != 0;
    return is_guard || state_bodies_.contains(id) ? nullptr : &coverage_.function(function.span, function.name, false);
  }

  /// For the outcome of taking none of its arms.
  Coverage::Count* of_skipping(const Mark& decision) const {
    return is_in_test(decision.span) ? nullptr : &coverage_.outcome(decision.span, decision.arms);
  }

  Coverage::Count& of_state(const ir::State& state) const {
    const ir::Function& body = module_.functions[state.body];
    return coverage_.function(body.span, body.name, true);
  }

 private:
  bool is_in_test(Span span) const {
    return std::ranges::any_of(test_bodies_, [&](Span body) {
      return span.file == body.file && span.begin >= body.begin && span.begin < body.end;
    });
  }

  const ir::Module& module_;
  Coverage& coverage_;
  std::vector<Span> test_bodies_;
  std::set<ir::FunctionId> state_bodies_;
};

/// By block, the decision that takes none of its arms if the condition of that block's branch is false.
///
/// That outcome has no mark. Nor is it what the arms leave over, since a condition can trap, or wait and be abandoned.
std::map<ir::BlockId, Mark> last_chances_in(const ir::Function& function) {
  std::map<std::uint32_t, ir::BlockId> last_arms;
  ir::for_each_mark(function, [&](std::uint32_t index, ir::InstructionId at) {
    const Mark& mark = function.marks[index];
    if (mark.kind == Mark::Kind::arm && function.marks[mark.decision].can_skip_arms)
      last_arms[mark.decision] = at.block;
  });
  std::map<ir::BlockId, ir::BlockId> branches_to;
  for (ir::BlockId block = 0; block < function.blocks.size(); ++block) {
    const ir::Instruction& last = function.blocks[block].back();
    if (last.op == ir::Op::branch) branches_to[last.successors.front()] = block;
  }
  std::map<ir::BlockId, Mark> chances;
  for (const auto& [decision, arm] : last_arms) {
    // An arm whose condition is a constant is reached by a jump.
    if (branches_to.contains(arm)) chances.emplace(branches_to[arm], function.marks[decision]);
  }
  return chances;
}

/// Adds what one session runs to the coverage.
class SessionCounter {
 public:
  SessionCounter(const sbl::Compiled& compiled, Coverage& coverage) : compiled_(compiled), coverage_(coverage) {}

  ir::Module instrument(ir::Module module) {
    module.probing = std::max(module.probing, ir::Probing::marks);
    for (ir::Function& function : module.functions) {
      for (const auto& [id, decision] : last_chances_in(function)) {
        ir::Block& block = function.blocks[id];
        const std::uint32_t note = module.add_note({ir::Note::Kind::probe, decision.span});
        last_chances_.emplace(note, decision);
        block.insert(
            block.end() - 1,
            {.op = ir::Op::note, .operands = block.back().operands, .target = note, .span = block.back().span});
      }
    }
    return module;
  }

  /// Before its first step.
  void follow(const Session& session) {
    session_ = &session;
    marks_.emplace(compiled_, session.code().module, coverage_);
    counts_.resize(session.code().flat.notes.size());
  }

  void hear(const sbl_monster& monster, std::uint32_t note, std::span<const sbl_value> values) {
    // No probe tells of the first state. A monster cannot leave it without passing a mark there.
    if (have_run_.insert(monster.id).second) count_state_of(monster);
    const ir::Probe& probe = session_->code().flat.notes[note].probe;
    if (probe.kind == ir::Probe::Kind::state_entered) return count_state_of(monster);
    const bool is_last_chance = !values.empty();
    if (is_last_chance && runtime::sbl::read<bool>(values.front())) return;
    std::optional<Coverage::Count*>& count = counts_[note];
    if (!count)
      count =
          is_last_chance ? marks_->of_skipping(last_chances_.at(note)) : marks_->of_mark(probe.function, probe.index);
    if (*count != nullptr) ++**count;
  }

 private:
  void count_state_of(const sbl_monster& monster) {
    // The test itself is not found.
    if (const std::optional<Session::Monster> found = session_->find(monster.id + 1))
      ++marks_->of_state(session_->code().module.monsters[session_->kind_of(*found)].states[monster.state]);
  }

  const sbl::Compiled& compiled_;
  Coverage& coverage_;
  const Session* session_ = nullptr;
  std::optional<MarkCounts> marks_;
  /// Both are by note. A count is looked up when its note is first heard.
  std::map<std::uint32_t, Mark> last_chances_;
  std::vector<std::optional<Coverage::Count*>> counts_;
  /// By id.
  std::set<std::uint32_t> have_run_;
};

}  // namespace

void declare_monsters(const Analysis& analysis, const SourceFile& /*file*/, Coverage& coverage) {
  const sbl::Compiled& compiled = sbl::compiled_of(analysis);
  const ir::Module& module = compiled.whole;
  const MarkCounts counts(compiled, module, coverage);
  // Inherited code is named for the monster that wrote it, so that one must come first. Its functions already do.
  for (const sbl::Monster* monster : compiled.program().parents_first) {
    for (const ir::State& state : module.monsters[monster->index].states) counts.of_state(state);
  }
  for (ir::FunctionId id = 0; id < module.functions.size(); ++id) {
    const ir::Function& function = module.functions[id];
    for (std::uint32_t mark = 0; mark < function.marks.size(); ++mark) counts.of_mark(id, mark);
    for (const auto& [block, decision] : last_chances_in(function)) counts.of_skipping(decision);
  }
}

Scenario covered(Scenario scenario, Coverage& coverage) {
  const sbl::Compiled& compiled = *scenario.programs.front();
  scenario.start = [start = std::move(scenario.start), &compiled, &coverage](Session::Setup setup) {
    const auto counter = std::make_shared<SessionCounter>(compiled, coverage);
    setup.instrument = [counter, earlier = std::move(setup.instrument)](ir::Module module) {
      return counter->instrument(earlier ? earlier(std::move(module)) : std::move(module));
    };
    setup.probe = std::bind_front(&SessionCounter::hear, counter);
    std::unique_ptr<Session> session = start(std::move(setup));
    counter->follow(*session);
    return session;
  };
  return scenario;
}

}  // namespace gfc::engine
