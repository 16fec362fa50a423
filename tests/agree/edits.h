#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

/// Saves generated monsters, edits their sources, loads them, and holds what they then do to a reference (steps.h).
namespace gfc::test {

struct EditTally {
  /// Of the loads whose waits the edit left in the source.
  std::uint64_t loads = 0, kept = 0;
};

struct EditResults {
  /// A text for each monster that neither went on from the same wait nor said that it restarts.
  std::vector<std::string> faults;
  /// By the name of the edit.
  std::map<std::string, EditTally> tallies;

  EditTally total() const;
};

/// Each program is given one edit of each kind, and each edit is tried on monsters that wait at different places.
EditResults try_edits(std::uint32_t first_seed, std::uint32_t count);

}  // namespace gfc::test
