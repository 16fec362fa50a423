#include "debugger/call_tracker.h"

#include <algorithm>
#include <cstring>

namespace gfc::debugger {

void CallTracker::begin_step() {
  end_runs();
  has_test_ticked_ = false;
  last_to_tick_.reset();
}

void CallTracker::end_runs() {
  while (!runs_.empty()) end_run();
}

void CallTracker::end_run() {
  const Run& run = runs_.back();
  if (run.is_tick && run.monster.kind->is_test) {
    has_test_ticked_ = true;
  } else if (run.is_tick) {
    last_to_tick_ = run.id;
  }
  calls_.resize(run.first_call);
  last_site_ = run.outer_site;
  runs_.pop_back();
}

void CallTracker::follow(const CodeMap& code, const ProbeSite& site, const sbl_monster& monster,
                         std::span<const sbl_value> values) {
  using enum ir::Probe::Kind;
  if (site.probe.kind == run_begins) {
    runs_.push_back({{&monster, &code.kind(site.probe.index)},
                     monster.id,
                     site.begins_tick,
                     calls_.size(),
                     ++runs_begun_,
                     last_site_});
    return;
  }
  while (runs_.size() > 1 && runs_.back().monster.data != &monster) end_run();
  if (site.routine != nullptr) {
    const Activation& innermost = enter(site);
    if (site.probe.kind == local_written) remember(code.flat().types, innermost, site.probe.index, values);
  } else if (site.probe.kind == run_ends) {
    end_run();
  } else if (site.probe.kind == state_entered) {
    calls_.resize(runs_.back().first_call);
  }
}

/// Without recursion, a probe in a routine that is on the stack shows that all above it have returned.
Activation& CallTracker::enter(const ProbeSite& site) {
  const std::size_t first = runs_.back().first_call;
  std::size_t depth = calls_.size();
  while (depth > first && calls_[depth - 1].routine != site.routine) --depth;
  if (depth == first) {
    push_call(*site.routine);
  } else if (depth < calls_.size()) {
    calls_.resize(depth);
  }
  Activation& innermost = calls_.back();
  innermost.at = site.probe.instruction;
  innermost.statement = site.statement;
  last_site_ = &site;
  return innermost;
}

/// If the last probe was not that of a call to it, an entry point has called it, and all before has returned.
void CallTracker::push_call(const Routine& routine) {
  const Run& run = runs_.back();
  std::uint32_t frame = 0;
  if (calls_.size() > run.first_call && last_site_->callee == &routine) {
    frame = calls_.back().frame + last_site_->callee_frame;
  } else {
    calls_.resize(run.first_call);
    if (routine.role == Routine::Role::body) frame = run.monster.kind->frame_of(routine, *run.monster.data);
  }
  Activation& added = calls_.emplace_back();
  added.routine = &routine;
  added.frame = frame;
  added.run = static_cast<std::uint32_t>(runs_.size() - 1);
}

void CallTracker::remember(const ir::Types& types, const Activation& call, std::uint32_t index,
                           std::span<const sbl_value> values) {
  RememberedLocals::Local& local = locals.at(runs_.back().id, call, index);
  local.address = static_cast<std::byte*>(const_cast<void*>(values.front().data));
  local.run_serial = runs_.back().serial;
  ir::Type type = call.routine->function->named_locals[index].value.type;
  std::uint32_t offset = 0;
  if (local.bytes.empty()) {
    local.bytes.resize(types[type].size);
  } else {
    for (const sbl_value& step : values.subspan(1)) {
      const std::uint32_t part = word_at(static_cast<const std::byte*>(step.data));
      offset += types.part_offset(type, part);
      type = types.part_type(type, part);
    }
  }
  std::memcpy(local.bytes.data() + offset, local.address + offset, types[type].size);
}

std::span<const Activation> CallTracker::calls_of(std::uint32_t monster) const {
  std::size_t end = calls_.size();
  for (auto run = runs_.rbegin(); run != runs_.rend(); end = run++->first_call) {
    if (run->id == monster) return std::span(calls_).subspan(run->first_call, end - run->first_call);
  }
  return {};
}

bool CallTracker::has_ticked(const Subject& monster) const {
  return monster.kind->is_test ? has_test_ticked_ : last_to_tick_ && monster.data->id <= *last_to_tick_;
}

const std::byte* CallTracker::find_local(const sbl_monster& monster, const Activation& call,
                                         std::uint32_t index) const {
  if (const auto offset = call.routine->offset_in_frame(call.routine->function->named_locals[index], call.at))
    return bytes_of(monster) + call.frame + *offset;
  const RememberedLocals::Local* local = locals.find(monster.id, call, index);
  return local != nullptr ? local->bytes.data() : nullptr;
}

void CallTracker::set_local(sbl_monster& monster, const Activation& call, std::uint32_t index, std::uint32_t offset,
                            std::span<const std::byte> bytes) {
  const ir::NamedLocal& named = call.routine->function->named_locals[index];
  RememberedLocals::Local& local = locals.at(monster.id, call, index);
  if (!local.bytes.empty()) std::ranges::copy(bytes, local.bytes.data() + offset);
  // A frame gives the bytes of a local that nothing will read again to another.
  if (const auto slot = call.routine->offset_in_frame(named, call.at)) {
    std::ranges::copy(bytes, reinterpret_cast<std::byte*>(&monster) + call.frame + *slot + offset);
  } else if (call.run && !call.routine->frame->locals.contains(named.value.bits) &&
             !call.routine->is_lost_to_defer(named, call.at) && local.run_serial == runs_[*call.run].serial) {
    std::ranges::copy(bytes, local.address + offset);
  }
}

}  // namespace gfc::debugger
