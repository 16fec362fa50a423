#include "debugger/remembered_locals.h"

namespace gfc::debugger {

RememberedLocals::Key RememberedLocals::key_for(std::uint32_t monster, const Activation& call) {
  return call.routine->frame->waits() ? Key{call.routine, monster, call.frame}
                                      : Key{call.routine, call.run.value_or(0), 0};
}

RememberedLocals::Local& RememberedLocals::at(std::uint32_t monster, const Activation& call, std::uint32_t index) {
  const std::size_t count = call.routine->function->named_locals.size();
  return calls_.try_emplace(key_for(monster, call), count).first->second[index];
}

const RememberedLocals::Local* RememberedLocals::find(std::uint32_t monster, const Activation& call,
                                                      std::uint32_t index) const {
  const auto found = calls_.find(key_for(monster, call));
  return found == calls_.end() || found->second[index].bytes.empty() ? nullptr : &found->second[index];
}

void RememberedLocals::keep_only(const std::vector<engine::Session::Monster>& monsters) {
  std::erase_if(calls_, [&](const auto& entry) {
    return !entry.first.routine->frame->waits() || !has_monster(monsters, entry.first.owner);
  });
}

std::size_t RememberedLocals::size_in_bytes() const {
  std::size_t size = 0;
  for (const auto& entry : calls_) {
    size += sizeof entry;
    for (const Local& local : entry.second) size += sizeof local + local.bytes.size();
  }
  return size;
}

}  // namespace gfc::debugger
