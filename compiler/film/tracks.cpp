#include "film/tracks.h"

#include "base/text.h"
#include "film/codes.h"

namespace gfc::film {
namespace {

std::optional<Path> find_voice(const Text& voice, Context& context) {
  std::optional<Path> path = context.files.find(voice.span.file->path().parent_path(), voice.value);
  for (const Settings::Value& folder : context.settings[assets_setting]) {
    if (!path) path = context.files.find((context.settings.root / folder.text).lexically_normal(), voice.value);
  }
  return path;
}

void check_segment(Segment& segment, Context& context) {
  if (!segment.voice.value.empty()) {
    segment.voice_path = find_voice(segment.voice, context);
    if (!segment.voice_path) {
      context.diagnostics.report(codes::film::missing_voice, segment.voice.span,
                                 "cannot find the voice file `{}`, so this segment will be silent",
                                 excerpt(segment.voice.value));
    }
  }
  if (!is_ascii(plain_subtitle(segment.subtitle.value))) {
    context.diagnostics.report(codes::film::non_ascii_subtitle, segment.subtitle.span,
                               "this subtitle is not ASCII, and will be stored as UTF-8");
  }
}

}  // namespace

void check_tracks(Records& records, Context& context) {
  for (Record& record : records.all) {
    if (!record.data.tracks.empty() && record.has_kind && !info(record.kind).is_film() && !record.is_damaged) {
      context.diagnostics.report(codes::film::wrong_kind, record.data.tracks.front().span,
                                 "only a film has tracks, and `{}` is a {}", excerpt(record.tag.name),
                                 info(record.kind).noun);
    }
    for (Track& track : record.data.tracks) {
      for (Segment& segment : track.segments) check_segment(segment, context);
    }
  }
}

std::string plain_subtitle(std::string_view subtitle) {
  std::string plain;
  while (!subtitle.empty()) {
    const auto [c, size] = first_code_point(subtitle);
    subtitle.remove_prefix(size);
    if (c == U'…') {
      plain += "...";
    } else if (c >= U'‐' && c <= U'―') {
      plain += '-';
    } else if (c >= U'‘' && c <= U'‟') {
      plain += c < U'“' ? '\'' : '"';
    } else {
      append_code_point(plain, is_unusual_space(c) ? ' ' : c);
    }
  }
  return plain;
}

}  // namespace gfc::film
