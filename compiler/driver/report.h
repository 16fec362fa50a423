#pragma once

#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "driver/console.h"

namespace gfc::driver {

/// What every report format is given.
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

std::string text_report(const Report& report, bool colour);
std::string concise_report(const Report& report);
std::string json_report(const Report& report);

/// Prints in the format that `--format` names. On standard error, a text report of nothing is empty.
void print_report(const Report& report, std::string_view format, Stream stream);

}  // namespace gfc::driver
