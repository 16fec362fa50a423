#include "ir/lower/entry_slot.h"

#include <array>
#include <atomic>
#include <utility>

#include "support/failure.h"
#include "support/format.h"

namespace gfc::ir {
namespace {

std::array<std::atomic<const EntrySlot::Target*>, EntrySlot::pool_size> targets;

template <std::size_t index>
void point_at_slot(sbl_type& type) {
  type.init = [](void* self, std::uint32_t id, std::uint32_t seed) { targets[index].load()->init(self, id, seed); };
  type.start = [](void* self, std::uint32_t id, std::uint32_t seed) { targets[index].load()->start(self, id, seed); };
  type.tick = [](void* self, void* host) { targets[index].load()->tick_all(self, 1, host); };
  type.tick_all = [](void* all, std::size_t count, void* host) { targets[index].load()->tick_all(all, count, host); };
  type.deliver = [](void* self, void* host, std::uint32_t event, const void* arguments) {
    targets[index].load()->deliver(self, host, event, arguments);
  };
  type.stop = [](void* self, void* host) { targets[index].load()->stop(self, host); };
}

template <std::size_t... indices>
constexpr auto pool_of(std::index_sequence<indices...> /*all*/) {
  return std::array<void (*)(sbl_type&), sizeof...(indices)>{&point_at_slot<indices>...};
}

}  // namespace

EntrySlot::EntrySlot(const Target& target, sbl_type& type) {
  static constexpr auto pool = pool_of(std::make_index_sequence<pool_size>());
  for (; index_ < pool_size; ++index_) {
    const Target* free = nullptr;
    if (!targets[index_].compare_exchange_strong(free, &target)) continue;
    pool[index_](type);
    return;
  }
  throw Failure(formatted("the interpreter runs at most {} kinds of monster at once", pool_size));
}

EntrySlot::~EntrySlot() { targets[index_] = nullptr; }

}  // namespace gfc::ir
