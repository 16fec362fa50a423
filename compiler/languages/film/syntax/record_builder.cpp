#include "languages/film/syntax/record_builder.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "languages/film/codes.h"
#include "support/text.h"

namespace gfc::film {
namespace {

/// Reads `2.5`, `3s`, `250ms`, `1:05` and a subtitle file's `00:01:05,250`. A whole number is no time.
std::optional<double> seconds_in(std::string_view written) {
  constexpr double milliseconds = 1000;
  if (written.find_first_not_of("+-0123456789") == std::string_view::npos) return std::nullopt;
  std::string text = lower_case(written);
  const double unit = text.ends_with("ms") ? milliseconds : 1;
  text.erase(text.find_last_not_of("ms") + 1);
  std::ranges::replace(text, ',', '.');
  const std::optional<double> time = parse_clock_time(text);
  return time ? std::optional(*time / unit) : std::nullopt;
}

}  // namespace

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

bool RecordBuilder::wants_profiles() const {
  return has_owner_ && (records_.all.back().kind == Kind::switch_ || records_.all.back().kind == Kind::burn);
}

void RecordBuilder::advise_on_scores(Span line) {
  if (diagnostics_.count() == 0) return;
  Diagnostic& last = diagnostics_.last();
  if (last.span.file == line.file && last.span.begin > line.begin && last.message.starts_with("expected the end"))
    last.message += "; give scores either all as numbers, or all by name, as in `brave+5 kind-2`";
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

Data* RecordBuilder::room_for(Span keyword, bool (*is_given)(const Data&)) {
  Record* record = owner(keyword);
  if (record == nullptr) return nullptr;
  if (!is_given(record->data)) return &record->data;
  misplaced(keyword, formatted("this record already has its `{}`", upper_case(keyword.text())));
  return nullptr;
}

void RecordBuilder::add_clip(Span keyword, Text name) {
  if (Data* data = room_for(keyword, [](const Data& given) { return given.clip.has_value(); }))
    data->clip = {std::move(name)};
}

void RecordBuilder::add_choices(Span keyword, std::vector<Text> labels) {
  if (Data* data = room_for(keyword, [](const Data& given) { return !given.choices.empty(); }))
    data->choices = std::move(labels);
}

void RecordBuilder::add_ending(Span keyword, Text name) {
  if (Data* data = room_for(keyword, [](const Data& given) { return given.ending.has_value(); }))
    data->ending = std::move(name);
}

NamedScore RecordBuilder::named_score(Span score) {
  const std::string_view text = score.text();
  const std::size_t sign = text.find_last_of("+-");
  return {score.of(text.substr(0, sign)), number<std::int16_t>(score.of(text.substr(sign)), "a score")};
}

std::uint32_t RecordBuilder::frame(Span span) {
  const std::optional<double> seconds = seconds_in(span.text());
  if (!seconds || *seconds * fps_ > UINT32_MAX) return number<std::uint32_t>(span, "a frame");
  const auto meant = static_cast<std::uint32_t>(std::llround(*seconds * fps_));
  diagnostics_
      .report(codes::film::syntax, span,
              "times are written as frames, not seconds: at {} frames a second, `{}` is frame {}", fps_,
              excerpt(span.text()), meant)
      .guess(formatted("write `{}`", meant), span, std::to_string(meant));
  return meant;
}

Frames RecordBuilder::frames(Span first, Span last) {
  const std::size_t errors_before = diagnostics_.error_count();
  const Frames result{frame(first), frame(last)};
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
