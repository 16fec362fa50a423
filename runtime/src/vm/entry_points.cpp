#include <cstdio>
#include <functional>

#include <gfc/detail/entry_points.h>
#include <gfc/detail/type_calls.h>

namespace gfc::runtime::bytecode {
namespace {

void refuse_entry(void* monster) {
  static std::atomic_flag has_explained;
  if (!has_explained.test_and_set()) {
    std::fputs(
        "gfc: too many kinds of monster are loaded for this one to have plain entry points, so it is stopped; "
        "use a world, or the `run` of its sbl_type\n",
        stderr);
  }
  if (monster != nullptr) *static_cast<sbl_monster*>(monster) = {.status = SBL_STOPPED};
}

void lend_refusals(sbl_type& type) {
  type.init = type.start = [](void* self, std::uint32_t, std::uint32_t) { refuse_entry(self); };
  type.tick = type.stop = [](void*, void*) { refuse_entry(nullptr); };
  type.tick_all = [](void*, std::size_t, void*) { refuse_entry(nullptr); };
  type.deliver = [](void*, void*, std::uint32_t, const void*) { refuse_entry(nullptr); };
}

}  // namespace

void init_in(void* self, std::uint32_t id, std::uint32_t seed, const EntrySlot& slot) {
  sbl::call_init(*slot.load(), self, id, seed);
}

void start_in(void* self, std::uint32_t id, std::uint32_t seed, const EntrySlot& slot) {
  const sbl_type& type = *slot.load();
  const std::array arguments{id, seed};
  type.run(type.code, SBL_ENTRY_START, self, 1, nullptr, arguments.data());
}

void tick_in(void* self, void* host, const EntrySlot& slot) { tick_all_in(self, 1, host, slot); }

void tick_all_in(void* monsters, std::size_t count, void* host, const EntrySlot& slot) {
  sbl::call_tick_all(*slot.load(), monsters, count, host);
}

void deliver_in(void* self, void* host, std::uint32_t event, const void* arguments, const EntrySlot& slot) {
  sbl::call_deliver(*slot.load(), self, host, event, arguments);
}

void stop_in(void* self, void* host, const EntrySlot& slot) { sbl::call_stop(*slot.load(), self, host); }

EntryLoan::EntryLoan(EntryPool pool, std::span<sbl_type> types) : slots_(pool.slots), types_(types) {
  std::size_t lent = 0;
  for (std::size_t i = 0; i < slots_.size() && lent < types.size(); ++i) {
    const sbl_type* free = nullptr;
    if (slots_[i].compare_exchange_strong(free, &types[lent])) pool.lenders[i](types[lent++]);
  }
  for (sbl_type& type : types.subspan(lent)) lend_refusals(type);
}

EntryLoan::~EntryLoan() {
  for (EntrySlot& slot : slots_) {
    const sbl_type* borrower = slot.load();
    if (!std::less()(borrower, types_.data()) && std::less()(borrower, types_.data() + types_.size())) slot = nullptr;
  }
}

}  // namespace gfc::runtime::bytecode
