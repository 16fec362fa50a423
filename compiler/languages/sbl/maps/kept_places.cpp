#include "languages/sbl/maps/kept_places.h"

#include <algorithm>
#include <map>
#include <set>

#include "languages/sbl/verify/map_checks.h"
#include "support/failure.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

using runtime::sbl::ArenaMap;
using runtime::sbl::MapValue;

char initial_of(std::string_view name) { return upper_case(name.substr(0, 1)).front(); }

bool moves_initial(const MonsterRename& rename) {
  return initial_of(rename.declaration.text()) != initial_of(rename.new_name);
}

/// The monsters that can take a map's places, by their names where they are declared.
struct MapCast {
  std::vector<Span> monsters;
  /// Whether they come one each, in just this order. Otherwise any may come at any time.
  bool is_in_order = false;
};

struct MapChange {
  /// For the legend.
  std::string line;
  /// The cells that take another letter.
  std::vector<Edit> cells;
};

bool mentions_letter(const MapValue& value, char letter) {
  return std::ranges::any_of(value.parts, [&](const MapValue& part) {
    return part.word == std::string(1, letter) || mentions_letter(part, letter);
  });
}

class PlaceKeeper {
 public:
  PlaceKeeper(const ArenaMap& map, MapLocator locate, MapCast cast, const MonsterRename& rename)
      : map_(map), locate_(std::move(locate)), cast_(std::move(cast)), rename_(rename) {}

  /// Absent if none is needed.
  std::optional<MapChange> change() const {
    const std::string_view old_name = rename_.declaration.text();
    const auto names_it = [&](const auto& entry) { return entry.second.word == old_name; };
    if (std::ranges::count(cast_.monsters, rename_.declaration) == 0 || std::ranges::any_of(map_.legend, names_it))
      return std::nullopt;
    if (const char letter = initial_of(old_name); goes_by_initial(letter))
      return holders_of(letter).size() == 1 ? MapChange{line_for(letter, rename_.new_name)} : part_from_others(letter);
    // It must not start to answer to a letter that is another's. With a line of its own, it answers to no other.
    const char letter = initial_of(rename_.new_name);
    if (!goes_by_initial(letter)) return std::nullopt;
    const std::set<std::string> holders = holders_of(letter);
    return MapChange{holders.size() == 1 ? line_for(letter, *holders.begin())
                                         : line_for(free_letter(), rename_.new_name)};
  }

 private:
  static std::string line_for(char letter, std::string_view monster) { return formatted("{} = {}", letter, monster); }

  bool is_drawn(char letter) const { return std::ranges::count(map_.starts, letter, &ArenaMap::Start::letter) != 0; }
  bool goes_by_initial(char letter) const { return is_drawn(letter) && !map_.legend.contains(letter); }

  std::set<std::string> holders_of(char letter) const {
    std::set<std::string> holders;
    for (const Span name : cast_.monsters) {
      if (map_.stands_for(letter, name.text())) holders.emplace(name.text());
    }
    return holders;
  }

  /// The new initial if that is free. It is never `P`, which may be the player.
  char free_letter() const {
    for (const char letter : initial_of(rename_.new_name) + std::string("ZYXWVUTSRQONMLKJIHGFEDCBA")) {
      if (letter >= 'A' && letter <= 'Z' && letter != 'P' && !is_drawn(letter) && !map_.legend.contains(letter))
        return letter;
    }
    throw Failure(formatted("a map in `{}` has no letter left for `{}`",
                            locate_(map_.starts.front().place).file->path().filename().string(),
                            excerpt(rename_.new_name)));
  }

  /// Where several monsters share a letter, each takes the first of its cells that is left.
  MapChange part_from_others(char shared) const {
    auto start = std::ranges::find(map_.starts, shared, &ArenaMap::Start::letter);
    const auto is_named_by = [&](const auto& entry) { return mentions_letter(entry.second, shared); };
    if (!cast_.is_in_order || std::ranges::any_of(map_.legend, is_named_by)) {
      const Span place = locate_(start->place);
      const std::set<std::string> holders = holders_of(shared);
      throw Failure(formatted("the `{}` at {}:{} stands for {}; first give each a letter of its own in the legend",
                              shared, place.file->path().filename().string(), place.start().line,
                              listed({holders.begin(), holders.end()}, "and")));
    }
    const char own = free_letter();
    MapChange change{line_for(own, rename_.new_name)};
    for (const Span name : cast_.monsters) {
      if (start == map_.starts.end() || !map_.stands_for(shared, name.text())) continue;
      if (name == rename_.declaration) change.cells.push_back({locate_(start->place), std::string(1, own)});
      start = std::ranges::find(start + 1, map_.starts.end(), shared, &ArenaMap::Start::letter);
    }
    return change;
  }

