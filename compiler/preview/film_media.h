#pragma once

#include "languages/film/model.h"
#include "preview/page.h"

namespace gfc::preview {

/// The clips and voices of a film's page. The page holds as many as fit in its budget, and only names the others.
class FilmMedia {
 public:
  FilmMedia(const film::Film& film, Files& files, Page& page);

  /// An index into `take_json`'s list, or null for a file that was not found.
  Json index_of(const std::optional<Path>& file) const;
  /// `MediaFile` in pages/film/data.ts gives the shape of an element.
  Json take_json() { return std::move(json_); }

 private:
  void add(const std::optional<Path>& file);

  Files& files_;
  Page& page_;
  std::uintmax_t room_;
  std::map<Path, std::size_t> indices_;
  Json json_ = Json::array();
};

}  // namespace gfc::preview
