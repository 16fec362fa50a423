#pragma once

#include "engine/casting.h"
#include "engine/dictionaries.h"
#include "preview/page.h"

/// Makes the data of the preview pages. Errors in the sources go into the page, and a request that cannot be met throws
/// Failure.
namespace gfc::preview {

struct Request {
  Path file;
  std::uint32_t seed = 0;
  /// For SBL.
  engine::CastRequest cast;
  std::optional<std::uint32_t> ticks;
  /// For a script: that of a second stand-in.
  std::optional<Path> patient;
  /// For a scene: the one that the page opens on.
  std::optional<std::string> timeblock;
};

/// For a source of any language.
Page page_for(const Request& request, Project& project);

void show_film(const Request& request, Project& project, Page& page);
void show_scene(const Request& request, Project& project, Page& page);
void show_movie(const Request& request, Project& project, Page& page);
/// A script, or a dictionary's character.
void show_script(const Request& request, Project& project, Page& page);
void show_monsters(const Request& request, Project& project, Page& page);

/// `unit` is the part of a dictionary that the sentences need.
void show_story(const std::vector<sba::Sentence>& story, const AnalysedUnit& unit, Files& files, engine::Engine engine,
                std::uint32_t seed, Page& page);

}  // namespace gfc::preview
