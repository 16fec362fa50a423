#pragma once

#include "core/files.h"
#include "languages/film/model.h"

namespace gfc::film {

/// What `runtime::film::Catalogue` loads. `endings` are those of the story's Verdict. Without `files`, the translated
/// voices are left out.
std::string write_catalogue(const Film& film, const std::vector<ComponentId>& endings, Files* files);

}  // namespace gfc::film
