#include <gfc/atom_writer.h>

#include "languages/film/emit/emit.h"

namespace gfc::film {
namespace {

class PlaylistWriter {
 public:
  explicit PlaylistWriter(const std::vector<std::size_t>& offsets) : offsets_(offsets) {}

  void write(const Component& component) {
    if (info(component.kind).is_film()) {
      write_film(component);
    } else {
      write_controller(component);
    }
  }

  runtime::AtomWriter& output() { return out_; }

 private:
  void link(std::optional<ComponentId> id) { out_.u16(id ? static_cast<std::uint16_t>(offsets_[*id]) : 0); }

  void links(const Component& component) {
    for (const auto& id : component.links) link(id);
  }

  void write_film(const Component& film) {
    const KindInfo& kind = info(film.kind);
    out_.u8(kind.attribute());
    out_.zeros(1);  // History.
    out_.u16(next_cd_index_++);
    if (kind.rule_number != format::Rule::none) {
      out_.u8(static_cast<std::uint8_t>(kind.rule_number));
      out_.u8(static_cast<std::uint8_t>(film.links.size()));
    }
    if (film.kind == Kind::hyper) {
      out_.u16(film.data.hyper->clicks);
      out_.zeros(2);  // The clicks so far.
      out_.u32(film.data.hyper->frames.first);
      out_.u32(film.data.hyper->frames.last);
    }
    if (film.kind == Kind::skip_lead_in) out_.zeros(2);  // The paths used.
    links(film);
    if (film.kind == Kind::skip_lead_in) {
      out_.u16(static_cast<std::uint16_t>(film.backlinks.size()));
      for (const ComponentId id : film.backlinks) link(id);
    }
  }

  void write_controller(const Component& controller) {
    const bool is_end = controller.links.empty();
    out_.u8(format::control_bit);
    out_.zeros(1);
    out_.u8(static_cast<std::uint8_t>(info(controller.kind).control_type));
    out_.u8(static_cast<std::uint8_t>(is_end ? 1 : controller.links.size()));
    switch (controller.kind) {
      case Kind::burn:
        out_.zeros(4);  // The paths used, and the burn mask.
        [[fallthrough]];
      case Kind::switch_: write_profiles(controller); break;
      case Kind::relay: link(controller.count); break;
      case Kind::change_disk: out_.u16(*controller.data.disk); break;
      case Kind::count:
      case Kind::terminal: out_.zeros(2); break;
      default: break;
    }
    links(controller);
    if (is_end) link(std::nullopt);
  }

  /// A burn's default link has a slot too, of zeros.
  void write_profiles(const Component& controller) {
    std::vector<Profile> slots = controller.data.profiles;
    slots.resize(controller.links.size());
    for (const Profile& profile : slots) {
      for (const std::int16_t score : profile.scores) out_.i16(score);
    }
  }

  const std::vector<std::size_t>& offsets_;
  runtime::AtomWriter out_;
  std::uint16_t next_cd_index_ = 0;
};

}  // namespace

std::vector<std::size_t> playlist_offsets(const Film& film) {
  // A record's size does not depend on where its links lead, so a trial run measures them all.
  std::vector<std::size_t> offsets(film.components.size());
  PlaylistWriter trial(offsets);
  for (ComponentId id = 0; id < offsets.size(); ++id) {
    offsets[id] = trial.output().size();
    trial.write(film.components[id]);
  }
  return offsets;
}

std::string write_playlist(const Film& film) {
  const std::vector<std::size_t> offsets = playlist_offsets(film);
  PlaylistWriter writer(offsets);
  for (const Component& component : film.components) writer.write(component);
  return writer.output().take();
}

}  // namespace gfc::film
