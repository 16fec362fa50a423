#pragma once

#include <array>
#include <atomic>
#include <span>
#include <utility>

#include <gfc/sbl.h>

/// The plain entry points of an sbl_type, such as `tick`, have no argument that says which kind they are for. The
/// virtual machine makes no code, so it lends each kind a set from a pool that was compiled in. The runtime itself
/// calls `run` instead, and so has no limit.
namespace gfc::runtime::bytecode {

/// Null while it is free.
using EntrySlot = std::atomic<const sbl_type*>;

struct EntryPool {
  std::span<EntrySlot> slots;
  /// For each slot, a function that gives a type the entry points which read that slot.
  void (*const* lenders)(sbl_type& type);
};

/// What the entry points go on to. The slot comes last, so that each of them is only two instructions.
void init_in(void* self, std::uint32_t id, std::uint32_t seed, const EntrySlot& slot);
void start_in(void* self, std::uint32_t id, std::uint32_t seed, const EntrySlot& slot);
void tick_in(void* self, void* host, const EntrySlot& slot);
void tick_all_in(void* monsters, std::size_t count, void* host, const EntrySlot& slot);
void deliver_in(void* self, void* host, std::uint32_t event, const void* arguments, const EntrySlot& slot);
void stop_in(void* self, void* host, const EntrySlot& slot);

template <std::size_t size>
class CompiledEntryPool {
 public:
  static EntryPool get() { return {slots, lenders_of(std::make_index_sequence<size>())}; }

 private:
  template <std::size_t i>
  struct Set {
    static void init(void* self, std::uint32_t id, std::uint32_t seed) { init_in(self, id, seed, slots[i]); }
    static void start(void* self, std::uint32_t id, std::uint32_t seed) { start_in(self, id, seed, slots[i]); }
    static void tick(void* self, void* host) { tick_in(self, host, slots[i]); }
    static void tick_all(void* all, std::size_t count, void* host) { tick_all_in(all, count, host, slots[i]); }
    static void deliver(void* self, void* host, std::uint32_t event, const void* arguments) {
      deliver_in(self, host, event, arguments, slots[i]);
    }
    static void stop(void* self, void* host) { stop_in(self, host, slots[i]); }

    static void lend(sbl_type& type) {
      type.init = init;
      type.start = start;
      type.tick = tick;
      type.tick_all = tick_all;
      type.deliver = deliver;
      type.stop = stop;
    }
  };

  template <std::size_t... indices>
  static auto lenders_of(std::index_sequence<indices...> /*all*/) {
    static constexpr std::array<void (*)(sbl_type&), size> all{&Set<indices>::lend...};
    return all.data();
  }

  // NOLINTNEXTLINE(modernize-avoid-c-arrays): indexing an array takes no call to compile, in each of very many
  // functions.
  static inline EntrySlot slots[size];
};

/// The pool of sbl_program_load.
EntryPool entry_pool_for_games();

/// The entry points that some types have borrowed. Those that find the pool empty get ones that stop the monster, and
/// say why on standard error.
class EntryLoan {
 public:
  EntryLoan(EntryPool pool, std::span<sbl_type> types);
  EntryLoan(const EntryLoan&) = delete;
  EntryLoan& operator=(const EntryLoan&) = delete;
  ~EntryLoan();

 private:
  std::span<EntrySlot> slots_;
  std::span<const sbl_type> types_;
};

}  // namespace gfc::runtime::bytecode
