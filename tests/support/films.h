#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

/// Master lists for tests and benchmarks.
namespace gfc::test {

/// One record. `kind` is a TYPE, or HYPER or SKIP, and `rest` is any further lines.
std::string record(const std::string& tag, std::string_view kind, const std::vector<std::string>& links,
                   std::string_view rest = "");

/// Each has 40 keys that a viewer may or may not pick up, and then 40 relays that each test one.
enum class Plot {
  /// The keys lie along one road, and a relay's two ways meet again.
  road,
  /// Each relay sends a viewer without its key back to the start of the road.
  locks,
  /// The same, but the keys lie in rooms that can be visited in any order.
  rooms,
  /// A room can be entered only once, and a missing key ends the film.
  rooms_that_close,
};

struct NamedPlot {
  Plot plot;
  std::string_view name;
};
inline constexpr std::array<NamedPlot, 4> plots{{{Plot::road, "forks that meet again"},
                                                 {Plot::locks, "locks, with keys on a road"},
                                                 {Plot::rooms, "locks, with keys in rooms"},
                                                 {Plot::rooms_that_close, "rooms that can be entered once"}}};

/// A faultless film of 2,000 components. Without memory, hypers stand in for the controllers that decide by it.
std::string large_film(Plot plot, bool has_memory = true);
/// Gives a large film three choices at its start that score, and in place of its ends a switch with three endings.
std::string with_personality(const std::string& film);

/// A faultless film of 40 components, whose nine chapters all score, and whose ending goes by all five scores.
std::string chapters();

}  // namespace gfc::test
