#include "engine/object_cache.h"

#include "engine/native_code.h"
#include "support/format.h"

namespace gfc::engine {

std::vector<Artifact> cached_outputs(const ir::Behaviour& behaviour, const Arguments& arguments, codegen::Cache* cache,
                                     const std::function<std::vector<Artifact>()>& build) {
  // Debug information has the sources' whole paths, which a recording leaves out.
  if (cache == nullptr || form_in(arguments) != "object" || arguments.has(debug_info_option)) return build();
  // A replay compiles the same code from these, so they have all the texts and the settings that decide it.
  const std::string sources = behaviour.recorded_sources();
  if (sources.empty()) return build();
  std::string options;
  for (const Option& option : code_options()) {
    if (arguments.has(option)) options += formatted("{}={}\n", option.name, arguments.text_or(option, ""));
  }
  const auto key_for = [&](std::string_view suffix) { return cache->key_for({"output", suffix, options, sources}); };

  std::optional<std::string> header = cache->find(key_for(".h"));
  std::optional<std::string> object = header ? cache->find(key_for(".o")) : std::nullopt;
  if (object) return {{&behaviour.source(), ".h", std::move(*header)}, {&behaviour.source(), ".o", std::move(*object)}};
  std::vector<Artifact> artifacts = build();
  for (const Artifact& artifact : artifacts) cache->store(key_for(artifact.suffix), artifact.bytes);
  return artifacts;
}

}  // namespace gfc::engine
