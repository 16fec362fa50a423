#include "engine/test_batches.h"

#include "engine/test_session.h"
#include "ir/lower/work_limit.h"
#include "languages/sbl/lower/test_modules.h"

namespace gfc::engine {
namespace {

/// It bounds what one long test has to wait for, since the JIT compiles its whole batch.
constexpr std::size_t tests_in_a_batch = 100;
/// Work is paid in advance, for the dearest branch ahead, and the choice of a stand-in moves those charges. A turn of a
/// loop costs at least 6 steps, and overpays by at most about 100, so no test pays this many times more alone.
constexpr std::int32_t margin_of_work = 32;

}  // namespace

void TestBatches::enrol(const sbl::Test& test) {
  if (places_.emplace(&test, tests_.size()).second) tests_.push_back(&test);
  batch_.reset();
}

std::shared_ptr<Session::Code> TestBatches::prepare(std::size_t batch, const Session::Setup& setup) const {
  const std::span rest = std::span(tests_).subspan(batch * tests_in_a_batch);
  if (rest.size() == 1) return nullptr;
  std::optional<ir::Module> module =
      sbl::select_together(setup.instrument ? setup.instrument(compiled_.whole) : compiled_.whole,
                           rest.first(std::min(rest.size(), tests_in_a_batch)));
  if (!module) return nullptr;
  std::shared_ptr code = Session::prepare(std::move(*module), &compiled_, setup);
  ir::limit_work(code->flat, SBL_WORK_LIMIT / margin_of_work);
  return code;
}

std::unique_ptr<Session> TestBatches::start(const sbl::Test& test, std::uint32_t seed, Session::Setup setup) {
  const auto found = places_.find(&test);
  if (found == places_.end()) return nullptr;
  const std::size_t place = found->second, batch = place / tests_in_a_batch;
  if (batch != batch_) {
    code_ = prepare(batch, setup);
    batch_ = batch;
  }
  const std::shared_ptr code = code_;
  if (place + 1 == tests_.size()) {
    // The last session frees the code, and stops any thread that is compiling it.
    code_.reset();
    batch_.reset();
  }
  if (code == nullptr) return nullptr;
  return std::make_unique<TestSession>(code, place % tests_in_a_batch, test, seed, std::move(setup));
}

}  // namespace gfc::engine