  const ArenaMap& map_;
  MapLocator locate_;
  MapCast cast_;
  const MonsterRename& rename_;
};

/// The monster's name in each `spawn` that is a statement of the test itself, or the value of a variable there.
std::vector<Span> plain_spawns_in(const syntax::Test& test) {
  std::vector<Span> names;
  for (const syntax::Statement& statement : test.body.statements) {
    const auto* variable = std::get_if<syntax::Variable>(&statement.form);
    const syntax::Expression* value =
        variable != nullptr && variable->value ? &*variable->value : std::get_if<syntax::Expression>(&statement.form);
    if (const auto* spawn = value != nullptr ? value->as<syntax::Spawn>() : nullptr) names.push_back(spawn->monster);
  }
  return names;
}

/// The monsters that a test can put on its map, by a `spawn` of its own or in a function outside any monster.
MapCast spawned_by(const TestBlock& test, const Program& program) {
  std::vector<Span> extents{test.written->body.span};
  for (const Body& body : program.bodies) {
    if (body.site.owner == nullptr) extents.push_back(body.extent);
  }
  const std::vector<Span> plain = plain_spawns_in(*test.written);
  MapCast cast;
  std::map<std::uint32_t, Span> by_offset;
  for (const Reference& reference : program.references) {
    const Span name = reference.name;
    const auto holds_it = [&](Span extent) {
      return extent.file == name.file && extent.begin < name.begin && name.end < extent.end;
    };
    const bool follows_spawn = trimmed(name.file->text().substr(0, name.begin)).ends_with("spawn");
    if (!follows_spawn || std::ranges::none_of(extents, holds_it)) continue;
    if (std::ranges::count(plain, name) != 0) {
      by_offset[name.begin] = reference.declaration;
    } else {
      cast.monsters.push_back(reference.declaration);
    }
  }
  cast.is_in_order = cast.monsters.empty();
  for (const auto& [offset, monster] : by_offset) cast.monsters.push_back(monster);
  return cast;
}

}  // namespace

std::vector<Edit> keep_places_in_tests(const Program& program, const MonsterRename& rename) {
  std::vector<Edit> edits;
  for (const Monster& monster : program.monsters) {
    if (!moves_initial(rename) || !monster.test || !monster.test->map) continue;
    const TestBlock& test = *monster.test;
    const MapLocator locate = std::bind_front(&TestBlock::span_of, &test);
    const std::optional<MapChange> change = PlaceKeeper(*test.map, locate, spawned_by(test, program), rename).change();
    if (!change) continue;
    edits.insert(edits.end(), change->cells.begin(), change->cells.end());
    edits.push_back({test.map_call->arguments.back().value.span.at_end(), ", " + quote(change->line)});
  }
  return edits;
}

std::vector<Edit> keep_places_in_map(const SourceFile& file, const Program& program, const MonsterRename& rename) {
  if (!moves_initial(rename)) return {};
  Diagnostics ignored;
  const std::optional<ArenaMap> map = read_map(file, ignored);
  std::vector<Span> cast;
  cast.reserve(program.parents_first.size());
  for (const Monster* monster : program.parents_first) cast.push_back(monster->written->name);
  if (!map && std::ranges::count(cast, rename.declaration) != 0)
    throw Failure(formatted("`{}` has an error; mend that first", file.path().filename().string()));
  const std::optional<MapChange> change =
      map ? PlaceKeeper(*map, locator_in(file), {cast}, rename).change() : std::nullopt;
  if (!change) return {};
  const std::string_view text = file.text();
  const std::string_view after_first = text.substr(file.line(1).end);
  const std::string_view line_end = after_first.empty() ? "\n" : after_first.substr(0, line_end_size(after_first));
  const bool has_last_line_end = text.ends_with('\n') || text.ends_with('\r');
  return {{file.whole().at_end(), formatted("{}{}{}", has_last_line_end ? "" : line_end, change->line, line_end)}};
}

}  // namespace gfc::sbl
