#pragma once

#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <gfc/arena_grid.h>

namespace gfc::runtime::sbl {

/// Some bytes of one of a map's lines. All count from 0.
struct MapPlace {
  std::size_t line = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
};

class MapError : public std::runtime_error {
 public:
  MapError(MapPlace where, const std::string& message) : std::runtime_error(message), place(where) {}
  MapPlace place;
};

/// The walls, who starts where, and what the player does. docs/arena.md gives the text form.
struct ArenaMap {
  struct Start {
    char letter;
    Cell cell;
    MapPlace place;
  };
  struct Order {
    enum class Kind { walk, wait, shoot, shout, repeat };
    Kind kind;
    std::int32_t amount = 0;
    Cell goal;
  };

  /// Throws MapError.
  static ArenaMap read(std::span<const std::string_view> lines);
  /// With the player in the middle, and room for that many monsters.
  static ArenaMap open_room(std::uint32_t monsters = 0);

  /// Whether the letter is the name's first, or is given to it by the legend.
  bool stands_for(char letter, std::string_view monster) const;

  Grid grid;
  std::optional<Cell> player;
  /// The monsters', in reading order.
  std::vector<Start> starts;
  std::map<char, std::string> legend;
  std::vector<Order> script;
};

}  // namespace gfc::runtime::sbl
