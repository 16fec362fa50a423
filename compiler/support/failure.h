#pragma once

#include <stdexcept>

namespace gfc {

/// A request that cannot be met through no fault of the sources: wrong usage, or a file that cannot be read or written.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace gfc
