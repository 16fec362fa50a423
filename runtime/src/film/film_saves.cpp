#include <algorithm>

#include <gfc/versioned_file.h>

#include "film_fields.h"
#include "film_tagged_saves.h"

namespace gfc::runtime::film {
namespace {

/// It names records by their positions, for a film that has no catalogue.
constexpr std::uint32_t positional_viewer_version = 1;

struct PositionalSave {
  std::uint32_t checksum = 0;
  Viewer viewer;
};

PositionalSave read_positional(AtomReader& in) {
  PositionalSave saved{in.u32(), {in.u16(), in.u16(), in.u16()}};
  read_standing(in, saved.viewer);
  saved.viewer.memory.resize(in.count(sizeof(std::uint16_t)));
  for (std::uint16_t& word : saved.viewer.memory) word = in.u16();
  in.zeros(in.left() % atom_alignment);
  return saved;
}

bool is_positional(Bytes saved) {
  AtomReader file(saved);
  return file.open(viewer_tag).u32() == positional_viewer_version;
}

bool fits(const Viewer& viewer, const Playlist& playlist) {
  if (viewer.rating < 1 || viewer.rating > film_format::ratings ||
      std::max(viewer.at, viewer.from) >= playlist.records.size() || viewer.memory.size() != playlist.word_count) {
    return false;
  }
  const bool came_by_a_link = std::ranges::count(playlist.records[viewer.at].entry_points, viewer.from) != 0;
  return (came_by_a_link || viewer.at == start) && std::ranges::all_of(playlist.records, [&](const Record& record) {
           return !record.word || can_hold(record, viewer.memory[*record.word]);
         });
}

}  // namespace

std::string Player::save() const {
  if (film_->catalogue) return save_by_tag(*film_, viewer_, history_);
  AtomWriter out;
  out.atom(viewer_tag, [&] {
    out.u32(positional_viewer_version);
    out.u32(film_->playlist.checksum);
    out.u16(viewer_.rating);
    out.u16(static_cast<std::uint16_t>(viewer_.at));
    out.u16(static_cast<std::uint16_t>(viewer_.from));
    write_standing(out, viewer_);
    out.count(viewer_.memory.size());
    for (const std::uint16_t word : viewer_.memory) out.u16(word);
  });
  return out.take();
}

bool Player::restore(Bytes saved, std::string& message, Resumed* how) {
  if (!is_positional(saved)) {
    std::optional<Restored> restored = restore_by_tag(*film_, saved, message);
    if (!restored) return false;
    resume_unchecked(restored->viewer);
    history_ = std::move(restored->history);
    if (how != nullptr) *how = restored->how;
    return true;
  }
  const auto loaded = load_versioned(saved, viewer_tag, positional_viewer_version, read_positional, message);
  if (!loaded) return false;
  const bool is_ours = loaded->checksum == film_->playlist.checksum;
  const bool is_resumed = is_ours && resume(loaded->viewer);
  message = is_resumed ? "" : is_ours ? "the file is damaged" : "the viewer was saved with another playlist";
  if (is_resumed && how != nullptr) *how = Resumed::in_place;
  return is_resumed;
}

bool Player::resume(const Viewer& viewer) {
  const Playlist& playlist = film_->playlist;
  if (!fits(viewer, playlist)) return false;
  resume_unchecked(viewer);
  if (!film_->catalogue) return true;
  history_ = History(playlist);
  for (RecordId id = 0; id < playlist.records.size(); ++id) {
    if (const auto word = playlist.records[id].word) history_.note_write(id, 0, viewer_.memory[*word]);
  }
  return true;
}

void Player::resume_unchecked(const Viewer& viewer) {
  viewer_ = viewer;
  watch_ = {};
}

}  // namespace gfc::runtime::film
