#pragma once

#include "engine/session.h"
#include "ir/lower/layout.h"
#include "ir/lower/lifetimes.h"

namespace gfc::debugger {

/// A function that has statements, and so is shown in stacks.
struct Routine {
  enum class Role { callee, body, guard, handler };

  ir::FunctionId id = 0;
  /// Before flattening.
  const ir::Function* function = nullptr;
  const ir::Frame* frame = nullptr;
  Role role = Role::callee;
  /// The state whose arguments it sees, if any.
  const ir::State* state = nullptr;
  /// Such as "patrol", "on hurt" or "when health <= 0".
  std::string name;
  /// The marks at which the debugger can stop, each with the instruction that it stands before.
  std::vector<std::pair<ir::InstructionId, const ir::Mark*>> statements;
  /// The first block of each `defer`, and the one after its last. An outer one comes before those inside it.
  std::vector<std::pair<ir::BlockId, ir::BlockId>> deferred;
  /// Only if it waits.
  std::optional<ir::Lifetimes> lifetimes;

  /// The statement that the instruction is part of. Null before the first.
  const ir::Mark* statement_at(ir::InstructionId at) const;
  /// A `defer` runs long after the code around it, and by then the locals that it does not use may be gone.
  bool is_lost_to_defer(const ir::NamedLocal& local, ir::InstructionId at) const;
  /// Where its frame keeps a named local at this instruction. Absent once nothing will read the local again, and for
  /// one that no wait comes between the uses of.
  std::optional<std::uint32_t> offset_in_frame(const ir::NamedLocal& local, ir::InstructionId at) const;
};

/// A probe, with all that is looked up for it.
struct ProbeSite {
  ir::Probe probe;
  /// Null for the probes of entry points, and in code that the source does not show.
  const Routine* routine = nullptr;
  /// The probe's own mark, if it has one, and the statement that it is in.
  const ir::Mark *mark = nullptr, *statement = nullptr;
  /// For a call: what is called, and where its frame lies in the caller's.
  const Routine* callee = nullptr;
  std::uint32_t callee_frame = 0;
  /// For the start of a run: its entry point is `tick`.
  bool begins_tick = false;
};

/// A variable of a monster or of a test, as the source names it.
struct Member {
  std::string name;
  ir::Type type;
  std::uint32_t offset = 0;
  bool is_mutable = false;
  /// It is `state` or `tick`.
  bool is_built_in = false;
  /// Only for a test's own variable.
  const sbl::Symbol* symbol = nullptr;
};

/// A kind of monster.
struct MonsterKind {
  /// In the flat module.
  const ir::Monster* monster;
  ir::MonsterLayout layout;
  bool is_test = false;
  std::vector<Member> members;
  /// By state.
  std::vector<const Routine*> bodies;

  /// The state that an interrupt has paused, if any.
  std::optional<std::uint32_t> state_set_aside(const sbl_monster& data) const;
  /// Where the frame of one of its states' bodies lies just now.
  std::uint32_t frame_of(const Routine& body, const sbl_monster& data) const;
};

/// Relates one running program to its source. The code must outlive it.
class CodeMap {
 public:
  explicit CodeMap(const engine::Session::Code& code);
  CodeMap(const CodeMap&) = delete;
  CodeMap& operator=(const CodeMap&) = delete;

  const engine::Session::Code& code() const { return code_; }
  const ir::Module& flat() const { return code_.flat; }
  const sbl::Compiled& compiled() const { return *code_.compiled; }
  /// Scripts alone cannot be saved.
  bool is_for_scripts() const { return !flat().has_schemas; }

  const ProbeSite& site(std::uint32_t note) const { return sites_[note]; }
  /// Null for a function that has no statements.
  const Routine* routine(ir::FunctionId id) const {
    return routines_[id].function != nullptr ? &routines_[id] : nullptr;
  }
  const MonsterKind& kind(std::size_t index) const { return kinds_[index]; }
  /// For a field of ir::builtin.
  std::uint32_t read(const sbl_monster& monster, ir::FieldId field) const;

 private:
  void add_routine(ir::FunctionId id);
  void add_kind(std::size_t index);
  void name_reactions(const std::vector<ir::FunctionId>& guards, const ir::Handlers& handlers, const ir::State* state);
  std::vector<Member> members_of(const ir::Monster& monster, const sbl::Monster* test) const;
  ProbeSite site_for(const ir::Probe& probe) const;

  const engine::Session::Code& code_;
  ir::Layout layout_;
  std::vector<Routine> routines_;
  std::vector<MonsterKind> kinds_;
  /// By note.
  std::vector<ProbeSite> sites_;
};

/// They are in id order.
bool has_monster(std::span<const engine::Session::Monster> monsters, std::uint32_t id);
inline const std::byte* bytes_of(const sbl_monster& monster) { return reinterpret_cast<const std::byte*>(&monster); }
std::uint32_t word_at(const std::byte* bytes, std::uint64_t offset = 0);

}  // namespace gfc::debugger
