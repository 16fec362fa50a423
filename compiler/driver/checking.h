#pragma once

#include "driver/commands/commands.h"
#include "driver/console.h"
#include "project/checked_sources.h"
#include "report/report.h"

/// The options and steps of the commands that check sources and print diagnostics.
namespace gfc::driver {

extern const Option paths_argument;
extern const Option deny_warnings_option;
extern const Option unsaved_option;
Option report_format_option();
/// The one source or output that a command is for.
Option file_argument(std::string_view help);
Option output_option(std::string_view help, Option::Kind kind = Option::Kind::file);

/// The PATH arguments, or else this folder.
std::vector<std::string> paths_in(const Arguments& arguments);
Path file_in(const Arguments& arguments);
std::string output_in(const Arguments& arguments);
/// For an option that names what is to be written. Throws Failure if it is `-`, which would stand for standard output.
void refuse_standard_output(const Arguments& arguments, const Option& option = output_option(""));
/// The value of any command's `--format`, or else `text`.
std::string format_in(const Arguments& arguments);
/// The texts that `--unsaved` gives on standard input. Empty without that option.
Buffers read_unsaved(const Arguments& arguments);

/// Analyses the sources under the PATH arguments, and shows its progress.
CheckedSources check_paths(Project& project, const Arguments& arguments, Purpose purpose = Purpose::use);

/// Prints the units' diagnostics as `--format` asks, and gives the status that they deserve.
Status conclude(std::span<const AnalysedUnit> units, const Arguments& arguments, Stream stream);
/// These print as text on standard error, and nothing at all if there are no diagnostics.
Status print_diagnostics(const Report& report);
Status print_diagnostics(std::span<const AnalysedUnit> units);
inline Status print_diagnostics(const AnalysedUnit& unit) { return print_diagnostics({&unit, 1}); }

}  // namespace gfc::driver
