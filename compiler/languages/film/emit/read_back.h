#pragma once

#include <memory>

#include "core/files.h"
#include "languages/film/emit/binaries.h"

/// Reading what `gfc build` wrote. Each function takes the path of either binary, finds the film's other outputs beside
/// it, and throws Failure for one that is damaged, or is needed and missing. None needs the map or the catalogue.
namespace gfc::film {

inline constexpr std::string_view playlist_extension = ".ply";
inline constexpr std::string_view aux_extension = ".aux";
inline constexpr std::string_view catalogue_extension = ".cat";
inline constexpr std::string_view map_extension = ".map.json";

/// Of `gfc dump`, for a source or a binary.
inline std::vector<std::string> dump_forms() { return {"json", "mlf", "dot"}; }

struct BuiltFilm {
  Film film;
  std::unique_ptr<Binaries> binaries;
};

/// What the map would have named gets a name that is made up.
BuiltFilm read_back(const Path& path, Files& files);
std::string dump_binary(const Path& path, std::string_view form, Files& files);

}  // namespace gfc::film
