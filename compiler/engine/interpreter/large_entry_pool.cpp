// It is alone in its file, and includes little, since it is slow to compile.

#include <gfc/detail/entry_points.h>

namespace gfc::engine {

runtime::bytecode::EntryPool large_entry_pool() { return runtime::bytecode::CompiledEntryPool<8192>::get(); }

}  // namespace gfc::engine
