#include <algorithm>

#include <gfc/film.h>

#include "film_fields.h"

namespace gfc::runtime::film {
namespace {

using film_format::Layout;

/// Reads the records with offsets in place of their ids, and then resolves those.
class PlaylistReader {
 public:
  PlaylistReader(Bytes bytes, std::string& error) : in_(bytes), size_(bytes.size()), error_(error) {
    playlist_.checksum = checksum_of(bytes);
  }

  std::optional<Playlist> read() {
    if (!read_records() || !resolve_links() || !find_entry_points()) return std::nullopt;
    return std::move(playlist_);
  }

 private:
  bool refuse(std::size_t offset, const char* problem) {
    error_ = "the playlist's record at byte " + std::to_string(offset) + ' ' + problem;
    return false;
  }

  bool read_records() {
    do {
      const std::size_t offset = size_ - in_.left();
      if (offset > film_format::last_record_offset) return refuse(offset, "is beyond the reach of links");
      Record& record = playlist_.records.emplace_back();
      record.offset = static_cast<std::uint16_t>(offset);
      const Layout* layout = read_header(record);
      if (layout != nullptr) read_fields(record, *layout);
      if (layout == nullptr || in_.failed()) return refuse(offset, "is damaged or cut short");
      const bool is_start = record.kind == Kind::terminal && !record.links.empty();
      if (is_start != (offset == 0)) return refuse(offset, is_start ? "is a second start" : "is not a start terminal");
    } while (!in_.at_end());
    return true;
  }

  /// Reads up to the number of links, where there is one.
  const Layout* read_header(Record& record) {
    const std::uint8_t attribute = in_.u8();
    in_.zeros(1);
    const bool is_film = (attribute & film_format::control_bit) == 0;
    if (is_film) record.cd_index = in_.u16();
    if (is_film && record.cd_index != playlist_.film_count++) in_.fail();
    const bool is_plain = is_film && (attribute & film_format::special_bit) == 0;
    const int type = is_plain ? 0 : in_.u8();
    for (const Layout& layout : film_format::layouts) {
      const int its_type = is_film ? static_cast<int>(layout.rule_number) : static_cast<int>(layout.control_type);
      if (layout.attribute() != attribute || its_type != type) continue;
      record.kind = layout.kind;
      record.links.resize(is_plain ? layout.most_links : in_.u8());
      return &layout;
    }
    return nullptr;
  }

  void read_fields(Record& record, const Layout& layout) {
    const std::size_t links = record.links.size();
    if (links == 0 || links < layout.least_links || links > layout.most_links) return in_.fail();
    switch (record.kind) {
      case Kind::hyper:
        record.clicks = in_.u16();
        in_.zeros(2);
        record.frames = read_frames(in_);
        break;
      case Kind::burn: in_.zeros(2); [[fallthrough]];
      case Kind::skip_lead_in:
      case Kind::count: record.word = playlist_.word_count++; [[fallthrough]];
      case Kind::terminal: in_.zeros(2); break;
      case Kind::relay: record.count = in_.u16(); break;
      case Kind::change_disk: record.disk = in_.u16(); break;
      default: break;
    }
    if (record.kind == Kind::burn || record.kind == Kind::switch_) {
      while (record.profiles.size() < links) record.profiles.push_back(read_profile(in_));
      if (record.kind == Kind::burn && record.profiles.back() == Profile()) record.profiles.pop_back();
    }
    for (RecordId& link : record.links) link = in_.u16();
    if (record.kind == Kind::terminal && record.links.front() == open_link) record.links.clear();
    if (record.kind == Kind::skip_lead_in) {
      const std::size_t count = in_.u16();
      if (count > film_format::most_skip_backlinks) return in_.fail();
      while (record.entry_points.size() < count) record.entry_points.push_back(in_.u16());
    }
  }

  bool resolve(RecordId& offset) const {
    const auto found = std::ranges::lower_bound(playlist_.records, offset, {}, &Record::offset);
    if (found == playlist_.records.end() || found->offset != offset) return false;
    offset = found - playlist_.records.begin();
    return true;
  }

  bool resolve_links() {
    for (Record& record : playlist_.records) {
      for (RecordId& link : record.links) {
        if (link == open_link && record.kind != Kind::censor) return refuse(record.offset, "has an open link");
        if (!resolve(link)) return refuse(record.offset, "has a link to where no record starts");
      }
      for (RecordId& backlink : record.entry_points) {
        if (!resolve(backlink)) return refuse(record.offset, "has a backlink to where no record starts");
      }
      if (record.kind == Kind::relay && (!resolve(record.count) || playlist_.records[record.count].kind != Kind::count))
        return refuse(record.offset, "is a relay that tests no count");
    }
    return true;
  }

  bool find_entry_points() {
    std::vector<std::vector<RecordId>> sources(playlist_.records.size());
    for (RecordId id = 0; id < sources.size(); ++id) {
      for (const RecordId link : playlist_.records[id].links) {
        if (link != open_link && (sources[link].empty() || sources[link].back() != id)) sources[link].push_back(id);
      }
    }
    for (RecordId id = 0; id < sources.size(); ++id) {
      Record& record = playlist_.records[id];
      if (record.kind != Kind::skip_lead_in) {
        record.entry_points = std::move(sources[id]);
      } else if (!std::ranges::is_permutation(record.entry_points, sources[id])) {
        return refuse(record.offset, "has backlinks that disagree with the links");
      }
    }
    return true;
  }

  AtomReader in_;
  std::size_t size_;
  std::string& error_;
  Playlist playlist_;
};

}  // namespace

std::optional<Playlist> Playlist::load(Bytes bytes, std::string& error) { return PlaylistReader(bytes, error).read(); }

std::optional<Film> Film::load(Bytes playlist, Bytes aux, std::string& error) {
  std::optional<Playlist> records = Playlist::load(playlist, error);
  std::optional<Aux> atoms = records ? Aux::load(aux, error) : std::nullopt;
  if (!atoms) return std::nullopt;
  if (atoms->films.size() == records->film_count) return Film{std::move(*records), std::move(*atoms)};
  error = "the playlist and the aux file disagree on the number of films: " + std::to_string(records->film_count) +
          " and " + std::to_string(atoms->films.size());
  return std::nullopt;
}

}  // namespace gfc::runtime::film
