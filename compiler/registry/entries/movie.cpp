#include <gfc/movie.h>

#include "engine/runners/runners.h"
#include "languages/movie/language.h"
#include "registry/entries/entries.h"

namespace gfc::registry {
namespace {

bool is_gltf(const Path& path, Disk& disk) {
  constexpr std::size_t asset_size = 128;
  std::string start = disk.first_bytes(path, asset_size);
  std::erase(start, ' ');
  return start.find(R"("generator":"gfc")") != std::string::npos;
}

}  // namespace

Entry movie_entry() {
  return {.language = &movie::language(),
          .name = "movie",
          .noun = "movie",
          .outputs = {{".keys", loads_as<runtime::movie::Movie>}, {".gltf", is_gltf}},
          .dump_forms = {"json"},
          .runner = {.run = engine::run_movie, .options = {engine::at_option}, .formats = {"csv"}},
          .previewer = {preview::program_in("movie"), preview::show_movie},
          .starter = {"movie", [](const Path& path) {
                        return one_source(path, ".movie", template_text("movie.movie"), "run");
                      }}};
}

}  // namespace gfc::registry
