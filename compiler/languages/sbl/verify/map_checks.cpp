#include "languages/sbl/verify/map_checks.h"

#include <algorithm>

#include <gfc/map_parameters.h>

#include "ir/abi/descriptors.h"
#include "languages/sbl/codes.h"
#include "support/text.h"

namespace gfc::sbl {

using runtime::sbl::ArenaMap;
using runtime::sbl::MapError;
using runtime::sbl::MapValue;

void check_legend(const ir::Module& module, const ArenaMap& map, const MapLocator& locate, Diagnostics& diagnostics) {
  std::optional<ir::Descriptors> descriptors;
  for (const auto& [letter, entry] : map.legend) {
    const auto monster = std::ranges::find(module.monsters, entry.word, &ir::Monster::name);
    if (monster == module.monsters.end() || entry.parts.empty()) continue;
    if (!descriptors) descriptors.emplace(module);
    const auto require_on_map = [&](const MapValue& name) -> sbl_entity {
      const std::ptrdiff_t others = std::ranges::count(map.starts, name.word.front(), &ArenaMap::Start::letter) -
                                    (name.word.front() == letter ? 1 : 0);
      if (name.word != "player" && others <= 0)
        throw MapError(name.place, formatted("the map has no other `{}`", name.word));
      return 0;
    };
    try {
      runtime::sbl::ParameterValues parameters(descriptors->describe(*monster));
      runtime::sbl::MapParameters{module.tick_rate, require_on_map}.add(entry, parameters);
    } catch (const MapError& error) {
      Diagnostic& diagnostic =
          diagnostics.report(codes::sbl::bad_map, locate(error.place), "{}", printable(error.what()));
      const auto is_its_name = [&](const MapValue& part) {
        return !part.name.empty() && part.name_place.begin == error.place.begin;
      };
      if (std::ranges::any_of(entry.parts, is_its_name))
        diagnostic.suggest_declared(names_in(module.parameters_of(*monster)));
    }
  }
}

std::vector<std::string> missing_parameters(const ir::Module& module, const ir::Monster& monster,
                                            const MapValue* entry) {
  std::vector<std::string> missing;
  for (const ir::Field& parameter : module.parameters_of(monster)) {
    const bool is_given = entry != nullptr && std::ranges::count(entry->parts, parameter.name, &MapValue::name) != 0;
    if (!is_given && !parameter.default_value.is_constant()) missing.push_back(formatted("`{}`", parameter.name));
  }
  return missing;
}

}  // namespace gfc::sbl
