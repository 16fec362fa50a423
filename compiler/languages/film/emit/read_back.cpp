#include "languages/film/emit/read_back.h"

#include <algorithm>

#include "core/binaries.h"
#include "languages/film/emit/emit.h"
#include "languages/film/emit/map.h"
#include "languages/film/texts.h"
#include "support/text.h"

namespace gfc::film {
namespace {

using runtime::film::Aux;
using runtime::film::Catalogue;
using runtime::film::Playlist;

Path require_beside(const Path& path, std::string_view extension, Files& files) {
  if (extension_of(path) == extension) return path;
  if (const auto found = files.sibling(path, extension)) return *found;
  throw Failure(formatted("this needs `{}{}` too, in the same folder", path.stem().string(), extension));
}

/// Text that can stand in a string of a master list.
std::string on_one_line(std::string_view bytes) {
  std::string text = decode(std::string(bytes)).text;
  std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r' || c == '\0'; }, ' ');
  return text;
}

/// Gives a film the lines that only its catalogue keeps.
void add_presentation(Film& film, const Catalogue& catalogue) {
  const Catalogue::Language& original = catalogue.languages.front();
  if (original.title != film.name) film.title = Text{on_one_line(original.title)};
  std::ranges::transform(catalogue.traits, film.traits.begin(), on_one_line);
  for (ComponentId id = 0; id < film.components.size(); ++id) {
    Component& component = film.components[id];
    const Catalogue::Entry& entry = catalogue.records[id];
    const Catalogue::Texts& texts = original.records[id];
    if (!entry.clip.empty()) component.data.clip = Clip{Text{on_one_line(entry.clip)}};
    if (entry.ending == Catalogue::Ending::marked) component.data.ending = Text{on_one_line(texts.ending)};
    if (texts.choices[0] != label_of(component, 0) || texts.choices[1] != label_of(component, 1))
      component.data.choices = {{on_one_line(texts.choices[0])}, {on_one_line(texts.choices[1])}};
  }
}

/// One that is left from another build is passed over, since `gfc mktree` writes a playlist and no catalogue.
void add_catalogue_beside(const Path& path, const Playlist& playlist, Film& film, Files& files) {
  const std::optional<Path> found = files.sibling(path, catalogue_extension);
  const std::string bytes = found ? files.bytes(*found) : "";
  if (!bytes.starts_with(runtime::film::catalogue_tag)) return;
  const auto catalogue = load_binary<Catalogue>(*found, bytes);
  film.name = path.stem().string();
  if (catalogue.playlist_checksum == playlist.checksum && catalogue.records.size() == film.components.size())
    add_presentation(film, catalogue);
}

class Decompiler {
 public:
  Decompiler(const Playlist& playlist, const Path& path, Files& files)
      : playlist_(playlist), map_path_(files.sibling(path, map_extension)) {
    if (!map_path_) return;
    std::string error;
    map_ = read_map(decode(files.bytes(*map_path_)).text, error);
    if (!map_) throw unreadable(*map_path_, error);
  }

  /// Without `aux`, the film has no tracks.
  Film decompile(const Aux* aux) {
    Film film;
    for (const runtime::film::Record& record : playlist_.records) {
      Component& component = film.components.emplace_back(component_of(record));
      if (aux == nullptr || !record.is_film()) continue;
      for (const runtime::film::Track& track : aux->films[record.cd_index].tracks) add_track(record, track, component);
    }
    const auto named = std::ranges::count(film.components, false, &Component::is_implicit);
    if (map_ && named != std::ssize(*map_)) throw stale_map();
    return film;
  }

 private:
  Failure stale_map() const { return unreadable(*map_path_, "it is of another playlist; build again, or remove it"); }

  const MapEntry* entry_for(const runtime::film::Record& record) const {
    return map_ && map_->contains(record.offset) ? &map_->at(record.offset) : nullptr;
  }

  void name(Component& component, const runtime::film::Record& record) const {
    const KindInfo& kind = info(record.kind);
    if (const MapEntry* entry = entry_for(record)) {
      component.tag = entry->tag;
    } else if (!map_) {
      component.tag = formatted("{}_{}", kind.type, record.offset);
    } else if (record.offset == 0 || (record.links.empty() && &record == &playlist_.records.back())) {
      component.tag = record.offset == 0 ? start_tag : end_tag;
      component.is_implicit = true;
    } else {
      throw stale_map();
    }
  }

  Component component_of(const runtime::film::Record& record) const {
    Component component{.kind = record.kind, .backlinks = record.entry_points};
    name(component, record);
    for (const ComponentId link : record.links)
      component.links.push_back(link == runtime::film::open_link ? std::nullopt : std::optional(link));
    for (const runtime::film::Profile& profile : record.profiles) component.data.profiles.push_back({profile});
    if (record.kind == Kind::relay) component.count = record.count;
    if (record.kind == Kind::change_disk) component.data.disk = record.disk;
    if (record.kind == Kind::hyper) {
      const MapEntry* entry = entry_for(record);
      component.data.hyper = {record.frames, entry != nullptr ? on_one_line(entry->hyper_message) : "", record.clicks};
    }
    return component;
  }

  void add_track(const runtime::film::Record& record, const runtime::film::Track& stored, Component& component) const {
    const MapEntry* entry = entry_for(record);
    const std::size_t number = component.data.tracks.size();
    const bool is_named =
        entry != nullptr && number < entry->voices.size() && entry->voices[number].size() == stored.size();
    std::vector<Segment>& segments = component.data.tracks.emplace_back().segments;
    for (const runtime::film::Segment& segment : stored) {
      std::string voice = is_named ? on_one_line(entry->voices[number][segments.size()]) : "";
      if (voice.empty() && !segment.voice.empty())
        voice = formatted("film{}_track{}_segment{}.voc", record.cd_index, number, segments.size());
      segments.push_back({segment.frames, {voice}, {on_one_line(segment.subtitle)}, {segment.scores}, segment.points});
    }
  }

  const Playlist& playlist_;
  std::optional<Path> map_path_;
  std::optional<Map> map_;
};

}  // namespace

BuiltFilm read_back(const Path& path, Files& files) {
  const std::string playlist = files.bytes(require_beside(path, playlist_extension, files));
  auto binaries = std::make_unique<Binaries>(playlist, files.bytes(require_beside(path, aux_extension, files)));
  Film film = Decompiler(binaries->film().playlist, path, files).decompile(&binaries->film().aux);
  add_catalogue_beside(path, binaries->film().playlist, film, files);
  return {std::move(film), std::move(binaries)};
}

std::string dump_binary(const Path& path, std::string_view form, Files& files) {
  const bool is_aux = extension_of(path) == aux_extension;
  if (form == "mlf") return write_mlf(read_back(path, files).film);
  if (form == "dot" && files.sibling(path, aux_extension)) return write_dot(read_back(path, files).film);
  const std::string bytes = files.bytes(path);
  if (is_aux) return write_json(load_binary<Aux>(path, bytes));
  const auto playlist = load_binary<Playlist>(path, bytes);
  const Film film = Decompiler(playlist, path, files).decompile(nullptr);
  return form == "dot" ? write_dot(film) : write_json(playlist, film);
}

}  // namespace gfc::film
