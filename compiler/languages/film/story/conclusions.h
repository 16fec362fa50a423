#pragma once

#include <map>
#include <set>

#include <gfc/film_player.h>

/// Story analysis. docs/story-analysis.md has the method, and `Analyst` is the way in.
namespace gfc::film::story {

using runtime::film::Choice;
using runtime::film::Kind;
using runtime::film::Record;
using runtime::film::RecordId;

struct Playthrough {
  std::uint16_t rating;
  std::vector<Choice> choices;
  /// The loop or hyper that takes the last of them.
  std::optional<RecordId> last_choice_at;
  /// False only where the budget ran out.
  bool is_shortest = true;
};

/// Something that a viewer may or may not be able to bring about at a record.
struct Goal {
  enum class Type {
    /// The story comes to it.
    reached,
    /// It is a film, and is shown.
    shown,
    /// It is shown, and the story then ends with no other film shown.
    shown_last,
    /// It is an ending, or the last film of all, and is skipped.
    ending_skipped,
    /// It is a censor, and the story stops at its open link.
    hole,
    track_played,
  };

  Type type;
  RecordId record;
  std::size_t track = 0;

  auto operator<=>(const Goal&) const = default;
};

enum class FaultType { censor_hole, controller_cycle, no_way_out };

struct ProvenFault {
  FaultType type;
  /// The censor, or the records that a viewer goes round, in the order of the story.
  std::vector<RecordId> records;
  /// The real player has shown the fault with it. It is missing only where the budget ran out.
  std::optional<Playthrough> playthrough;
};

/// What the analysis has proved of a film, and what it has not.
struct Conclusions {
  std::vector<ProvenFault> faults;
  std::map<RecordId, Playthrough> skipped_endings;
  /// The goals that no viewer can bring about.
  std::set<Goal> impossible;

  /// The goals that are neither shown nor ruled out.
  std::set<Goal> open;
  /// The faults that there may be, and the switches and burns on which that is known to depend.
  std::set<FaultType> unproven;
  std::set<RecordId> deciders;

  bool is_complete() const { return open.empty() && unproven.empty(); }
};

}  // namespace gfc::film::story
