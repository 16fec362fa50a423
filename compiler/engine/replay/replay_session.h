#pragma once

#include <gfc/detail/population.h>

#include "engine/replay/log_reader.h"
#include "engine/replay/replay_code.h"
#include "engine/session.h"
#include "languages/sbl/recordings/recording.h"

namespace gfc::engine {

/// Runs a game's monsters again without the game. Its recording answers their calls, and does to the world what the
/// game did. replay_deeds.cpp reads the log.
class ReplaySession final : public Session {
 public:
  /// There is a program for each of the recording's. All must outlive it. Throws Failure if a snapshot that it needs is
  /// damaged, as `step` and `restore` do too.
  ReplaySession(const sbl::Recording& recording, std::vector<const sbl::Compiled*> programs, Setup setup);

  std::vector<Diagnostic> undefined_externs() const override { return {}; }
  std::uint32_t tick() const override { return place_.tick; }
  std::optional<Snapshot> recorded_snapshot(std::uint32_t tick) const override;
  std::vector<Monster> monsters() const override;
  std::optional<Monster> find(sbl_entity entity) const override;
  std::string name_of(const sbl_monster& monster) const override;
  /// Those of monsters that the game has removed since, too.
  std::vector<Diagnostic> traps() const override;

 private:
  using Deed = LogReader::Code;
  using Member = runtime::sbl::Population::Member;

  /// Where a replay is in its recording.
  struct Place {
    std::uint32_t tick = 0;
    /// The next to be played, and the one that runs.
    std::size_t part = 0, program = 0;
  };

  /// Why the replay and the log have parted. It is thrown, and caught before it meets the virtual machine.
  struct Mismatch {
    std::string difference;
  };

  bool run_tick() override;
  void save(Snapshot& snapshot) const override;
  void load(const Snapshot& snapshot) override;
  std::string offence_of(const Monster& monster) const override;

  const Code& code_of(std::size_t program);
  static const ReplayCode& machine_of(const Code& code) { return static_cast<const ReplayCode&>(*code.executable); }
  /// While a reload is under way, the old code runs on monsters that are no longer the world's.
  const Code& code_for(const sbl_monster& monster) const;
  static Monster monster_of(const Member& member) { return {member.monster, &member.kind->type, member.entity}; }
  static std::string own_part(const Place& place, std::span<const sbl_entity> unreported_traps);
  void load_world(std::string_view save, std::size_t program, std::span<const sbl_entity> unreported_traps);
  void play_snapshot(const sbl::Recording::Snapshot& snapshot, std::string_view words);

  void play_log(const sbl::Recording::Part& part);
  /// Gives the number that answers a call, after the game's deeds during it. `callee` is for a message.
  std::uint32_t answer(sbl_monster& caller, std::string_view callee, const sbl_value_type* written,
                       void* place) noexcept;
  void hear_report(const sbl_world_report& report) noexcept;
  /// Runs work for the virtual machine or the world, through which nothing may be thrown. After a mismatch or an
  /// exception it runs no more.
  void shielded(const std::function<void()>& work) noexcept;
  bool has_stopped() const { return exception_ != nullptr || divergence(); }

  void do_deed(Deed deed);
  void spawn();
  void post(const Code& from);
  void remove();
  void set();
  void reload(std::size_t program);
  void check();
  /// The member that the log names next.
  const Member& named_member(sbl_entity entity);
  /// An index that the log gives, below `count`.
  std::uint32_t index_below(std::size_t count);
  void read_valid(const sbl_value_type& type, void* place);
  void trace(const sbl_monster& monster, Span span, std::string text);

  static void answer_extern(void* context, void* host, sbl_monster* self, const sbl_argument* arguments,
                            sbl_argument* result) noexcept;
  static runtime::bytecode::Host runtime_functions();

  const sbl::Recording& recording_;
  std::vector<const sbl::Compiled*> programs_;
  /// By program. Each is made when it is first needed.
  std::vector<std::unique_ptr<Code>> codes_;
  /// Null but during a reload.
  const Code* old_code_ = nullptr;
  runtime::sbl::Population world_{0, this, runtime::sbl::Population::Manner::watchful};
  Place place_;
  LogReader log_;
  std::exception_ptr exception_;
  /// Of deeds within calls within deeds.
  std::size_t depth_ = 0;
  /// Since the last tick.
  std::size_t bytes_posted_ = 0;
  /// By the place of a trap, the first that has been seen there, and its tick.
  std::map<std::pair<const Code*, std::int32_t>, std::pair<std::uint32_t, Diagnostic>> traps_;
};

}  // namespace gfc::engine
