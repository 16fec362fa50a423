#pragma once

#include <compare>

#include <gfc/film.h>

namespace gfc::runtime::film {

/// All that a film knows of one viewer.
struct Viewer {
  std::uint16_t rating = film_format::ratings;
  /// The record that comes next, and the one that led to it.
  RecordId at = start;
  RecordId from = start;
  Profile profile{};
  std::int16_t points = 0;
  bool is_skipping = false;
  bool is_faded_out = false;
  /// By Record::word. A count has its visits, up to its number of links. A burn has a bit for each burnt link, and a
  /// skip lead-in for each entry point that has been used.
  std::vector<std::uint16_t> memory;

  auto operator<=>(const Viewer&) const = default;
};

/// How a viewer came to be as they are. The player keeps it so that a save can go back to an earlier choice when a
/// patch has removed the place where it stood. Its size is fixed by the film, however long that is played.
class History {
 public:
  /// One change of memory: a count's visit, a burnt link, or the first use of a skip lead-in's entry point.
  struct Write {
    RecordId record;
    /// The index of that link or entry point.
    std::size_t index;
  };

  /// The viewer at a choice. Its memory is left empty, and is what that many of the first writes make.
  struct Checkpoint {
    Viewer viewer;
    std::size_t writes = 0;
  };

  /// One that notes nothing.
  History() = default;
  explicit History(const Playlist& playlist);

  /// These two do not allocate.
  void note_write(RecordId record, std::uint16_t word_before, std::uint16_t word_after);
  void note_choice(const Viewer& viewer);

  std::span<const Write> writes() const { return std::span(writes_).first(write_count_); }
  /// The latest visit to each choice, oldest first.
  std::vector<Checkpoint> checkpoints() const;

 private:
  struct Visit {
    Checkpoint checkpoint;
    /// 0 for a record that has had none.
    std::uint64_t time = 0;
  };

  const Playlist* playlist_ = nullptr;
  std::vector<Write> writes_;
  std::size_t write_count_ = 0;
  /// By RecordId.
  std::vector<Visit> visits_;
  std::uint64_t clock_ = 0;
};

}  // namespace gfc::runtime::film
