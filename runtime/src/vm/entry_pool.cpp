// It is alone in its file, so that it can be compiled without unwind tables, which would be larger than its code.

#include <gfc/detail/entry_points.h>

/// The kinds of monster whose plain entry points can be in use at once. Each takes about 170 bytes of the game.
#ifndef GFC_ENTRY_POINTS
#define GFC_ENTRY_POINTS 256
#endif

namespace gfc::runtime::bytecode {

EntryPool entry_pool_for_games() { return CompiledEntryPool<GFC_ENTRY_POINTS>::get(); }

}  // namespace gfc::runtime::bytecode
