#pragma once

#include <cstddef>
#include <functional>
#include <thread>

namespace gfc {

/// Calls `work` with each index below `count`, on up to that many threads. It rethrows the exception of the lowest
/// index, so that what fails does not depend on timing. A call from within `work` shares the threads of the outermost,
/// and takes up those that fall idle.
void for_each_index(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

/// Starts a thread that takes none of the process's signals. The result is not joinable if no thread can be had.
std::jthread start_in_background(std::function<void(std::stop_token)> work);

}  // namespace gfc
