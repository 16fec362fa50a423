#pragma once

#include "report/report.h"
#include "support/json.h"

/// Writes a Report in the formats that programs and CI services read.
namespace gfc {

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
/// In the format that `--format` names. Only `text` has colours.
std::string report_in(std::string_view format, const Report& report, bool colour);

}  // namespace gfc
