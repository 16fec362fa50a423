#include "preview/film_media.h"

#include "core/media.h"
#include "support/escaping.h"
#include "support/limits.h"

namespace gfc::preview {
namespace {

/// An editor makes the page's data again at each pause in the typing, and a page should be small enough to mail.
constexpr std::uintmax_t media_budget = 6 * limits::mebibyte;

}  // namespace

FilmMedia::FilmMedia(const film::Film& film, Files& files, Page& page)
    : files_(files), page_(page), room_(media_budget) {
  // Voices go first: they are small, and a browser cannot play a VOC file from the disk.
  for (const film::Component& component : film.components) {
    for (const film::Track& track : component.data.tracks) {
      for (const film::Segment& segment : track.segments) add(segment.voice_path);
    }
  }
  for (const film::Component& component : film.components) {
    if (component.data.clip) add(component.data.clip->path);
  }
}

Json FilmMedia::index_of(const std::optional<Path>& file) const { return file ? Json(indices_.at(*file)) : Json(); }

void FilmMedia::add(const std::optional<Path>& file) {
  if (!file || !indices_.try_emplace(*file, json_.size()).second) return;
  Json bytes;
  std::error_code unknown;
  if (const std::uintmax_t size = file_size(*file, unknown); !unknown && size <= room_) {
    std::string contents = page_.embed(*file, files_);
    if (auto wav = media::voc_as_wav(contents)) contents = std::move(*wav);
    // A VOC file's silences take no room until they are written out.
    if (contents.size() <= room_) {
      room_ -= contents.size();
      bytes = base64(contents);
    }
  }
  json_.push_back({{"name", page_.name_for(*file)},
                   {"bytes", std::move(bytes)},
                   {"needsConverting", extension_of(*file) == ".voc"}});
}

}  // namespace gfc::preview
