// Only the compiler writes a whole schema, so a game can leave this out.

#include "schema_writer.h"

namespace gfc::runtime::sbl {

std::string encode(const Schema& schema) { return encoded(schema); }

}  // namespace gfc::runtime::sbl
