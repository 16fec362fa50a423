#include "languages/film/check/voices.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/index.h"
#include "core/media.h"
#include "languages/film/codes.h"
#include "support/text.h"

namespace gfc::film {

std::vector<Path> voice_folders(const SourceFile& source, Context& context) {
  std::vector<Path> folders{source.path().parent_path()};
  for (const Settings::Value& folder : context.settings[assets_setting]) {
    if (auto found = context.files.find_folder(context.settings.root, folder.text))
      folders.push_back(std::move(*found));
  }
  return folders;
}

std::vector<Path> folders_awaiting_voices(const Film& film, const std::vector<Path>& voice_folders, Files& files) {
  std::set<std::string_view> folder_names;
  const auto add_folders_of = [&](std::string_view name) {
    folder_names.emplace();
    for (std::size_t end = 0; end < name.size(); ++end) {
      if (name[end] == '/' || name[end] == '\\') folder_names.insert(name.substr(0, end));
    }
  };
  for (const Component& component : film.components) {
    for (const Track& track : component.data.tracks) {
      for (const Segment& segment : track.segments) {
        if (!segment.voice_path && !segment.voice.value.empty()) add_folders_of(segment.voice.value);
      }
    }
  }
  std::vector<Path> folders;
  for (const Path& base : voice_folders) {
    for (const std::string_view name : folder_names) {
      if (auto folder = files.find_folder(base, formatted("./{}", name))) folders.push_back(std::move(*folder));
    }
  }
  return folders;
}

bool looks_like_voice(const Path& file) {
  constexpr std::array extensions{".voc", ".wav", ".aif", ".aiff", ".au", ".flac", ".mp3", ".ogg"};
  return std::ranges::count(extensions, extension_of(file)) != 0;
}

std::optional<Path> VoiceFinder::find(const Text& voice) {
  if (voice.value.empty()) return std::nullopt;
  Files& files = context_.files;
  std::optional<Path> path;
  if (folders_.empty()) {
    folders_ = voice_folders(*voice.span.file, context_);
    bounds_.emplace(folders_.front(), context_.settings, files).add_origin_of(voice.span.file->path());
  }
  for (const Path& folder : folders_) {
    if (!path) path = files.find(folder, voice.value);
  }
  if (!path) {
    context_.diagnostics.report(codes::film::missing_voice, voice.span,
                                "cannot find the voice file `{}`, so this segment will be silent",
                                excerpt(voice.value));
    return path;
  }
  const auto [entry, is_new] = findings_.try_emplace(*path);
  Finding& finding = entry->second;
  if (is_new) finding = bounds_->hold(*path) ? Finding{.flaw = media::sound_flaw(*path, files)} : Finding{true};
  if (finding.is_outside) {
    context_.diagnostics.report(codes::outside_project, voice.span, "the voice file `{}` {}", excerpt(voice.value),
                                bounds_->objection(assets_setting.name));
    return std::nullopt;
  }
  if (context_.index != nullptr) context_.index->link(voice.span, *path);
  if (!finding.flaw.empty()) {
    context_.diagnostics.report(codes::film::not_sound, voice.span, "the voice file `{}` {}", excerpt(voice.value),
                                finding.flaw);
  }
  report_twins(voice, *path);
  return path;
}

void VoiceFinder::report_twins(const Text& voice, const Path& path) {
  const std::string taken = path.filename().string();
  if (std::string_view(voice.value).ends_with(taken)) return;
  // They are sorted, and the first was taken.
  const std::span<const Folder::Entry> alike = context_.files.folder(path.parent_path()).starting_with(taken);
  if (alike.size() < 2 || alike[0].lowered != alike[1].lowered) return;
  context_.diagnostics.report(codes::film::ambiguous_voice, voice.span,
                              "this could be `{}` or `{}`; gfc takes the first", excerpt(taken),
                              excerpt(alike[1].name));
}

}  // namespace gfc::film
