#pragma once

#include "debugger/breakpoints.h"
#include "debugger/events.h"

namespace gfc::debugger {

/// Notices each change to a monster's variable, or to a part of one.
class Watch {
 public:
  struct Change {
    Subject owner;
    /// Such as "Grunt 2 changed slots of Captain 0 from 2 to 1".
    std::string description;
  };

  static OnChange trigger_for(const Subject& owner, sbl_entity entity, std::string_view path);
  /// Absent for a trigger that `trigger_for` did not make.
  static std::optional<Watch> from(const OnChange& trigger);

  /// Absent while there is no such monster.
  std::optional<Subject> owner_in(const View& view) const;
  /// Takes the variable's value as the one from which it may change.
  void look_afresh(const View& view);
  /// For each event in turn that can follow a change.
  std::optional<Change> notice(const Event& event, const View& view);

 private:
  /// Where the variable lies in one kind of monster, and what it last held.
  struct Sighting {
    const MonsterKind* kind;
    const ir::Types* types;
    ir::Type type;
    std::uint32_t offset;
    bool is_built_in;
    std::vector<std::byte> bytes;
  };

  std::optional<Sighting> sight(const View& view, const Subject& owner) const;
  std::string describe(const Event& event, const View& view, const Subject& owner, const Sighting& before) const;

  /// An editor keeps a breakpoint for other programs, whose monsters have the same ids.
  std::string kind_;
  ThreadId monster_ = 0;
  sbl_entity entity_ = 0;
  std::string path_;
  std::optional<Sighting> last_;
  /// Where that monster lies. It stays there until the host runs outside any monster.
  Subject owner_;
};

}  // namespace gfc::debugger
