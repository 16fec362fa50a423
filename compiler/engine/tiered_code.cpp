#include "engine/tiered_code.h"

#include <algorithm>
#include <cstring>

#include "backends/llvm/jit.h"
#include "ir/abi/logging.h"
#include "support/failure.h"
#include "support/threads.h"

namespace gfc::engine {
namespace {

/// Most tests are over by then, and so is a burst of reloads, so those never start LLVM. A large program waits as long
/// as its bytecode took to make, if that is longer.
constexpr std::chrono::steady_clock::duration shortest_delay = std::chrono::milliseconds(20);
/// Machine code can take over within a large crowd, after this many.
constexpr std::size_t monsters_interpreted_at_once = 16;

bool has_plain_entry_points(const sbl_type& type) {
  return std::ranges::any_of(large_entry_pool().slots, [&](const auto& slot) { return slot.load() == &type; });
}

/// Does what an sbl_type's `run` does, with the plain entry points of machine code.
void run_natively(const sbl_type& type, std::uint32_t entry, std::byte* monsters, std::size_t count, void* host,
                  const void* arguments) {
  if (entry == SBL_ENTRY_TICK) return count == 1 ? type.tick(monsters, host) : type.tick_all(monsters, count, host);
  for (; count > 0; --count, monsters += type.size) {
    if (entry == SBL_ENTRY_START) {
      std::array<std::uint32_t, 2> id_and_seed{};
      std::memcpy(id_and_seed.data(), arguments, sizeof id_and_seed);
      type.start(monsters, id_and_seed[0], id_and_seed[1]);
    } else if (entry == SBL_ENTRY_STOP) {
      type.stop(monsters, host);
    } else {
      type.deliver(monsters, host, entry - SBL_ENTRY_EVENT, arguments);
    }
  }
}

}  // namespace

TieredCode::TieredCode(const ir::Module& flat, const ir::Externs& externs)
    : flat_(flat), externs_(externs), interpreter_(flat, externs, ir::Effort::least) {
  for (const sbl_type& loaded : interpreter_.types()) {
    // Its plain entry points call its `run`, so they follow.
    auto& type = const_cast<sbl_type&>(loaded);
    type.code = &kinds_.emplace_back(*this, type, type.run, type.code);
    type.run = run;
  }
}

std::unique_ptr<TieredCode> TieredCode::try_load(const ir::Module& flat, const ir::Externs& externs) {
  // What machine code will refuse is refused now, while there is still a caller to tell.
  ir::require_room_to_log(flat);
  const auto start = std::chrono::steady_clock::now();
  std::unique_ptr<TieredCode> code;
  try {
    code.reset(new TieredCode(flat, externs));
  } catch (const Failure&) {
    return nullptr;
  }
  if (!code->kinds_.empty() && !has_plain_entry_points(code->kinds_.back().type)) return nullptr;
  const auto delay = std::max(shortest_delay, std::chrono::steady_clock::now() - start);
  code->compiler_ = start_in_background(std::bind_front(&TieredCode::serve, code.get(), delay));
  return code->compiler_.joinable() ? std::move(code) : nullptr;
}

void TieredCode::run(const void* code, std::uint32_t entry, void* monsters, std::size_t count, void* host,
                     const void* arguments) {
  const Kind& kind = *static_cast<const Kind*>(code);
  const sbl_type* native = kind.native.load(std::memory_order_acquire);
  auto* const bytes = static_cast<std::byte*>(monsters);
  native != nullptr ? run_natively(*native, entry, bytes, count, host, arguments)
                    : interpret(kind, entry, bytes, count, host, arguments);
}

void TieredCode::interpret(const Kind& kind, std::uint32_t entry, std::byte* monsters, std::size_t count, void* host,
                           const void* arguments) {
  if (entry == SBL_ENTRY_TICK && kind.owner.demand_ == Demand::postponed) kind.owner.raise_demand(Demand::wanted);
  while (count > 0) {
    if (const sbl_type* native = kind.native.load(std::memory_order_acquire))
      return run_natively(*native, entry, monsters, count, host, arguments);
    const std::size_t some = std::min(count, monsters_interpreted_at_once);
    kind.interpret(kind.bytecode, entry, monsters, some, host, arguments);
    monsters += some * kind.type.size;
    count -= some;
  }
}

void TieredCode::raise_demand(Demand demand) {
  const std::scoped_lock lock(mutex_);
  demand_ = std::max(demand_.load(), demand);
  changed_.notify_all();
}

void TieredCode::postpone() {
  const std::scoped_lock lock(mutex_);
  demand_ = Demand::postponed;
  changed_.notify_all();
}

bool TieredCode::is_compiling() const {
  const std::scoped_lock lock(mutex_);
  return !has_finished_;
}

void TieredCode::wait() {
  raise_demand(Demand::awaited);
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return has_finished_; });
  if (failure_) std::rethrow_exception(failure_);
}

void TieredCode::serve(std::chrono::steady_clock::duration delay, const std::stop_token& end) {
  std::unique_lock lock(mutex_);
  while (!has_finished_ && !end.stop_requested()) {
    changed_.wait(lock, end, [this] { return demand_ != Demand::postponed; });
    changed_.wait_for(lock, end, delay, [this] { return demand_ != Demand::wanted; });
    if (demand_ == Demand::postponed || end.stop_requested()) continue;
    lock.unlock();
    bool is_over = true;
    std::exception_ptr failure;
    try {
      is_over = compile(end);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    has_finished_ = is_over;
    failure_ = failure;
  }
  changed_.notify_all();
}

bool TieredCode::compile(const std::stop_token& end) {
  native_ =
      codegen::jit_compile_successor(flat_, externs_, {interpreter_.types(), interpreter_.events(), interpreter_.log()},
                                     [&] { return end.stop_requested() || demand_ == Demand::postponed; });
  if (native_ == nullptr) return false;
  for (std::size_t i = 0; i < kinds_.size(); ++i) {
    const sbl_type& native = native_->type_of(flat_.monsters[i]);
    kinds_[i].native.store(&native, std::memory_order_release);
    std::atomic_ref(kinds_[i].type.crowd_code).store(native.crowd_code, std::memory_order_release);
  }
  return true;
}

}  // namespace gfc::engine
