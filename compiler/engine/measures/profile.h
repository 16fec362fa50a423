#pragma once

#include "engine/session.h"

namespace gfc::engine {

/// Counts what each line of SBL costs in a session: its work, in the steps of the work limit, and its calls of externs.
/// No clock is read, so every engine and every machine gives the same figures.
class Profile {
 public:
  struct Line {
    /// The whole line.
    Span span;
    /// With what the externs that it calls have charged, but without the functions that it calls.
    std::uint64_t steps = 0;
    std::uint64_t calls = 0;
    /// By C name, without the prefix.
    std::map<std::string, std::uint64_t> calls_by_extern;
  };

  /// Makes the setup count into this profile, which must outlive the session.
  explicit Profile(Session::Setup& setup);
  Profile(const Profile&) = delete;
  Profile& operator=(const Profile&) = delete;

  /// The lines where that figure is above zero, from the highest. Equal ones are in the order of their files.
  std::vector<Line> ranked_by(std::uint64_t Line::* figure) const;

 private:
  /// For a stretch of one line's instructions that always run together, or for the return of one call of the host.
  struct Counter {
    Span span;
    std::uint64_t price = 0;
    /// Empty unless it follows a call of an extern.
    std::string callee;
    /// Whether it stands just before the monster pays what the host has charged.
    bool collects_charge = false;
    std::uint64_t passes = 0, charged = 0;
  };

  ir::Instruction add(Counter counter, std::uint32_t note);
  void count_stretches(ir::Module& module);
  void count_host_calls(ir::Module& flat);

  std::vector<Counter> counters_;
};

}  // namespace gfc::engine
