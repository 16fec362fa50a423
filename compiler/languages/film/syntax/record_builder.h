#pragma once

#include <limits>

#include "core/diagnostics.h"
#include "languages/film/syntax/syntax.h"

namespace gfc::film {

Tag tag_at(Span span);

/// Gathers the lines of an AXI file or a master list into records, and holds each number to its field.
class RecordBuilder {
 public:
  RecordBuilder(Diagnostics& diagnostics, double fps) : diagnostics_(diagnostics), fps_(fps) {}

  Record& begin_record(Span tag);
  /// The record that a line belongs to; null, perhaps after an error, if there is none.
  Record* owner(Span line);
  /// Notes a line that could not be read, which may have been a record's first.
  void skip_line(bool may_begin_record);
  /// Whether the record that has begun is a switch or a burn.
  bool wants_profiles() const;
  /// If the line has just been reported for what follows its last value, says how scores are written.
  void advise_on_scores(Span line);
  Records finish();

  void begin_track(Span keyword, const std::optional<Tag>& from);
  void add_segment(Span line, Segment segment);
  void add_clip(Span keyword, Text name);
  void add_choices(Span keyword, std::vector<Text> labels);
  void add_ending(Span keyword, Text name);
  void add_title(Text title) { records_.titles.push_back(std::move(title)); }

  template <typename Field>
  Field number(Span span, std::string_view field) {
    return static_cast<Field>(
        in_range(span, field, std::numeric_limits<Field>::min(), std::numeric_limits<Field>::max()));
  }
  Frames frames(Span first, Span last);
  NamedScore named_score(Span score);

  /// Reports a line that is well-formed but out of place, unless its record already has a mistake.
  void misplaced(Span span, const std::string& message);
  Diagnostics& diagnostics() { return diagnostics_; }

 private:
  std::int64_t in_range(Span span, std::string_view field, std::int64_t least, std::int64_t most);
  std::uint32_t frame(Span span);
  /// The data of the record that a line belongs to; null after an error if `is_given` says that it has such a line.
  Data* room_for(Span keyword, bool (*is_given)(const Data&));

  Diagnostics& diagnostics_;
  double fps_;
  Records records_;
  /// False after a lost first line, until the next record begins.
  bool has_owner_ = false;
};

}  // namespace gfc::film
