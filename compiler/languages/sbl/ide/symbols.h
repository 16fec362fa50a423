#pragma once

#include <memory>

#include "core/index.h"
#include "languages/sbl/check/observer.h"

namespace gfc::sbl {

/// Fills in the names of a file and of the modules that it uses, and the file's own outline and hints.
std::unique_ptr<Observer> make_indexer(Index& index);

}  // namespace gfc::sbl
