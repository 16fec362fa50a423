#pragma once

#include "core/language.h"
#include "languages/sbl/typed/program.h"

/// Which `.map` files are the arena's, and whose monsters they place.
namespace gfc::sbl {

/// Linkers, JavaScript's tools and other games write `.map` files too. This goes by the first lines, and allows for
/// mistakes in them.
bool looks_like_arena_map(const SourceFile& file);

/// The `.sbl` of the map's stem. Failing that, all those in its folder, or else all those in the folder above.
std::vector<Path> sources_near(const Path& map, Files& files);

/// The one of those that uses the arena and has the most of the map's monsters, with its modules. Empty if none does.
/// `map` may be null, for one that cannot be read. The context gets the syntax errors of the one that is chosen.
std::vector<Source> sources_for(const Path& path, const runtime::sbl::ArenaMap* map, Context& context);

}  // namespace gfc::sbl
