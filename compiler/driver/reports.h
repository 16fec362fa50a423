#pragma once

#include "base/json.h"
#include "driver/console.h"
#include "project/report.h"

namespace gfc::driver {

/// Its file, and where it starts and ends.
Json json_of(Span span);
std::string json_report(const Report& report);

/// Prints in the format that `--format` names. On standard error, a text report of nothing is empty.
void print_report(const Report& report, std::string_view format, Stream stream);

}  // namespace gfc::driver
