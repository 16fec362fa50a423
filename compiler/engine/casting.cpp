#include "engine/casting.h"

#include <algorithm>

#include "core/parse_context.h"
#include "languages/sbl/codes.h"
#include "project/disk.h"
#include "support/text.h"

namespace gfc::engine {
namespace {

using runtime::sbl::ArenaMap;

Span span_of(const SourceFile& file, runtime::sbl::MapPlace place) {
  const Span line = file.line(static_cast<std::uint32_t>(place.line) + 1);
  return line.of(line.text().substr(place.begin, place.end - place.begin));
}

/// Absent after an error.
std::optional<ArenaMap> read_map(const SourceFile& file, Diagnostics& diagnostics) {
  std::vector<std::string_view> lines;
  for (std::uint32_t number = 1; number <= file.line_count(); ++number) lines.push_back(file.line(number).text());
  try {
    return ArenaMap::read(lines);
  } catch (const runtime::sbl::MapError& error) {
    diagnostics.report(codes::sbl::bad_map, span_of(file, error.place), "{}", error.what());
    return std::nullopt;
  }
}

/// For each of the map's starts, the index of the monster that its letter stands for.
std::vector<std::size_t> cast_map(const ArenaMap& map, const SourceFile& file, const sbl::Compiled& compiled,
                                  Diagnostics& diagnostics) {
  std::map<char, std::size_t> by_letter;
  std::vector<std::size_t> kinds;
  for (const ArenaMap::Start& start : map.starts) {
    const auto [kind, is_new] = by_letter.try_emplace(start.letter);
    std::vector<std::string> names;
    for (std::size_t i = 0; is_new && i < compiled.monsters().size(); ++i) {
      if (!map.stands_for(start.letter, compiled.monsters()[i].name)) continue;
      names.push_back(formatted("`{}`", compiled.monsters()[i].name));
      kind->second = i;
    }
    if (is_new && names.empty()) {
      diagnostics.report(codes::sbl::bad_map, span_of(file, start.place),
                         "`{}` stands for none of the monsters, which are {}", start.letter,
                         listed(names_in(compiled.monsters()), "and"));
    } else if (names.size() > 1) {
      diagnostics.report(codes::sbl::bad_map, span_of(file, start.place),
                         "`{0}` could be {1}; add a line such as `{0} = {2}`", start.letter, listed(names, "or"),
                         compiled.monsters()[kind->second].name);
    }
    kinds.push_back(kind->second);
  }
  return kinds;
}

std::size_t choose_monster(std::span<const ir::Monster> monsters, const std::optional<std::string>& name) {
  if (monsters.empty()) throw Failure("this file has no monster to run");
  if (!name) return monsters.size() - 1;
  const auto found = std::ranges::find(monsters, *name, &ir::Monster::name);
  if (found != monsters.end()) return found - monsters.begin();
  throw Failure(formatted("there is no monster `{}`; this file has {}", *name, listed(names_in(monsters), "and")));
}

void add_entrance(Cast& cast, std::size_t monster, std::uint32_t count) {
  const std::size_t kind = std::ranges::find(cast.monsters, monster) - cast.monsters.begin();
  if (kind == cast.monsters.size()) cast.monsters.push_back(monster);
  cast.entrances.push_back({kind, count});
}

}  // namespace

Cast choose_cast(const sbl::Compiled& compiled, const CastRequest& request, Files& files, Diagnostics& diagnostics) {
  const std::size_t chosen = choose_monster(compiled.monsters(), request.monster);
  if (request.map && !compiled.uses_arena()) throw Failure("--map is for a file that says `use arena`");
  Cast cast;
  if (request.map) {
    const SourceFile* file = files.source(*request.map);
    if (file == nullptr) throw Failure(formatted("`{}` is too large for a map", display_path(*request.map)));
    if (require_text(*file, diagnostics)) cast.map = read_map(*file, diagnostics);
    if (cast.map && !request.monster && !request.count) {
      for (const std::size_t monster : cast_map(*cast.map, *file, compiled, diagnostics))
        add_entrance(cast, monster, 1);
    }
  } else if (compiled.uses_arena()) {
    cast.map = ArenaMap::open_room(request.count.value_or(1));
  }
  if (cast.entrances.empty()) add_entrance(cast, chosen, request.count.value_or(1));
  return cast;
}

}  // namespace gfc::engine
