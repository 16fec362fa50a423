#include "engine/casting.h"

#include <algorithm>

#include "core/parse_context.h"
#include "engine/world_session.h"
#include "ir/reach.h"
#include "languages/sbl/verify/map_checks.h"
#include "project/disk.h"
#include "support/text.h"

namespace gfc::engine {
namespace {

using runtime::sbl::ArenaMap;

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

runtime::sbl::MapValue read_parameters(const std::string& monster, const std::string& text) {
  try {
    return value_or_throw(runtime::sbl::MapValue::try_read(formatted("{}({})", monster, text), 0));
  } catch (const runtime::sbl::MapError& error) {
    throw Failure(formatted("--params reads like `pace = 2, route = [vec(1, 2)]`, but {}", error.what()));
  }
}

/// For a monster that is chosen by name or by default. The map's legend may give some, and `--params` the rest.
void require_parameters(const ir::Module& module, const ir::Monster& monster, const Cast& cast) {
  runtime::sbl::MapValue given = cast.parameters.value_or(runtime::sbl::MapValue());
  if (cast.map) {
    for (const auto& [letter, entry] : cast.map->legend) {
      if (entry.word == monster.name) given.parts.insert(given.parts.end(), entry.parts.begin(), entry.parts.end());
    }
  }
  if (const std::vector<std::string> missing = sbl::missing_parameters(module, monster, &given); !missing.empty())
    throw Failure(
        formatted("`{}` needs its {}, as in --params 'name = value, …'", monster.name, listed(missing, "and")));
}

}  // namespace

Cast choose_cast(const sbl::Compiled& compiled, const CastRequest& request, Files& files, Diagnostics& diagnostics) {
  const std::size_t chosen = choose_monster(compiled.monsters(), request.monster);
  if (request.map && !compiled.uses_arena()) throw Failure("--map is for a file that says `use arena`");
  Cast cast;
  if (request.map) {
    const SourceFile* file = files.source(*request.map);
    if (file == nullptr) throw Failure(formatted("`{}` is too large for a map", display_path(*request.map)));
    if (require_text(*file, diagnostics)) cast.map = sbl::read_map(*file, diagnostics);
    if (cast.map) sbl::check_legend(compiled.whole, *cast.map, sbl::locator_in(*file), diagnostics);
    if (cast.map && !request.monster && !request.count && !request.parameters) {
      cast.map->is_filled_in_order = true;
      for (const std::size_t monster : sbl::cast_map(compiled, *cast.map, sbl::locator_in(*file), diagnostics))
        add_entrance(cast, monster, 1);
    }
  } else if (compiled.uses_arena()) {
    cast.map = ArenaMap::open_room(request.count.value_or(1));
  }
  if (cast.entrances.empty() && diagnostics.count() == 0) {
    const ir::Monster& monster = compiled.monsters()[chosen];
    if (request.parameters) cast.parameters = read_parameters(monster.name, *request.parameters);
    require_parameters(compiled.whole, monster, cast);
    add_entrance(cast, chosen, request.count.value_or(1));
  }
  cast.monsters = ir::with_spawned(compiled.whole, std::move(cast.monsters));
  return cast;
}

void enter(const Cast& cast, WorldSession& session) {
  try {
    for (const auto& [kind, count] : cast.entrances)
      session.spawn(kind, count, cast.parameters ? &*cast.parameters : nullptr);
  } catch (const runtime::sbl::MapError& error) {
    throw Failure(formatted("a parameter does not fit: {}", printable(error.what())));
  }
}

}  // namespace gfc::engine
