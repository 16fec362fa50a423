#pragma once

#include "tree_diff.h"

namespace gfc::runtime::sbl {

/// Says which waits and branches of a routine are which after an edit. Both routines must outlive it.
class Matching {
 public:
  struct Verdict {
    /// The same wait in the new routine, or `absent`.
    std::uint32_t point = absent;
    /// Why there is none, to follow "its wait in `patrol`".
    std::string_view obstacle;
  };

  Matching(const Routine& from, const Routine& to);

  const Verdict& find(std::uint32_t old_point);

  const Version& before() const { return before_; }
  const Version& after() const { return after_; }

 private:
  Verdict judge(const Point& point) const;
  bool has_rival(std::uint32_t node) const;
  bool has_been_crossed(std::uint32_t node) const;

  const Routine &from_, &to_;
  Version before_, after_;
  /// Whether the edit could be no more than a change of numbers and texts.
  bool has_same_shape_;
  std::vector<std::optional<Verdict>> verdicts_;
};

/// Whether the node, or any inside it, is also in the other version.
bool has_shared_code(const Version& version, std::uint32_t node);

}  // namespace gfc::runtime::sbl
