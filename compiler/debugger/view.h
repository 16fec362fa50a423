#pragma once

#include "debugger/call_tracker.h"

namespace gfc::debugger {

/// The world at one position: either as it runs, or as it was copied where the debugger stopped.
class View {
 public:
  virtual ~View() = default;

  virtual const CodeMap& code() const = 0;
  virtual const CallTracker& calls() const = 0;
  /// Absent unless the entity is a monster or the test.
  virtual std::optional<Subject> find(sbl_entity entity) const = 0;
  /// "Guard 0", or "test".
  virtual std::string name_of(const Subject& monster) const = 0;
  virtual bool is_in_arena() const = 0;
  /// None outside the arena.
  virtual sbl_entity player() const = 0;
};

}  // namespace gfc::debugger
