#include "film_tagged_saves.h"

#include <algorithm>
#include <map>

#include <gfc/versioned_file.h>

#include "film_fields.h"

namespace gfc::runtime::film {
namespace {

using Traits = std::array<std::string_view, film_format::scores_per_profile>;

enum class WriteKind : std::uint32_t { visit, burnt_link, entry_point };

struct TaggedWrite {
  WriteKind kind;
  std::string_view tag;
  /// Where the burnt link leads, or the entry point. Empty for a visit.
  std::string_view other;
  /// How many earlier links of the burn lead to the same record.
  std::uint32_t twins_before;
};

struct TaggedPlace {
  std::string_view at;
  std::string_view from;
  std::uint32_t writes;
  /// Without its records and its memory.
  Viewer viewer;
};

struct TaggedSave {
  std::uint32_t rating;
  Traits traits;
  std::vector<TaggedWrite> writes;
  /// The earlier choices, oldest first, and last the place of the save.
  std::vector<TaggedPlace> places;
};

WriteKind write_kind_of(const Record& record) {
  if (record.kind == Kind::count) return WriteKind::visit;
  return record.kind == Kind::burn ? WriteKind::burnt_link : WriteKind::entry_point;
}

/// The records for which the bits of a burn's or a skip lead-in's word stand.
const std::vector<RecordId>& records_by_bit(const Record& record) {
  return record.kind == Kind::burn ? record.links : record.entry_points;
}

TaggedWrite read_write(AtomReader& in) {
  const TaggedWrite write{WriteKind{in.u32()}, in.text(), in.text(), in.u32()};
  if (write.kind > WriteKind::entry_point) in.fail();
  return write;
}

TaggedPlace read_place(AtomReader& in) {
  TaggedPlace place{in.text(), in.text(), in.u32(), {}};
  read_standing(in, place.viewer);
  return place;
}

TaggedSave read_tagged(AtomReader& in) {
  in.checksum();
  TaggedSave save{in.u32(), read_traits(in), read_list(in, read_write), read_list(in, read_place)};
  if (save.rating < 1 || save.rating > film_format::ratings || save.places.empty() ||
      !std::ranges::is_sorted(save.places, {}, &TaggedPlace::writes) || save.places.back().writes != save.writes.size())
    in.fail();
  return save;
}

/// A score follows its name. One whose name is gone keeps its position, unless another trait has moved there.
Profile by_trait(const Profile& saved, const Traits& before, const Traits& now) {
  const auto position_in = [](const Traits& traits, std::string_view name) {
    return name.empty() ? traits.size() : static_cast<std::size_t>(std::ranges::find(traits, name) - traits.begin());
  };
  Profile profile{};
  for (std::size_t i = 0; i < profile.size(); ++i) {
    if (const std::size_t old = position_in(before, now[i]); old < saved.size()) {
      profile[i] = saved[old];
    } else if (position_in(now, before[i]) == now.size()) {
      profile[i] = saved[i];
    }
  }
  return profile;
}

/// Replays a save's writes in a film that may have been patched since, up to the last of its places that is left.
class Restorer {
 public:
  Restorer(const Film& film, const TaggedSave& save) : film_(film), records_(film.playlist.records), save_(save) {
    for (RecordId id = 0; id < records_.size(); ++id) ids_.emplace(film.catalogue->records[id].tag, id);
  }

  Restored restore() {
    Restored restored{Player(film_, static_cast<int>(save_.rating)).viewer(), History(film_.playlist)};
    std::size_t kept = save_.places.size();
    while (kept > 0 && !can_stand_at(kept - 1)) --kept;
    if (kept != save_.places.size()) restored.how = kept == 0 ? Resumed::at_start : Resumed::at_earlier_choice;
    for (std::size_t index = 0, written = 0; index < kept; ++index) {
      const TaggedPlace& place = save_.places[index];
      for (; written < place.writes; ++written) replay(save_.writes[written], restored);
      if (!can_stand_at(index)) continue;
      move_to(place, restored.viewer);
      if (index + 1 < kept) restored.history.note_choice(restored.viewer);
    }
    return restored;
  }

 private:
  std::optional<RecordId> find(std::string_view tag) const {
    const auto found = ids_.find(tag);
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
  }

  /// A record that nothing links to any more has been cut from the story, although it is still in the playlist.
  bool can_stand_at(std::size_t place) const {
    const std::optional<RecordId> id = find(save_.places[place].at);
    if (!id || (*id != start && records_[*id].entry_points.empty())) return false;
    const Record& record = records_[*id];
    if (place + 1 < save_.places.size()) return record.takes_choice();
    return record.kind != Kind::censor || record.links[save_.rating - 1] != open_link;
  }

