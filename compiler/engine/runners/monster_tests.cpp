#include "engine/runners/monster_tests.h"

#include "engine/run_options.h"
#include "ir/trace.h"
#include "languages/sbl/codes.h"
#include "languages/sbl/language.h"
#include "support/limits.h"

namespace gfc::engine {
namespace {

using runtime::sbl::ArenaMap;

constexpr std::uint32_t most_ticks = 100'000;
constexpr std::uint32_t most_monsters = 10'000;
constexpr std::size_t most_monster_bytes = 256 * limits::mebibyte;
/// Between the monsters' entities and the player's.
constexpr sbl_entity first_plain_entity = 1'000'001, most_plain_entities = 900'000'000;
constexpr std::size_t most_lines_kept = 1'000;

class TestSession final : public Session {
 public:
  TestSession(const ir::Module& module, const sbl::Test& test, Options options)
      : Session(module, listening(std::move(options), this)), test_(test) {
    define(ir::send_extern, address_of(send));
    define(ir::find_extern, address_of(find));
    define(ir::spawn_extern, address_of(spawn_one));
    define(sbl::entity_extern, address_of(add_entity));
    world().limit_spawning(most_monsters);
  }

  TestResult run() {
    const sbl_type& type = type_of(0);
    type_ = &type;
    memory_.resize(type.size);
    type.init(&tester(), sbl::test_entity - 1, world().seed());
    while (step(type)) {
    }
    result_.ticks = world().ticks();
    return std::move(result_);
  }

 private:
  static Options listening(Options options, TestSession* session) {
    options.listen = [session](const TraceEntry& entry) { session->hear(entry); };
    return options;
  }

  static TestSession& of(void* host) { return static_cast<TestSession&>(Session::of(host)); }
  sbl_monster& tester() { return *reinterpret_cast<sbl_monster*>(memory_.data()); }

  /// False once the test is over.
  bool step(const sbl_type& type) {
    type.tick(&tester(), &world());
    world().rethrow();
    if (has_failed() || tester().status != SBL_RUNNING) return false;
    world().tick();
    if (!has_failed() && world().ticks() == most_ticks)
      fail(codes::sbl::test_failed, test_.span,
           formatted("this test is still waiting after the limit of {} ticks", most_ticks));
    return !result_.failure;
  }

  /// A monster's trap comes first, since it is the likely reason for an `expect` that fails after it.
  bool has_failed() {
    if (std::vector<Diagnostic> found = traps(); !found.empty()) result_.failure = std::move(found.front());
    if (tester().status == SBL_TRAPPED) {
      const ir::TrapSite& site = flat().traps[tester().trap];
      fail(codes::sbl::trap, site.span, formatted("the test trapped: {}", describe(site.reason)));
    }
    return result_.failure.has_value();
  }

  void fail(const Code& code, Span span, std::string message) {
    if (!result_.failure) result_.failure = Diagnostic{&code, Severity::error, span, std::move(message)};
  }

  void hear(const TraceEntry& entry) {
    if (entry.kind == TraceEntry::Kind::failure) return fail(codes::sbl::test_failed, entry.span, entry.text);
    const bool is_the_tests = entry.id == tester().id;
    if (is_the_tests && entry.kind == TraceEntry::Kind::state) return;
    result_.output.push_back({is_the_tests ? "test" : name_of(entry.id), entry, is_the_tests});
    if (result_.output.size() <= most_lines_kept) return;
    result_.output.pop_front();
    ++result_.omitted;
  }

  static void send(void* host, sbl_monster* self, sbl_entity target, const sbl_event* event,
                   const void* arguments) noexcept {
    TestSession& session = of(host);
    if (self != &session.tester()) return runtime::sbl::World::send(host, self, target, event, arguments);
    session.world().shielded([&] { session.world().deliver(target, *event, arguments); });
  }

  static void* find(void* host, sbl_monster* self, sbl_entity who, std::uint32_t kind,
                    std::uint32_t variable) noexcept {
    if (who != sbl::test_entity) return runtime::sbl::World::find_monster(host, self, who, kind, variable);
    return SBL_MEMBER_OF(of(host).type_, &of(host).tester(), kind, variable);
  }

  static sbl_entity spawn_one(void* host, sbl_monster* self, const sbl_type* type, const sbl_value* values) noexcept {
    TestSession& session = of(host);
    if (self != &session.tester()) return runtime::sbl::World::spawn_monster(host, self, type, values);
    return session.world().shielded([&] { return session.spawn_for_test(*type, values); });
  }

  sbl_entity spawn_for_test(const sbl_type& type, const sbl_value* values) {
    monster_bytes_ += type.size;
    if (world().size() >= most_monsters || monster_bytes_ > most_monster_bytes) return 0;
    runtime::sbl::ParameterValues parameters(type);
    for (const sbl_parameter& parameter : runtime::sbl::parameters_of(type)) {
      if (const void* value = values++->data) std::memcpy(parameters.give(parameter), value, parameter.type->size);
    }
    try {
      return world().spawn(type, parameters);
    } catch (const runtime::sbl::MapError& error) {
      fail(codes::sbl::bad_map, test_.locate_in_map(error.place), error.what());
      return 0;
    }
  }

  static sbl_entity add_entity(void* host, sbl_monster* /*self*/) noexcept {
    return first_plain_entity + of(host).plain_entities_++ % most_plain_entities;
  }

  const sbl::Test& test_;
  const sbl_type* type_ = nullptr;
  std::vector<std::byte> memory_;
  std::uint32_t plain_entities_ = 0;
  std::size_t monster_bytes_ = 0;
  TestResult result_;
};

}  // namespace

std::vector<TestCase> monster_tests(const Analysis& analysis, const Arguments& arguments) {
  const sbl::Compiled& compiled = sbl::compiled_of(analysis);
  if (compiled.tests.empty()) return {};
  const auto traced =
      arguments.has(trace_option) ? std::make_shared<const ir::Module>(ir::traced(compiled.whole)) : nullptr;
  std::vector<TestCase> cases;
  for (const sbl::Test& test : compiled.tests) {
    const auto run = [&compiled, &test, traced, engine = engine_in(arguments), seed = seed_in(arguments)] {
      Session::Options options{engine, seed, test.map};
      if (compiled.uses_arena() && !options.map) options.map = ArenaMap::open_room();
      return TestSession(test.select_from(traced ? *traced : compiled.whole), test, std::move(options)).run();
    };
    cases.push_back({test.name, test.span, run});
  }
  return cases;
}

}  // namespace gfc::engine
