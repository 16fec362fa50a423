#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <gfc/arena_grid.h>
#include <gfc/map_mistake.h>

namespace gfc::runtime::sbl {

/// A value in a map's legend, as it is written: `2.5`, `[1, 2]`, or `Guard(pace = 2)`.
struct MapValue {
  /// Reads one that fills the rest of a line, from byte `begin` on.
  static OrMapMistake<MapValue> try_read(std::string_view line, std::size_t number, std::size_t begin = 0);

  /// A number, a name, or a text with its quotes. It is `[` for a list.
  std::string word;
  MapPlace place;
  /// Whether brackets follow the word, or it is a list.
  bool has_parts = false;
  std::vector<MapValue> parts;
  /// For a part that is given by name.
  std::string name;
  MapPlace name_place;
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

  static OrMapMistake<ArenaMap> try_read(std::span<const std::string_view> lines);
#ifdef __cpp_exceptions
  /// Throws MapError.
  static ArenaMap read(std::span<const std::string_view> lines) { return value_or_throw(try_read(lines)); }
#endif
  /// With the player in the middle, and room for that many monsters.
  static ArenaMap open_room(std::uint32_t monsters = 0);

  /// Whether the letter is the name's first, or is given to it by the legend.
  bool stands_for(char letter, std::string_view monster) const;

  /// The other start with this letter that is nearest to one, or the first of several. Null if there is none.
  const Start* nearest_start(char letter, const Start& from) const;

  Grid grid;
  std::optional<Cell> player;
  /// The monsters', in reading order.
  std::vector<Start> starts;
  /// Each is a monster's name, with its parameters as the parts.
  std::map<char, MapValue> legend;
  std::vector<Order> script;
  /// The game will spawn a monster on each of the starts, in order, so a parameter can name one that is yet to come.
  bool is_filled_in_order = false;
};

}  // namespace gfc::runtime::sbl
