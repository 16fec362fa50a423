#include "languages/film/syntax/record_builder.h"

#include <utility>

#include "languages/film/codes.h"
#include "support/text.h"

namespace gfc::film {

Tag tag_at(Span span) { return {upper_case(span.text()), span}; }

Record& RecordBuilder::begin_record(Span tag) {
  has_owner_ = true;
  return records_.all.emplace_back(Record{tag_at(tag)});
}

Record* RecordBuilder::owner(Span line) {
  if (has_owner_) return &records_.all.back();
  if (!records_.may_lack_some) {
    diagnostics_.report(codes::film::syntax, line, "this line belongs to a record, but none has begun");
    records_.may_lack_some = true;
  }
  return nullptr;
}

void RecordBuilder::skip_line(bool may_begin_record) {
  if (has_owner_) records_.all.back().is_damaged = true;
  if (may_begin_record || !has_owner_) {
    has_owner_ = false;
    records_.may_lack_some = true;
  }
}

Records RecordBuilder::finish() {
  for (const Record& record : records_.all) {
    for (const Track& track : record.data.tracks) {
      if (track.segments.empty() && !record.is_damaged) {
        diagnostics_.report(codes::film::missing_data, track.span, "this track has no segments");
      }
    }
  }
  return std::move(records_);
}

void RecordBuilder::begin_track(Span keyword, const std::optional<Tag>& from) {
  if (Record* record = owner(keyword)) record->data.tracks.push_back({.span = keyword, .from = from});
}

void RecordBuilder::add_segment(Span line, Segment segment) {
  Record* record = owner(line);
  if (record == nullptr) return;
  if (record->data.tracks.empty()) return misplaced(line, "a segment needs a `TRACK` line above it");
  record->data.tracks.back().segments.push_back(std::move(segment));
}

Frames RecordBuilder::frames(Span first, Span last) {
  const std::size_t errors_before = diagnostics_.error_count();
  const Frames result{number<std::uint32_t>(first, "a frame"), number<std::uint32_t>(last, "a frame")};
  if (result.first > result.last && diagnostics_.error_count() == errors_before) {
    diagnostics_
        .report(codes::film::reversed_frames, first.through(last), "this starts at frame {}, after it ends at frame {}",
                result.first, result.last)
        .guess("swap the frames", first.through(last), formatted("{} {}", result.last, result.first));
  }
  if (has_owner_ && diagnostics_.error_count() != errors_before) records_.all.back().has_wrong_frames = true;
  return result;
}

void RecordBuilder::misplaced(Span span, const std::string& message) {
  if (!std::exchange(records_.all.back().is_damaged, true))
    diagnostics_.report(codes::film::syntax, span, "{}", message);
}

std::int64_t RecordBuilder::in_range(Span span, std::string_view field, std::int64_t least, std::int64_t most) {
  if (const auto value = parse_integer(span.text()); value && value >= least && value <= most) return *value;
  diagnostics_.report(codes::film::out_of_range, span, "{} is a whole number from {} to {}, and `{}` is not", field,
                      least, most, excerpt(span.text()));
  return most;
}

}  // namespace gfc::film
