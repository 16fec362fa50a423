#include "backends/c/line_directives.h"

#include <utility>

#include "backends/bindings/c_literals.h"
#include "support/format.h"

namespace gfc::ir {

std::string LineDirectives::mark(std::string code, Span span) {
  if (!is_wanted_ || span.file == nullptr) return code;
  std::string marked;
  bool starts_line = true;
  for (const char c : code) {
    if (starts_line && c != '\n') {
      const bool is_new_file = std::exchange(file_, span.file) != span.file;
      marked += formatted("#line {}{}\n", span.file->line_of(span.begin),
                          is_new_file ? ' ' + c_string(span.file->path().string()) : "");
    }
    marked += c;
    starts_line = c == '\n';
  }
  return marked;
}

}  // namespace gfc::ir
