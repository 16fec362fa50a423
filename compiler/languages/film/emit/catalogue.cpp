#include "languages/film/emit/catalogue.h"

#include <gfc/atom_writer.h>

#include "languages/film/emit/emit.h"
#include "languages/film/texts.h"
#include "support/failure.h"

namespace gfc::film {
namespace {

using runtime::film::Catalogue;

/// gettext's `pt_BR` and `sr@latin` become `pt-BR` and `sr-x-latin`.
std::string bcp47_of(std::string_view language) {
  std::string tag;
  for (const char c : language) tag += c == '_' ? "-" : c == '@' ? "-x-" : std::string(1, c);
  return tag;
}

class CatalogueWriter {
 public:
  CatalogueWriter(const Film& film, const std::vector<ComponentId>& endings, Files* files)
      : film_(film), files_(files), is_ending_(film.components.size()) {
    for (const ComponentId id : endings) is_ending_[id] = true;
  }

  std::string write() {
    out_.checked_atom(runtime::film::catalogue_tag, runtime::film::catalogue_version, [&] {
      out_.u32(runtime::checksum_of(runtime::as_bytes(write_playlist(film_))));
      out_.f64(film_.fps);
      for (const std::string& trait : film_.traits) out_.text(trait);
      out_.count(film_.components.size());
      for (ComponentId id = 0; id < film_.components.size(); ++id) write_entry(id);
      out_.count(1 + film_.translations.size());
      write_language({film_.language});
      for (const Translation& translation : film_.translations) write_language(translation);
    });
    return out_.take();
  }

 private:
  void write_entry(ComponentId id) {
    using enum Catalogue::Ending;
    const Component& component = film_.components[id];
    out_.text(component.tag);
    out_.text(component.data.clip ? component.data.clip->name.value : "");
    out_.u32(static_cast<std::uint32_t>(!is_ending_[id] ? none : component.data.ending ? marked : implied));
  }

  void write_language(const Translation& translation) {
    out_.text(bcp47_of(translation.language));
    out_.text(film_.title ? translated(translation, "", film_.title->value).value_or(film_.title->value) : film_.name);
    out_.count(film_.components.size());
    for (ComponentId id = 0; id < film_.components.size(); ++id) write_texts(id, translation);
  }

  static std::optional<std::string> translated(const Translation& translation, const std::string& tag,
                                               const std::string& text) {
    const auto found = translation.texts.find({tag, text});
    return found == translation.texts.end() ? std::nullopt : std::optional(found->second);
  }

  void write_texts(ComponentId id, const Translation& translation) {
    const Component& component = film_.components[id];
    const Data& data = component.data;
    const auto write_text = [&](const std::string& source, const std::string& original) {
      out_.text(translated(translation, component.tag, source).value_or(original));
    };
    for (const std::size_t link : {0, 1}) {
      const Segment* segment = data.choices.empty() ? labelling_segment(component, link) : nullptr;
      write_text(segment != nullptr ? segment->subtitle.value : label_of(component, link), label_of(component, link));
    }
    const std::string message = data.hyper ? data.hyper->message : "";
    write_text(message, message);
    write_text(data.ending ? data.ending->value : "", is_ending_[id] ? ending_name_of(component) : "");
    out_.count(data.tracks.size());
    for (const Track& track : data.tracks) {
      out_.count(track.segments.size());
      for (const Segment& segment : track.segments) {
        write_text(segment.subtitle.value, plain_subtitle(segment.subtitle.value));
        write_voice(segment, translation);
      }
    }
  }

  void write_voice(const Segment& segment, const Translation& translation) {
    const bool is_dubbed = files_ != nullptr && segment.voice_path && translation.voices.contains(*segment.voice_path);
    const std::string voice = is_dubbed ? files_->bytes(translation.voices.at(*segment.voice_path)) : "";
    if (out_.size() + voice.size() > INT32_MAX) throw Failure("the voice files would take the catalogue past 2 GiB");
    out_.text(voice);
  }

  const Film& film_;
  Files* files_;
  std::vector<bool> is_ending_;
  runtime::AtomWriter out_;
};

}  // namespace

std::string write_catalogue(const Film& film, const std::vector<ComponentId>& endings, Files* files) {
  return CatalogueWriter(film, endings, files).write();
}

}  // namespace gfc::film
