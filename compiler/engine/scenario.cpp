#include "engine/scenario.h"

#include "engine/test_session.h"
#include "ir/reach.h"

namespace gfc::engine {

Scenario Scenario::of_cast(const sbl::Compiled& compiled, Cast cast, std::uint32_t seed,
                           std::optional<std::uint32_t> ticks) {
  const auto start = [&compiled, cast = std::move(cast), seed, ticks](const Session::Setup& setup) {
    ir::Module module = setup.instrument ? ir::select(setup.instrument(compiled.whole), cast.monsters)
                                         : ir::select(compiled.whole, cast.monsters);
    auto session = std::make_unique<WorldSession>(
        std::move(module), WorldSession::Stage{seed, cast.map, ticks.value_or(UINT32_MAX)}, setup, &compiled);
    if (session->undefined_externs().empty()) enter(cast, *session);
    return session;
  };
  return {.start = start, .programs = {&compiled}, .end_tick = ticks};
}

Scenario Scenario::of_test(const sbl::Compiled& compiled, const sbl::Test& test, std::uint32_t seed) {
  const auto start = [&compiled, &test, seed](Session::Setup setup) {
    ir::Module module =
        setup.instrument ? test.select_from(setup.instrument(compiled.whole)) : test.select_from(compiled.whole);
    const std::shared_ptr code = Session::prepare(std::move(module), &compiled, setup);
    return std::make_unique<TestSession>(code, 0, test, seed, std::move(setup));
  };
  return {.start = start, .programs = {&compiled}, .test = &test};
}

}  // namespace gfc::engine
