// The runtime gives back what is wrong with a map as a value. Only the inline code here throws, so the runtime and the
// game need not agree on whether there are exceptions.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

namespace gfc::runtime::sbl {

/// Some bytes of one of a map's lines. All count from 0.
struct MapPlace {
  std::size_t line = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct MapMistake {
  MapPlace place;
  std::string message;
};

template <typename Value>
using OrMapMistake = std::variant<Value, MapMistake>;

#ifdef __cpp_exceptions
class MapError : public std::runtime_error {
 public:
  MapError(MapPlace where, const std::string& message) : std::runtime_error(message), place(where) {}
  MapPlace place;
};

[[noreturn]] inline void throw_map_error(const MapMistake& mistake) { throw MapError(mistake.place, mistake.message); }

template <typename Value>
Value value_or_throw(OrMapMistake<Value> result) {
  if (const auto* mistake = std::get_if<MapMistake>(&result)) throw_map_error(*mistake);
  return std::get<Value>(std::move(result));
}
#endif

}  // namespace gfc::runtime::sbl
