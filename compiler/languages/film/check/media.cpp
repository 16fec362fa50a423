#include "languages/film/check/media.h"

#include <algorithm>
#include <array>

#include "core/index.h"
#include "core/media.h"
#include "languages/film/codes.h"
#include "support/text.h"

namespace gfc::film {

struct MediaFinder::Medium {
  std::string_view noun;
  std::string_view loss;
  const Code* missing;
  const Code* damaged;
  std::string (*flaw)(const Path& path, Files& files);

  static const Medium voice;
  static const Medium clip;
};

const MediaFinder::Medium MediaFinder::Medium::voice{"voice file", "this segment will be silent",
                                                     &codes::film::missing_voice, &codes::film::not_sound,
                                                     media::sound_flaw};
const MediaFinder::Medium MediaFinder::Medium::clip{
    "clip", "this film will show a title card", &codes::film::missing_clip, &codes::film::not_video, media::video_flaw};

namespace {

/// Where a tag has several clips, the first of these is taken.
constexpr std::array<std::string_view, 7> clip_extensions{".webm", ".mp4", ".m4v", ".ogv", ".mov", ".mkv", ".avi"};

}  // namespace

std::vector<Path> media_folders(const Path& folder, Context& context) {
  std::vector<Path> folders{folder};
  for (const Settings::Value& name : context.settings[assets_setting]) {
    if (auto found = context.files.find_folder(context.settings.root, name.text)) folders.push_back(std::move(*found));
  }
  return folders;
}

bool looks_like_voice(const Path& file) {
  constexpr std::array extensions{".voc", ".wav", ".aif", ".aiff", ".au", ".flac", ".mp3", ".ogg", ".opus", ".m4a"};
  return std::ranges::count(extensions, extension_of(file)) != 0;
}

bool looks_like_clip(const Path& file) { return std::ranges::count(clip_extensions, extension_of(file)) != 0; }

MediaFinder::MediaFinder(const SourceFile& film, Context& context)
    : film_(film), context_(context), folders_(media_folders(film.path().parent_path(), context)) {
  // A translation may turn up there.
  open_folders_.insert(folders_.front());
}

std::optional<Path> MediaFinder::find_voice(Text& name) { return find(name, Medium::voice); }

std::optional<Path> MediaFinder::find_clip(Text& name) {
  std::optional<Path> path = find(name, Medium::clip);
  if (!path) return path;
  // A game may open it on a disk that tells letter cases apart.
  const auto finds_it = [&](const Path& folder) { return context_.files.find(folder, name.value) == path; };
  if (const auto base = std::ranges::find_if(folders_, finds_it); base != folders_.end())
    name.value = path->lexically_relative(*base).generic_string();
  return path;
}

std::optional<Path> MediaFinder::find_in(const Path& folder, std::string_view name) {
  if (std::optional<Path> path = context_.files.find(folder, name)) return path;
  open_folders_.insert(folder);
  for (std::size_t end = 0; end < name.size(); ++end) {
    if (name[end] != '/' && name[end] != '\\') continue;
    const auto inner = context_.files.find_folder(folder, formatted("./{}", name.substr(0, end)));
    if (!inner) break;
    open_folders_.insert(*inner);
  }
  return std::nullopt;
}

std::optional<Path> MediaFinder::find(Text& name, const Medium& medium) {
  if (name.value.empty()) return std::nullopt;
  const Path own = name.span.file->path().parent_path();
  std::optional<Path> path = own == folders_.front() ? std::nullopt : find_in(own, name.value);
  if (path) name.value = (own.lexically_relative(folders_.front()) / name.value).generic_string();
  for (const Path& folder : folders_) {
    if (!path) path = find_in(folder, name.value);
  }
  if (!path) {
    context_.diagnostics.report(*medium.missing, name.span, "cannot find the {} `{}`, so {}", medium.noun,
                                excerpt(name.value), medium.loss);
  }
  if (!path || !vet(name, *path, medium)) return std::nullopt;
  if (context_.index != nullptr) context_.index->link(name.span, *path);
  return path;
}

std::optional<Clip> MediaFinder::clip_named_for(const Tag& tag) {
  for (const Path& folder : folders_) {
    const Folder& listing = context_.files.folder(folder);
    if (!listing.starting_with(tag.name + '.').empty()) {
      for (const std::string_view extension : clip_extensions) {
        const Folder::Entry* entry = listing.find(tag.name + std::string(extension));
        if (entry == nullptr || entry->is_folder || !bounds().hold(folder / entry->name)) continue;
        Clip clip{{entry->name, tag.span}, folder / entry->name, false};
        if (const std::string flaw = media::video_flaw(*clip.path, context_.files); !flaw.empty())
          context_.diagnostics.report(codes::film::not_video, tag.span, "the clip `{}` {}", excerpt(entry->name), flaw);
        return clip;
      }
    }
    open_folders_.insert(folder);
  }
  return std::nullopt;
}

std::optional<Path> MediaFinder::find_dubbing(const Segment& segment, const std::string& language) {
  const Path& original = *segment.voice_path;
  std::vector<std::pair<Path, std::string>> places{{original.parent_path(), original.filename().string()}};
  for (const Path& folder : folders_) places.emplace_back(folder, segment.voice.value);
  bool is_dubbed = false;
  for (const auto& [base, name] : places) {
    open_folders_.insert(base);
    const std::optional<Path> folder = context_.files.find_folder(base, language);
    if (!folder) continue;
    is_dubbed = true;
    const std::optional<Path> path = find_in(*folder, name);
    if (!path || path == original) continue;
    return vet({formatted("{}/{}", language, name), segment.voice.span}, *path, Medium::voice) ? path : std::nullopt;
  }
  if (is_dubbed) {
    context_.diagnostics.report(codes::film::missing_voice, segment.voice.span,
                                "the folder `{}` has no `{}`, so this segment keeps its own voice in that language",
                                language, excerpt(original.filename().string()));
  }
  return std::nullopt;
}

const AllowedPaths& MediaFinder::bounds() {
  if (!bounds_) bounds_.emplace(folders_.front(), context_.settings, context_.files).add_origin_of(film_.path());
  return *bounds_;
}

bool MediaFinder::vet(const Text& name, const Path& path, const Medium& medium) {
  const auto [entry, is_new] = findings_.try_emplace({path, &medium});
  Finding& finding = entry->second;
  if (is_new) finding = bounds().hold(path) ? Finding{.flaw = medium.flaw(path, context_.files)} : Finding{true};
  if (finding.is_outside) {
    context_.diagnostics.report(codes::outside_project, name.span, "the {} `{}` {}", medium.noun, excerpt(name.value),
                                bounds().objection(assets_setting.name));
    return false;
  }
  if (!finding.flaw.empty())
    context_.diagnostics.report(*medium.damaged, name.span, "the {} `{}` {}", medium.noun, excerpt(name.value),
                                finding.flaw);
  report_twins(name, path);
  return true;
}

void MediaFinder::report_twins(const Text& name, const Path& path) {
  const std::string taken = path.filename().string();
  if (std::string_view(name.value).ends_with(taken)) return;
  // They are sorted, and the first was taken.
  const std::span<const Folder::Entry> alike = context_.files.folder(path.parent_path()).starting_with(taken);
  if (alike.size() < 2 || alike[0].lowered != alike[1].lowered) return;
  context_.diagnostics.report(codes::film::ambiguous_voice, name.span,
                              "this could be `{}` or `{}`; gfc takes the first", excerpt(taken),
                              excerpt(alike[1].name));
}

}  // namespace gfc::film
