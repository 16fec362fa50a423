#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <gfc/arena_map.h>

#include "blanks.h"

namespace gfc::runtime::sbl {
namespace {

using Order = ArenaMap::Order;

constexpr std::size_t longest_side = 2048;

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }

struct Word {
  std::string_view text;
  MapPlace place;
};

std::vector<Word> words_of(std::string_view line, std::size_t number) {
  std::vector<Word> words;
  for (std::size_t at = 0; at < line.size(); at += blank_size(line.substr(at))) {
    const std::size_t begin = at;
    while (at < line.size() && blank_size(line.substr(at)) == 0) ++at;
    if (at > begin) words.push_back({line.substr(begin, at - begin), {number, begin, at}});
  }
  return words;
}

class MapReader {
 public:
  OrMapMistake<ArenaMap> read(std::span<const std::string_view> lines) {
    for (std::size_t number = 0; number < lines.size(); ++number) {
      const std::string_view line = lines[number].substr(0, lines[number].find("//"));
      const std::vector<Word> words = words_of(line, number);
      if (words.empty()) continue;
      if (const auto mistake = read_line(line, words)) return *mistake;
    }
    if (const auto mistake = make_grid()) return *mistake;
    if (const auto mistake = find_player()) return *mistake;
    for (const auto& [goal, place] : goals_) {
      if (!map_.player || !map_.grid.are_connected(*map_.player, goal))
        return MapMistake{place, "the player has no way to this cell; columns and rows count from 0"};
    }
    return std::move(map_);
  }

 private:
  std::optional<MapMistake> read_line(std::string_view line, const std::vector<Word>& words) {
    if (is_small_letter(words[0].text[0])) return read_order(words);
    if (line.find('=') != std::string_view::npos) return read_legend(line, words);
    return read_row(line.substr(0, words.back().place.end), words.back().place.line);
  }

  std::optional<MapMistake> read_row(std::string_view line, std::size_t number) {
    std::vector<bool>& row = rows_.emplace_back();
    for (std::size_t at = 0; at < line.size(); at += std::max<std::size_t>(blank_size(line.substr(at)), 1)) {
      MapPlace place{number, at, at + 1};
      while (place.end < line.size() && (line[place.end] & 0xC0) == 0x80) ++place.end;
      if (std::max(row.size() + 1, rows_.size()) > longest_side)
        return MapMistake{place, "a map has at most " + std::to_string(longest_side) + " rows and columns"};
      const Cell cell{static_cast<std::int32_t>(row.size()), static_cast<std::int32_t>(rows_.size() - 1)};
      const char mark = line[at];
      if (mark == '@' || is_capital(mark)) {
        map_.starts.push_back({mark, cell, place});
      } else if (mark != '#' && mark != '.' && blank_size(line.substr(at)) == 0) {
        return MapMistake{place, "a cell is `#` for a wall, `.` for floor, `@` for the player, or a monster's capital"};
      }
      row.push_back(mark != '#');
    }
    return std::nullopt;
  }

  std::optional<MapMistake> read_legend(std::string_view line, const std::vector<Word>& words) {
    std::string text;
    for (const Word& word : words) text += word.text;
    if (text.size() < 3 || !is_capital(text[0]) || text[1] != '=')
      return MapMistake{whole(words), "a line of the legend reads like `S = Sniper`, or `S = Sniper(range = 12)`"};
    OrMapMistake<MapValue> entry = MapValue::try_read(line, words.front().place.line, line.find('=') + 1);
    if (const auto* mistake = std::get_if<MapMistake>(&entry)) return *mistake;
    map_.legend[text[0]] = std::get<MapValue>(std::move(entry));
    return std::nullopt;
  }

