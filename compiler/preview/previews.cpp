#include "preview/previews.h"

#include "film/language.h"
#include "movie/language.h"
#include "project/languages.h"
#include "sbl/language.h"
#include "scene/language.h"

namespace gfc::preview {

Page page_for(const Request& request, Project& project) {
  struct Previewer {
    Kind kind;
    void (*show)(const Request&, Project&, Page&);
  };
  static const std::map<const Language*, Previewer> previewers{{&film::language(), {Kind::film, show_film}},
                                                               {&scene::language(), {Kind::scene, show_scene}},
                                                               {&movie::language(), {Kind::movie, show_movie}},
                                                               {&sba::language(), {Kind::story, show_script}},
                                                               {&sbl::language(), {Kind::monsters, show_monsters}}};
  // It refuses what is no source, in the same words as every other command.
  project.unit_of(request.file);
  const auto [kind, show] = previewers.at(language_of(request.file));
  Page page(kind, request.file.filename().string(), request.file.parent_path());
  for (const std::optional<Path>& named : {std::optional(request.file), request.patient, request.cast.map}) {
    if (named) page.add_subject(*named);
  }
  if (const SourceFile* file = project.files().source(request.file)) page.source(*file);
  show(request, project, page);
  return page;
}

}  // namespace gfc::preview
