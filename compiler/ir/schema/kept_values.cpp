#include "ir/schema/kept_values.h"

#include <algorithm>

#include "ir/lower/lifetimes.h"
#include "support/hash.h"

namespace gfc::ir {
namespace {

class KeptValueFinder {
 public:
  KeptValueFinder(const Module& module, const Function& function, const Frame& frame)
      : module_(module),
        function_(function),
        lifetimes_(module, function),
        facts_(function.locals.size()),
        predecessors_(function.blocks.size()),
        live_in_(function.blocks.size(), runtime::sbl::absent) {
    for (LocalId id = 0; id < function.parameter_count; ++id) facts_[id].derivation = id;
    for (const auto& [id, offset] : frame.locals) facts_[id].is_in_frame = true;
    for (BlockId block = 0; block < function.blocks.size(); ++block) {
      for (const BlockId successor : function.blocks[block].back().successors)
        predecessors_[successor].push_back(block);
      for (const Instruction& instruction : function.blocks[block]) visit({block, &instruction});
    }
  }

  KeptValue describe(LocalId id, std::span<const WaitPlace> waits) {
    const Facts& facts = facts_[id];
    mark_live_blocks(id);
    KeptValue kept{id, facts.definition.instruction, facts.derivation};
    const Interval life = lifetimes_.locals[id];
    const auto moment = [&](const WaitPlace& place) { return moment_of(place); };
    for (auto wait = std::ranges::upper_bound(waits, life.first, {}, moment);
         wait != waits.end() && moment_of(*wait) < life.last; ++wait) {
      const auto last_read = facts.last_reads.find(wait->block);
      const bool is_read_in_block = last_read != facts.last_reads.end() && last_read->second > moment_of(*wait);
      const std::vector<BlockId>& successors = function_.blocks[wait->block].back().successors;
      if (!is_read_in_block && std::ranges::none_of(successors, [&](BlockId next) { return live_in_[next] == id; }))
        continue;
      const auto index = static_cast<std::uint32_t>(wait - waits.begin());
      if (kept.live.empty() || kept.live.back().end != index) kept.live.push_back({index, index});
      ++kept.live.back().end;
    }
    return kept;
  }

 private:
  struct Facts {
    bool is_in_frame = false;
    WaitPlace definition{runtime::sbl::absent, nullptr};
    std::uint64_t derivation = 0;
    /// By block, the moment of its last read there.
    std::map<BlockId, std::uint32_t> last_reads;
  };

  std::uint32_t moment_of(WaitPlace place) const {
    return lifetimes_.moment_of(place.block, place.instruction - function_.blocks[place.block].data());
  }

  void add_source(Hash& hash, Operand operand) const {
    if (operand.kind == Operand::Kind::field) {
      const Field& field = module_.fields[operand.bits];
      hash.add(field.former_names.empty() ? field.name : field.former_names.front());
    } else if (operand.is_local()) {
      const std::string& name = function_.locals[operand.bits].name;
      name.empty() ? hash.add(facts_[operand.bits].derivation) : hash.add(name);
    }
  }

  void visit(WaitPlace place) {
    const Instruction& instruction = *place.instruction;
    const Operand& written = instruction.op == Op::store ? instruction.place.root : instruction.result;
    Hash sources;
    for_each_operand(instruction, [&](const Operand& operand) {
      if (&operand == &written) return;
      add_source(sources, operand);
      // An extern action is given its arguments again at each poll.
      if (operand.is_local() && facts_[operand.bits].is_in_frame)
        facts_[operand.bits].last_reads[place.block] = moment_of(place) + (is_polled(module_, instruction) ? 1 : 0);
    });
    if (!written.is_local() || written.bits < function_.parameter_count) return;
    Facts& facts = facts_[written.bits];
    const bool is_first = facts.definition.instruction == nullptr;
    if (is_first) facts.definition = place;
    // A temporary may be written in parts, but a later assignment to a variable does not make it another.
    if (!is_first && !function_.locals[written.bits].name.empty()) return;
    if (instruction.op == Op::call) sources.add(unqualified(module_.functions[instruction.target].name));
    if (instruction.op == Op::call_extern) sources.add(module_.externs[instruction.target].name);
    facts.derivation = sources.add(name_of(instruction.op)).add(facts.derivation).value();
  }

  /// Marks the blocks from whose start a read can be reached without passing the local's declaration.
  void mark_live_blocks(LocalId id) {
    std::vector<BlockId> open;
    for (const auto& [block, moment] : facts_[id].last_reads) open.push_back(block);
    while (!open.empty()) {
      const BlockId block = open.back();
      open.pop_back();
      if (live_in_[block] == id || block == facts_[id].definition.block) continue;
      live_in_[block] = id;
      open.insert(open.end(), predecessors_[block].begin(), predecessors_[block].end());
    }
  }

  const Module& module_;
  const Function& function_;
  Lifetimes lifetimes_;
  /// By local.
  std::vector<Facts> facts_;
  /// By block. The second has the last local that was found to be live at its start.
  std::vector<std::vector<BlockId>> predecessors_;
  std::vector<LocalId> live_in_;
};

}  // namespace

std::vector<KeptValue> kept_values(const Module& module, const Function& function, const Frame& frame,
                                   std::span<const WaitPlace> waits) {
  std::vector<KeptValue> all;
  if (frame.locals.empty()) return all;
  KeptValueFinder finder(module, function, frame);
  for (const auto& [id, offset] : frame.locals) {
    if (KeptValue kept = finder.describe(id, waits); !kept.live.empty()) all.push_back(std::move(kept));
  }
  return all;
}

}  // namespace gfc::ir
