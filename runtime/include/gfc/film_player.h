#pragma once

#include <span>

#include <gfc/film_history.h>

namespace gfc::runtime::film {

/// A loop takes the first three, and a hyper the last two. At either, any other means its last link.
enum class Choice { a, b, none, hit, miss };

/// The choices that a record takes, in the order of its links. There are none but for a loop and a hyper.
std::span<const Choice> choices_at(const Record& record);

/// As a segment does: each score stops at the limits of its 16 bits.
void add_scores(Profile& profile, const Profile& scores);

/// A switch or a burn takes the link whose profile has the least of this from the viewer's.
std::int64_t squared_distance(const Profile& left, const Profile& right);

enum class Fade { none, out, in };

/// What passing through one record means for the host, and why it went as it did.
struct Step {
  RecordId record = start;
  /// An index into the record's links.
  std::size_t link = 0;
  /// To be done before anything else.
  Fade fade = Fade::none;
  /// Whether to show the film at the record's CD index. False for a controller, and for a shot that is skipped.
  bool shows_film = false;
  /// The track that plays, and its subtitles and voices.
  std::optional<std::size_t> track;
  std::span<const Segment> segments;
  /// The disk that the viewer must put in before the film goes on.
  std::optional<std::uint16_t> disk;
  /// The rating forbids the loop's choice, so `link` is the default.
  bool is_blocked = false;
  /// The record's word of memory, or for a relay its count's.
  std::uint16_t word_before = 0;
  std::uint16_t word_after = 0;
};

/// The last two are faults in the film. A cycle may also hold shots that are being skipped.
enum class Status { playing, ended, censor_hole, controller_cycle };

/// Where a restored viewer stands. After a patch, the place of the save may be gone.
enum class Resumed { in_place, at_earlier_choice, at_start };

/// Plays a film, which must outlive it, a record at a time. `preview` and `advance` do not allocate.
class Player {
 public:
  /// A rating outside 1 to 4 is taken as the nearest that is.
  explicit Player(const Film& film, int rating = film_format::ratings);

  Status status() const;
  const Viewer& viewer() const { return viewer_; }
  /// The record that comes next.
  const Record& record() const { return film_->playlist.records[viewer_.at]; }

  /// What `advance` would do: which choices to offer at a loop, and what to play during a hyper.
  /// Both give nothing unless the status is `playing`.
  std::optional<Step> preview(Choice choice = Choice::none) const;
  std::optional<Step> advance(Choice choice = Choice::none);

  /// The viewer, as bytes that are the same on every machine. With a catalogue it goes by tag, and can be restored in
  /// a patched film. Without one it goes by position, and needs the same playlist.
  std::string save() const;
  /// Refuses a save that is damaged or does not fit: it then changes nothing, and `message` says why. If the viewer
  /// had to go back, `how` and `message` say that, and otherwise `message` is emptied.
  bool restore(Bytes saved, std::string& message, Resumed* how = nullptr);
  /// Refuses, and changes nothing, where the viewer could not be one of this playlist.
  bool resume(const Viewer& viewer);
  /// For a search of many viewers, each of which came from this player. It takes no time over the playlist, and keeps
  /// no history, so use it only on a film without a catalogue.
  void resume_unchecked(const Viewer& viewer);

 private:
  /// Finds a cycle in constant memory, by Brent's method: a landmark is moved up after 1, 2, 4… steps.
  struct CycleWatch {
    std::size_t steps = 0;
    RecordId landmark = start;
    bool has_found_one = false;
  };

  void decide(Step& step, Choice choice) const;
  void stage_film(Step& step) const;
  std::size_t best_match(std::uint16_t burnt) const;
  bool is_censored(RecordId id) const;
  std::size_t entry_point() const;
  void watch_for_cycle(const Step& step);

  const Film* film_;
  Viewer viewer_;
  History history_;
  CycleWatch watch_;
};

}  // namespace gfc::runtime::film
