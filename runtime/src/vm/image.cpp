// Makes a verified file ready to run.

#include <algorithm>

#include "decoder.h"

namespace gfc::runtime::bytecode {
namespace {

Routine::Needs greatest_needs(const File& file) {
  Routine::Needs most;
  for (const Kind& kind : file.kinds) {
    for (const std::uint32_t routine : kind.entries) {
      const Routine::Needs& needs = file.routines[routine].needs;
      most = {.stack = std::max(most.stack, needs.stack),
              .bases = std::max(most.bases, needs.bases),
              .host_slots = std::max(most.host_slots, needs.host_slots)};
    }
  }
  return most;
}

ExternPlan plan_for(const File& file, const Extern& declared, const sbl_extern& callee) {
  using enum Passing::Way;
  ExternPlan plan{passings_of(file, declared), 0, price::extern_call, callee};
  plan.is_plain = plan.passings.size() <= std::tuple_size_v<decltype(Step::slots)>;
  for (const auto [way, size, type] : plan.passings) {
    if (way == checked_copy) plan.copied_bytes += size;
    plan.price += 1 + size / bytes_per_unit;
    if (way == boolean || way == member || way == text || way == checked_copy) plan.is_plain = false;
    if (!plan.is_plain) continue;
    if (way == pointer || way == record || way == output) plan.pointers |= 1U << plan.argument_count;
    if (way == output) plan.output_size = size;
    way == word_result || way == bool_result ? plan.result_size = size : ++plan.argument_count;
  }
  return plan;
}

/// For each routine, the least number of states among the kinds that can run it.
std::vector<std::uint32_t> fewest_states(const File& file) {
  std::vector<std::uint32_t> fewest(file.routines.size(), UINT32_MAX);
  const auto lower = [&](std::uint32_t routine, std::size_t count) {
    fewest[routine] = std::min(fewest[routine], static_cast<std::uint32_t>(count));
  };
  for (const Kind& kind : file.kinds) {
    for (const std::uint32_t routine : kind.entries) lower(routine, file.types[kind.states].names.size());
  }
  for (std::size_t caller = fewest.size(); caller-- > 0;) {
    for (const Instruction& instruction : file.routines[caller].code) {
      if (instruction.op == Op::call) lower(instruction.numbers[0], fewest[caller]);
    }
  }
  return fewest;
}

std::optional<IdlePath> idle_path_of(std::span<const Draft> drafts) {
  IdlePath path{};
  std::uint32_t index = 0;
  for (; drafts[index].op == made::set; ++index) {
    const Step& set = drafts[index].step;
    // Nothing on the path reads the stack, so what is stored there does not matter.
    if (set.slots[0].base == Slot::stack) continue;
    if (set.slots[0].base != Slot::self || set.numbers[0] != 0 || path.cleared != absent) return std::nullopt;
    path.cleared = set.slots[0].offset;
  }
  for (; drafts[index].op == made::test; index = drafts[index].otherwise) {
    const Step& test = drafts[index].step;
    if (test.slots[1].base != Slot::self || path.check_count == path.checks.size()) return std::nullopt;
    if (path.cleared != absent && may_overlap(test.slots[1], {Slot::self, path.cleared})) return std::nullopt;
    path.checks[path.check_count++] = {test.slots[1].offset, test.numbers[0], test.numbers[1]};
  }
  if (path.check_count == 0 || !counts_up(drafts[index]) || drafts[index + 1].op != made::count_and_finish)
    return std::nullopt;
  const Step &timer = drafts[index].step, &ticks = drafts[index + 1].step;
  if (timer.slots[0].base != Slot::self || ticks.slots[0].base != Slot::self) return std::nullopt;
  path.timer = {timer.slots[0].offset, timer.numbers[1]};
  path.ticks = {ticks.slots[0].offset, ticks.numbers[1]};
  return path;
}

}  // namespace

// An empty slot still needs an address, and every entry point is given a reference.
Scratch::Scratch(const Routine::Needs& needs)
    : stack(static_cast<std::size_t>(needs.stack) + 1),
      bases(static_cast<std::size_t>(needs.bases) + 1),
      arguments(static_cast<std::size_t>(needs.host_slots)),
      values(static_cast<std::size_t>(needs.host_slots)) {}

Image::Image(File verified, Host its_host)
    : file(std::move(verified)),
      host(std::move(its_host)),
      descriptors(file),
      kinds(file.kinds.size()),
      externs(file.externs.size()),
      steps(file.routines.size()),
      own_scratch(greatest_needs(file)),
      shared_scratch(greatest_needs(file)) {
  for (std::uint32_t i = 0; i < kinds.size(); ++i) {
    kinds[i] = {this, &file.kinds[i], &descriptors.kinds[i], {}, file.kinds[i].frame, file.kinds[i].size};
    descriptors.kinds[i].run = run_entry;
    descriptors.kinds[i].code = &kinds[i];
  }
  const auto allow_for = [&](const std::string& name) {
    price_of_names = std::max<std::uint64_t>(price_of_names, name.size() / bytes_per_unit);
  };
  for (const Variable& variable : file.extern_variables)
    extern_bytes = variable.offset + file.types[variable.type].size - sizeof(sbl::Header);
  for (const Kind& kind : file.kinds) allow_for(kind.name);
  for (const Event& event : file.events) allow_for(event.name);
  for (std::size_t i = 0; i < externs.size(); ++i) externs[i] = plan_for(file, file.externs[i], host.externs[i]);
  std::vector<std::optional<IdlePath>> idle_paths(steps.size());
  const std::vector<std::uint32_t> state_counts = fewest_states(file);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const StackReads reads(file, file.routines[i]);
    std::vector<Draft> drafts = drafts_of(*this, file.routines[i], reads, state_counts[i]);
    idle_paths[i] = idle_path_of(drafts);
    steps[i] = steps_for(std::move(drafts), reads);
  }
  for (KindCode& code : kinds) {
    code.entries = std::vector<const Step*>(code.kind->entries.size());
    for (std::size_t i = 0; i < code.entries.size(); ++i) code.entries[i] = steps[code.kind->entries[i]].data();
    code.idle_path = idle_paths[code.kind->entries[SBL_ENTRY_TICK]];
  }
}

LoadedCode::LoadedCode(File file, Host host, EntryPool pool)
    : image_(std::make_unique<Image>(std::move(file), std::move(host))), loan_(pool, image_->descriptors.kinds) {}

LoadedCode::~LoadedCode() = default;

const File& LoadedCode::file() const { return image_->file; }
std::span<const sbl_type> LoadedCode::types() const { return image_->descriptors.kinds; }
std::span<const sbl_event> LoadedCode::events() const { return image_->descriptors.events; }
decltype(sbl_program::log) LoadedCode::log() const { return &image_->log; }

}  // namespace gfc::runtime::bytecode
