#pragma once

#include <functional>

#include "base/json.h"
#include "driver/console.h"

namespace gfc::driver {

// The commands overload it.
using gfc::json_of;

/// Prints an array an element a line as they come, so that its length costs no memory.
class JsonArrayPrinter {
 public:
  explicit JsonArrayPrinter(std::function<void(std::string_view)> write = print) : write_(std::move(write)) {}

  void add(const Json& element) {
    write_(size_++ == 0 ? "[\n  " : ",\n  ");
    write_(json_line(element));
  }

  void finish() const { write_(size_ == 0 ? "[]" : "]"); }
  std::size_t size() const { return size_; }

 private:
  std::function<void(std::string_view)> write_;
  std::size_t size_ = 0;
};

}  // namespace gfc::driver
