#include "film/voices.h"

#include <algorithm>

#include "base/failure.h"
#include "base/text.h"
#include "film/codes.h"

namespace gfc::film {
namespace {

/// How a format's files start. `?` stands for any byte, and the last one for the first byte after the header.
constexpr std::array<std::string_view, 9> signatures{
    "Creative Voice File\x1A????????",
    "RIFF????WAVE?????????????????????????????????",
    "RF64????WAVE?????????????????????????????????",
    "FORM????AIFF?",
    "FORM????AIFC?",
    ".snd?????????????????????",
    "OggS?",
    "fLaC?",
    "ID3?",
};
constexpr std::size_t bytes_looked_at = 64;

bool agrees_with(std::string_view start, std::string_view signature) {
  const auto [byte, wanted] =
      std::ranges::mismatch(start, signature, [](char a, char b) { return a == b || b == '?'; });
  return byte == start.end() || wanted == signature.end();
}

std::string flaw_of(std::string_view start) {
  if (start.empty()) return "is empty";
  if (start.starts_with("version https://git-lfs")) return "is a Git LFS pointer, and not the sound itself";
  for (const std::string_view signature : signatures) {
    if (agrees_with(start, signature)) return start.size() < signature.size() ? "ends before any sound" : "";
  }
  const bool is_mpeg_frame = start.size() > 1 && start[0] == '\xFF' && (start[1] & 0xE6) == 0xE2;
  return is_mpeg_frame ? "" : "is not VOC, WAV or any other sound that gfc knows";
}

}  // namespace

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
  try {
    if (is_new) flaw->second = flaw_of(files.first_bytes(*path, bytes_looked_at));
  } catch (const Failure&) {
    flaw->second = "cannot be read";
  }
  if (!flaw->second.empty()) {
    context_.diagnostics.report(codes::film::not_sound, voice.span, "the voice file `{}` {}", excerpt(voice.value),
                                flaw->second);
  }
  return path;
}

}  // namespace gfc::film
