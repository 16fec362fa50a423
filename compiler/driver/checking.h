#pragma once

#include <unordered_map>

#include "driver/commands.h"
#include "driver/reports.h"
#include "project/project.h"

/// The steps that several commands share.
namespace gfc::driver {

/// The sources under a command's PATH arguments, analysed.
struct CheckedSources {
  /// The PATH arguments, made absolute.
  std::vector<Path> paths;
  /// Each source, with the folder that its outputs' paths are relative to.
  std::unordered_map<std::string, std::string> roots;
  std::vector<AnalysedUnit> units;

  /// Whether it is one of the PATH arguments, or lies below one.
  bool covers(const Path& path) const;
  Report report() const;
};

CheckedSources check_sources(Project& project, const CheckOptions& options, Purpose purpose = Purpose::use);
/// Prints the report as the options ask, and gives the status that it deserves.
Status conclude(const Report& report, const CheckOptions& options, Stream stream);

/// Throws Failure for an option that was given, and is not among those allowed for this kind of file.
void refuse_others(const std::vector<std::string>& given, const std::vector<std::string>& allowed, const Path& file);

/// An optional argument, made absolute.
std::optional<Path> path_in(const std::optional<std::string>& argument);

/// Prints what went wrong in running one file, on standard error.
Status report_errors(std::vector<Diagnostic> errors);

/// Prints the units' diagnostics on standard error, and says whether all are free of errors.
bool report_units(std::span<const AnalysedUnit> units);
inline bool report_unit(const AnalysedUnit& unit) { return report_units({&unit, 1}); }

}  // namespace gfc::driver
