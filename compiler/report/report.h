#pragma once

#include <string>
#include <vector>

#include "core/diagnostics.h"

namespace gfc {

/// Diagnostics that are ready to be shown. Every report format is written from one.
struct Report {
  /// Sorts the diagnostics, and leaves out each file's errors beyond the limit.
  Report(std::vector<Diagnostic> diagnostics, std::size_t file_count);

  std::vector<Diagnostic> shown;
  std::size_t files;
  /// Includes the errors that are left out.
  std::size_t errors = 0;
  std::size_t warnings = 0;
  std::size_t omitted = 0;

  /// "2 errors and 1 warning".
  std::string totals() const;
};

/// `file:line:column`.
std::string place_text(Span span);
/// With its source lines, and an empty line after it.
std::string diagnostic_text(const Diagnostic& diagnostic, bool colour);
std::string text_report(const Report& report, bool colour);
std::string concise_report(const Report& report);

}  // namespace gfc
