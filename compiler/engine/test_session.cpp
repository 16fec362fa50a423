#include "engine/test_session.h"

#include <cstring>

#include "languages/sbl/codes.h"
#include "languages/sbl/lower/test_modules.h"
#include "support/limits.h"

namespace gfc::engine {
namespace {

constexpr std::uint32_t most_ticks = 100'000;
constexpr std::uint32_t most_monsters = 10'000;
constexpr std::size_t most_monster_bytes = 256 * limits::mebibyte;
/// Between the monsters' entities and the player's.
constexpr sbl_entity first_plain_entity = 1'000'001, most_plain_entities = 900'000'000;

WorldSession::Stage stage_for(const sbl::Compiled& compiled, const sbl::Test& test, std::uint32_t seed) {
  return {seed, compiled.uses_arena() && !test.map ? runtime::sbl::ArenaMap::open_room() : test.map};
}

}  // namespace

TestSession::TestSession(const std::shared_ptr<Code>& code, std::size_t kind, const sbl::Test& test, std::uint32_t seed,
                         Setup setup)
    : WorldSession(code, stage_for(*code->compiled, test, seed), std::move(setup)), test_(test), kind_(kind) {
  define(ir::send_extern, address_of(send));
  define(ir::find_extern, address_of(find_member));
  define(ir::spawn_extern, address_of(spawn_one));
  define(sbl::entity_extern, address_of(add_entity));
  define(sbl::running_test_extern, address_of(running_test));
  world().limit_spawning(most_monsters);
  type_ = &type_of(kind);
  memory_.resize(type_->size);
  type_->init(own_monster(), sbl::test_entity - 1, seed);
}

std::string TestSession::name_of(const sbl_monster& monster) const {
  return &monster == own_monster() ? "test" : WorldSession::name_of(monster);
}

bool TestSession::run_tick() {
  if (failure_) return false;
  type_->tick(own_monster(), &world());
  world().rethrow();
  if (has_failed() || own_monster()->status != SBL_RUNNING) return false;
  world().tick();
  if (!has_failed() && tick() == most_ticks) {
    fail(codes::sbl::test_failed, test_.span,
         formatted("this test is still waiting after the limit of {} ticks", most_ticks));
  }
  return !failure_;
}

void TestSession::save(Snapshot& snapshot) const {
  WorldSession::save(snapshot);
  snapshot.own.assign(memory_.begin(), memory_.end()).append(reinterpret_cast<const char*>(&counts_), sizeof counts_);
}

void TestSession::load(const Snapshot& snapshot) {
  WorldSession::load(snapshot);
  snapshot.own.copy(memory_.data(), memory_.size());
  snapshot.own.copy(reinterpret_cast<char*>(&counts_), sizeof counts_, memory_.size());
  failure_.reset();
}

/// A monster's trap comes first, since it is the likely reason for an `expect` that fails after it.
bool TestSession::has_failed() {
  if (std::vector<Diagnostic> found = traps(); !found.empty()) failure_ = std::move(found.front());
  if (own_monster()->status == SBL_TRAPPED) {
    const auto [span, reason] = trap_of({own_monster(), type_, sbl::test_entity});
    fail(codes::sbl::trap, span, "the test trapped: " + reason);
  }
  return failure_.has_value();
}

void TestSession::fail(const gfc::Code& code, Span span, std::string message) {
  if (!failure_) failure_ = Diagnostic{&code, Severity::error, span, std::move(message)};
}

void TestSession::tell(const TraceEntry& entry) {
  if (entry.kind == TraceEntry::Kind::failure) fail(codes::sbl::test_failed, entry.span, entry.text);
  if (entry.kind != TraceEntry::Kind::state || entry.id != own_monster()->id) WorldSession::tell(entry);
}

void TestSession::send(void* host, sbl_monster* self, sbl_entity target, const sbl_event* event,
                       const void* arguments) noexcept {
  TestSession& session = of(host);
  if (self != session.own_monster()) return runtime::sbl::World::send(host, self, target, event, arguments);
  session.world().shielded([&] { session.world().deliver(target, *event, arguments); });
}

void* TestSession::find_member(void* host, sbl_monster* self, sbl_entity who, std::uint32_t kind,
                               std::uint32_t variable) noexcept {
  if (who != sbl::test_entity) return runtime::sbl::World::find_monster(host, self, who, kind, variable);
  return SBL_MEMBER_OF(of(host).type_, of(host).own_monster(), kind, variable);
}

sbl_entity TestSession::spawn_one(void* host, sbl_monster* self, const sbl_type* type,
                                  const sbl_value* values) noexcept {
  TestSession& session = of(host);
  if (self != session.own_monster()) return runtime::sbl::World::spawn_monster(host, self, type, values);
  return session.world().shielded([&] { return session.spawn_for_test(*type, values); });
}

sbl_entity TestSession::spawn_for_test(const sbl_type& type, const sbl_value* values) {
  counts_.monster_bytes += type.size;
  if (world().size() >= most_monsters || counts_.monster_bytes > most_monster_bytes) return 0;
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

sbl_entity TestSession::add_entity(void* host, sbl_monster* /*self*/) noexcept {
  return first_plain_entity + static_cast<sbl_entity>(of(host).counts_.plain_entities++ % most_plain_entities);
}

std::int32_t TestSession::running_test(void* host, sbl_monster* /*self*/) noexcept {
  return static_cast<std::int32_t>(of(host).kind_);
}

}  // namespace gfc::engine
