#pragma once

#include <cmath>

#include "base/format.h"
#include "base/json.h"
#include "base/text.h"
#include "driver/console.h"

namespace gfc::driver {

/// With the fewest digits that identify the float, so 0.1 and not 0.10000000149. JSON has only null for what is not
/// finite.
inline Json json_of(float number) {
  return std::isfinite(number) ? Json(*parse_number(formatted("{}", number))) : Json();
}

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
