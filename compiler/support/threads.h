#pragma once

#include <cstddef>
#include <functional>

namespace gfc {

/// Calls `work` with each index below `count`, on up to that many threads. It rethrows the exception of the lowest
/// index, so that what fails does not depend on timing.
void for_each_index(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

}  // namespace gfc
