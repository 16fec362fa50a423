#include "film/voices.h"

#include "base/media.h"
#include "base/text.h"
#include "film/codes.h"

namespace gfc::film {

std::optional<Path> VoiceFinder::find(const Text& voice) {
  if (voice.value.empty()) return std::nullopt;
  Files& files = context_.files;
  std::optional<Path> path = files.find(voice.span.file->path().parent_path(), voice.value);
  for (const Settings::Value& folder : context_.settings[assets_setting]) {
    if (path) break;
    if (const auto found = files.find_folder(context_.settings.root, folder.text))
      path = files.find(*found, voice.value);
  }
  if (!path) {
    context_.diagnostics.report(codes::film::missing_voice, voice.span,
                                "cannot find the voice file `{}`, so this segment will be silent",
                                excerpt(voice.value));
    return path;
  }
  const auto [flaw, is_new] = flaws_.try_emplace(*path);
  if (is_new) flaw->second = media::sound_flaw(*path, files);
  if (!flaw->second.empty()) {
    context_.diagnostics.report(codes::film::not_sound, voice.span, "the voice file `{}` {}", excerpt(voice.value),
                                flaw->second);
  }
  return path;
}

}  // namespace gfc::film
