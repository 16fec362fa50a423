#pragma once

#include "base/json.h"
#include "driver/console.h"

namespace gfc::driver {

// The commands overload it.
using gfc::json_of;

/// Prints an array an element a line as they come, so that its length costs no memory.
class JsonArrayPrinter {
 public:
  void add(const Json& element) {
    print(is_empty_ ? "[\n  " : ",\n  ");
    print(json_line(element));
    is_empty_ = false;
  }

  void finish() const { print(is_empty_ ? "[]" : "]"); }

 private:
  bool is_empty_ = true;
};

}  // namespace gfc::driver