  /// The same way in, or else one that a patch has put between the two records, or else the first.
  RecordId way_in(RecordId at, std::optional<RecordId> from) const {
    const std::vector<RecordId>& ways = records_[at].entry_points;
    if (ways.empty()) return start;
    if (!from) return ways.front();
    if (std::ranges::count(ways, *from) != 0) return *from;
    const auto between = std::ranges::find_first_of(ways, records_[*from].links);
    return between != ways.end() ? *between : ways.front();
  }

  void move_to(const TaggedPlace& place, Viewer& viewer) const {
    viewer.at = ids_.at(place.at);
    viewer.from = way_in(viewer.at, find(place.from));
    viewer.profile = by_trait(place.viewer.profile, save_.traits, film_.catalogue->traits);
    viewer.points = place.viewer.points;
    viewer.is_skipping = place.viewer.is_skipping;
    viewer.is_faded_out = place.viewer.is_faded_out;
  }

  std::uint16_t word_after(const TaggedWrite& write, const Record& record, std::uint16_t word) const {
    if (record.kind == Kind::count) return static_cast<std::uint16_t>(word + 1);
    const std::vector<RecordId>& others = records_by_bit(record);
    const std::optional<RecordId> other = find(write.other);
    for (std::size_t bit = 0, twins = 0; bit < others.size(); ++bit) {
      if (others[bit] == other && twins++ == write.twins_before) return static_cast<std::uint16_t>(word | 1U << bit);
    }
    return word;
  }

  void replay(const TaggedWrite& write, Restored& restored) const {
    const std::optional<RecordId> id = find(write.tag);
    if (!id || !records_[*id].word || write_kind_of(records_[*id]) != write.kind) return;
    const Record& record = records_[*id];
    std::uint16_t& word = restored.viewer.memory[*record.word];
    const std::uint16_t after = word_after(write, record, word);
    if (!can_hold(record, after)) return;
    restored.history.note_write(*id, word, after);
    word = after;
  }

  const Film& film_;
  const std::vector<Record>& records_;
  const TaggedSave& save_;
  std::map<std::string_view, RecordId> ids_;
};

}  // namespace

std::string save_by_tag(const Film& film, const Viewer& viewer, const History& history) {
  const auto tag_of = [&](RecordId id) { return film.catalogue->records[id].tag; };
  std::vector<History::Checkpoint> places = history.checkpoints();
  places.push_back({viewer, history.writes().size()});
  AtomWriter out;
  out.checked_atom(viewer_tag, tagged_viewer_version, [&] {
    out.u32(viewer.rating);
    for (const std::string_view trait : film.catalogue->traits) out.text(trait);
    out.count(history.writes().size());
    for (const auto& [id, index] : history.writes()) {
      const Record& record = film.playlist.records[id];
      const std::span<const RecordId> others = records_by_bit(record);
      const bool is_visit = record.kind == Kind::count;
      out.u32(static_cast<std::uint32_t>(write_kind_of(record)));
      out.text(tag_of(id));
      out.text(is_visit ? "" : tag_of(others[index]));
      out.count(is_visit ? 0 : std::ranges::count(others.first(index), others[index]));
    }
    out.count(places.size());
    for (const History::Checkpoint& place : places) {
      out.text(tag_of(place.viewer.at));
      out.text(tag_of(place.viewer.from));
      out.count(place.writes);
      write_standing(out, place.viewer);
    }
  });
  return out.take();
}

std::optional<Restored> restore_by_tag(const Film& film, Bytes saved, std::string& message) {
  const std::optional<TaggedSave> save = load_versioned(saved, viewer_tag, tagged_viewer_version, read_tagged, message);
  if (!save) return std::nullopt;
  if (!film.catalogue) {
    message = "the viewer was saved by tag, so the film must be loaded with its catalogue";
    return std::nullopt;
  }
  Restored restored = Restorer(film, *save).restore();
  message.clear();
  if (restored.how != Resumed::in_place) {
    message = "`" + std::string(save->places.back().at) + "` is no longer in the story, so the viewer is back at ";
    message += restored.how == Resumed::at_start
                   ? "the start"
                   : "the choice `" + std::string(film.catalogue->records[restored.viewer.at].tag) + '`';
  }
  return restored;
}

}  // namespace gfc::runtime::film
