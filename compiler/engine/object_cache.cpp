#include "engine/object_cache.h"

#include "engine/native_code.h"
#include "support/hash.h"

namespace gfc::engine {

std::vector<Artifact> ObjectCache::operator()(const AnalysedUnit& unit, Files& files, const Arguments& arguments) {
  const auto* behaviour = dynamic_cast<const ir::Behaviour*>(unit.analysis.get());
  if (behaviour == nullptr || form_in(arguments) != "object") return build_unit_(unit, files, arguments);

  Hash as_c;
  for (const Artifact& artifact : build_unit_(unit, files, Arguments(arguments).set(emit_option(), {"c"})))
    as_c.add(artifact.bytes);
  Compiled& compiled = units_[unit.paths.front()];
  if (compiled.artifacts.empty() || compiled.hash_as_c != as_c.value())
    compiled = {as_c.value(), build_unit_(unit, files, arguments)};
  for (Artifact& artifact : compiled.artifacts) artifact.source = &behaviour->source();
  return compiled.artifacts;
}

void ObjectCache::forget_all_but(const std::set<Path>& sources) {
  std::erase_if(units_, [&](const auto& entry) { return !sources.contains(entry.first); });
}

}  // namespace gfc::engine
