#pragma once

#include <functional>

#include <gfc/arena_map.h>
#include <gfc/parameter_values.h>

namespace gfc::runtime::sbl {

/// Turns the values in a map's legend into a monster's parameters. Its functions give the first mistake, if any.
struct MapParameters {
  /// Adds each part of the entry that `parameters` does not have yet.
  [[nodiscard]] std::optional<MapMistake> add(const MapValue& entry, ParameterValues& parameters) const;
  /// `place` must be zeroed.
  [[nodiscard]] std::optional<MapMistake> write(const MapValue& value, const sbl_value_type& type,
                                                std::byte* place) const;

  /// For a duration.
  std::uint32_t tick_rate;
  /// Gives the entity for `player`, or for the letter of a monster.
  std::function<OrMapMistake<sbl_entity>(const MapValue& name)> entity_named;
};

}  // namespace gfc::runtime::sbl
