#pragma once

#include "languages/film/story/conclusions.h"

namespace gfc::film::story {

/// Which parts of a viewer can still decide anything, at each record. This is liveness analysis: viewers who differ
/// only in the rest have the same future, so a search takes them for one.
class Relevance {
 public:
  explicit Relevance(const runtime::film::Film& film);

  bool needs_rating(RecordId id) const { return rating_[id]; }
  bool needs_score(RecordId id, std::size_t score) const { return scores_[score][id]; }
  bool needs_word(RecordId id, std::size_t word) const { return words_[word][id]; }
  /// Whether it matters by which link the viewer came.
  bool needs_way_in(RecordId id) const;
  /// How many words of memory matter anywhere.
  std::size_t word_count() const;

  /// Whether it is a shot that may be skipped, as far as the links can tell.
  bool is_skippable(RecordId id) const { return skippable_[id]; }

 private:
  /// By record.
  using Marks = std::vector<bool>;

  /// The records from which links lead to any of these, and these themselves.
  Marks leading_to(std::vector<RecordId> pending) const;
  void find_skippable();

  const runtime::film::Film& film_;
  Marks rating_;
  std::array<Marks, runtime::film_format::scores_per_profile> scores_;
  std::vector<Marks> words_;
  Marks skippable_;
};

}  // namespace gfc::film::story
