#pragma once

#include "engine/world_session.h"

namespace gfc::engine {

/// Runs one SBL `test` block in a fresh world. In each step the test runs, and then the world.
class TestSession final : public WorldSession {
 public:
  /// The test is the monster of the code that has the index `kind`. Its program must outlive the session.
  TestSession(const std::shared_ptr<Code>& code, std::size_t kind, const sbl::Test& test, std::uint32_t seed,
              Setup setup);

  std::optional<Monster> tester() const override { return Monster{own_monster(), type_, sbl::test_entity}; }
  std::string name_of(const sbl_monster& monster) const override;
  std::optional<Diagnostic> failure() const override { return failure_; }

 private:
  bool run_tick() override;
  void save(Snapshot& snapshot) const override;
  void load(const Snapshot& snapshot) override;
  void tell(const TraceEntry& entry) override;

  static TestSession& of(void* host) { return static_cast<TestSession&>(WorldSession::of(host)); }
  sbl_monster* own_monster() const { return reinterpret_cast<sbl_monster*>(const_cast<char*>(memory_.data())); }
  bool has_failed();
  void fail(const gfc::Code& code, Span span, std::string message);
  sbl_entity spawn_for_test(const sbl_type& type, const sbl_value* values);

  static void send(void* host, sbl_monster* self, sbl_entity target, const sbl_event* event,
                   const void* arguments) noexcept;
  static void* find_member(void* host, sbl_monster* self, sbl_entity who, std::uint32_t kind,
                           std::uint32_t variable) noexcept;
  static sbl_entity spawn_one(void* host, sbl_monster* self, const sbl_type* type, const sbl_value* values) noexcept;
  static sbl_entity add_entity(void* host, sbl_monster* self) noexcept;
  static std::int32_t running_test(void* host, sbl_monster* self) noexcept;

  /// What a snapshot holds besides the world and the test's own bytes.
  struct Counts {
    std::uint64_t plain_entities = 0, monster_bytes = 0;
  };

  const sbl::Test& test_;
  std::size_t kind_;
  const sbl_type* type_ = nullptr;
  std::vector<char> memory_;
  Counts counts_;
  std::optional<Diagnostic> failure_;
};

}  // namespace gfc::engine
