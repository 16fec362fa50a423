#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

/// Saves generated monsters, edits their sources, loads them, and holds what they then do to a reference (steps.h).
namespace gfc::test {

/// What became of the monsters that were loaded.
struct EditTally {
  std::uint64_t kept = 0;
  /// These both said that they restart: the first though their waits are still there, and the second since one is not.
  std::uint64_t restarted = 0, removed = 0;
  std::uint64_t mistaken = 0;

  /// Of those whose waits are still there.
  double share_kept() const { return static_cast<double>(kept) / static_cast<double>(kept + restarted); }
};

struct EditResults {
  /// A text for each monster that neither went on from the same wait nor said that it restarts.
  std::vector<std::string> faults;
  /// By the name of the edit.
  std::map<std::string, EditTally> tallies;
  /// After three edits at once. Those may add up to the text of another edit, as removing one wait and adding one in
  /// its place is the text of tuning it, so a mistake here is counted and is no fault.
  EditTally patches;

  EditTally total() const;
};

/// Each program is given one edit of each kind, and each edit is tried on monsters that wait at different places.
EditResults try_edits(std::uint32_t first_seed, std::uint32_t count);

}  // namespace gfc::test