  std::optional<MapMistake> read_order(const std::vector<Word>& words) {
    struct Form {
      std::string_view usage;
      Order::Kind kind;
    };
    static constexpr std::array<Form, 5> forms{{{"walk COLUMN ROW", Order::Kind::walk},
                                                {"wait TICKS", Order::Kind::wait},
                                                {"shoot DAMAGE", Order::Kind::shoot},
                                                {"shout RANGE", Order::Kind::shout},
                                                {"repeat", Order::Kind::repeat}}};
    const auto form = std::ranges::find(forms, words[0].text,
                                        [](const Form& each) { return each.usage.substr(0, each.usage.find(' ')); });
    if (form == forms.end())
      return MapMistake{words[0].place, "the player can `walk`, `wait`, `shoot`, `shout` and `repeat`"};
    if (std::ssize(words) != std::ranges::count(form->usage, ' ') + 1)
      return MapMistake{whole(words), "this is written as `" + std::string(form->usage) + "`"};
    std::array<std::int32_t, 2> numbers{};
    for (std::size_t i = 1; i < words.size(); ++i) {
      const std::optional<std::int32_t> number = number_in(words[i].text);
      if (!number)
        return MapMistake{words[i].place, "this must be a whole number from 0 to " + std::to_string(INT32_MAX)};
      numbers[i - 1] = *number;
    }
    Order& order = map_.script.emplace_back(Order{form->kind});
    if (words.size() == 2) order.amount = numbers[0];
    if (words.size() == 3) {
      order.goal = {numbers[0], numbers[1]};
      goals_.emplace_back(order.goal, whole(words));
    }
    return std::nullopt;
  }

  static MapPlace whole(const std::vector<Word>& words) {
    return {words.front().place.line, words.front().place.begin, words.back().place.end};
  }

  static std::optional<std::int32_t> number_in(std::string_view word) {
    std::int32_t number = -1;
    const char *const first = std::to_address(word.begin()), *const end = first + word.size();
    if (std::from_chars(first, end, number).ptr != end || number < 0) return std::nullopt;
    return number;
  }

  std::optional<MapMistake> make_grid() {
    std::size_t width = 0;
    for (const std::vector<bool>& row : rows_) width = std::max(width, row.size());
    std::vector<bool> is_floor;
    for (std::vector<bool>& row : rows_) {
      row.resize(width);
      is_floor.insert(is_floor.end(), row.begin(), row.end());
    }
    if (std::find(is_floor.begin(), is_floor.end(), true) == is_floor.end())
      return MapMistake{{}, "this map has no floor"};
    map_.grid = Grid(static_cast<std::int32_t>(width), static_cast<std::int32_t>(rows_.size()), is_floor);
    return std::nullopt;
  }

  std::optional<MapMistake> find_player() {
    const bool has_at_sign = std::ranges::count(map_.starts, '@', &ArenaMap::Start::letter) != 0;
    const char mark = has_at_sign || map_.legend.contains('P') ? '@' : 'P';
    for (const ArenaMap::Start& start : map_.starts) {
      if (start.letter != mark) continue;
      if (map_.player) return MapMistake{start.place, "this is a second player"};
      map_.player = start.cell;
    }
    std::erase_if(map_.starts, [&](const ArenaMap::Start& start) { return start.letter == mark; });
    return std::nullopt;
  }

  ArenaMap map_;
  std::vector<std::vector<bool>> rows_;
  std::vector<std::pair<Cell, MapPlace>> goals_;
};

}  // namespace

OrMapMistake<ArenaMap> ArenaMap::try_read(std::span<const std::string_view> lines) { return MapReader().read(lines); }

ArenaMap ArenaMap::open_room(std::uint32_t monsters) {
  constexpr std::int32_t least_side = 16;
  const std::int32_t side = 2 + std::max(least_side, 2 * static_cast<std::int32_t>(std::ceil(std::sqrt(monsters))));
  std::vector<bool> is_floor;
  for (std::int32_t y = 0; y < side; ++y) {
    for (std::int32_t x = 0; x < side; ++x) is_floor.push_back(std::min(x, y) > 0 && std::max(x, y) < side - 1);
  }
  return {.grid = Grid(side, side, is_floor), .player = Cell{side / 2, side / 2}};
}

const ArenaMap::Start* ArenaMap::nearest_start(char letter, const Start& from) const {
  const auto squared_distance = [&](const Start& start) {
    const std::int32_t across = start.cell.x - from.cell.x, down = start.cell.y - from.cell.y;
    return across * across + down * down;
  };
  const Start* nearest = nullptr;
  for (const Start& start : starts) {
    if (start.letter != letter || &start == &from) continue;
    if (nearest == nullptr || squared_distance(start) < squared_distance(*nearest)) nearest = &start;
  }
  return nearest;
}

bool ArenaMap::stands_for(char letter, std::string_view monster) const {
  if (const auto entry = legend.find(letter); entry != legend.end()) return entry->second.word == monster;
  const bool has_own_letter =
      std::ranges::any_of(legend, [&](const auto& entry) { return entry.second.word == monster; });
  return !has_own_letter && (monster.starts_with(letter) || monster.starts_with(static_cast<char>(letter - 'A' + 'a')));
}

}  // namespace gfc::runtime::sbl
