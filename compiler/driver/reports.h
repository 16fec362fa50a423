#pragma once

#include "base/json.h"
#include "driver/console.h"
#include "project/report.h"

namespace gfc::driver {

/// Its file, and where it starts and ends.
Json json_of(Span span);

std::string json_report(const Report& report);
std::string sarif_report(const Report& report);
/// Workflow commands, which GitHub shows as annotations.
std::string github_report(const Report& report);
/// A code quality report.
std::string gitlab_report(const Report& report);
std::string junit_report(const Report& report);

/// For each diagnostic shown, a name that no other has, and that it keeps when lines are added or indented.
std::vector<std::string> fingerprints_of(const Report& report);

/// The values of `--format`.
std::vector<std::string> report_formats();
/// Prints in the format that `--format` names. On standard error, a text report of nothing is empty.
void print_report(const Report& report, std::string_view format, Stream stream);

}  // namespace gfc::driver
