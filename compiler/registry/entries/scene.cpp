#include <gfc/scene.h>

#include "languages/scene/language.h"
#include "registry/entries/entries.h"

namespace gfc::registry {

Entry scene_entry() {
  return {.language = &scene::language(),
          .name = "sif",
          .noun = "scene",
          .outputs = {{".scene", loads_as<runtime::scene::File>}},
          .dump_forms = {"json"},
          .dump_options = {scene::timeblock_option, scene::assume_option},
          .previewer = {preview::program_in("scene"),
                        preview::show_scene,
                        {scene::timeblock_option.with_help("The stage to open on")}},
          .starter = {"scene",
                      [](const Path& path) { return one_source(path, ".sif", template_text("scene.sif"), "dump"); }}};
}

}  // namespace gfc::registry
