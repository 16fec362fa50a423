#include "project/project.h"

#include <algorithm>
#include <set>
#include <thread>
#include <unordered_set>

#include "core/index.h"
#include "core/parse_context.h"
#include "project/cross_checks.h"
#include "project/expectation.h"
#include "project/languages.h"
#include "project/levels.h"
#include "support/limits.h"
#include "support/threads.h"

namespace gfc {
namespace {

constexpr std::size_t files_worth_threads = 64;

/// `file` is what the disk gave for that path. Null, after a diagnostic, if no language could read it.
const SourceFile* as_text(const SourceFile* file, Disk& disk, const Path& path, Diagnostics& diagnostics) {
  if (file == nullptr) {
    diagnostics.report(codes::source_too_large, disk.stand_in(path).whole(),
                       "this file is larger than the limit of {} MiB for a source",
                       limits::source_bytes / limits::mebibyte);
    return nullptr;
  }
  return require_text(*file, diagnostics) ? file : nullptr;
}

Project::Analyser analyser_of(const Path& source) { return std::bind_front(&Language::analyse, language_of(source)); }

const Language& language_for(Disk& disk, const Path& source) {
  std::error_code error;
  if (!disk.is_file(source) && is_directory(status(source, error))) throw file_failure("read", source, EISDIR);
  if (error) throw file_failure("read", source, error.value());
  if (const Language* language = language_of(source)) return *language;
  throw Failure(
      formatted("cannot tell the language of `{}`: a source ends in {}", display_path(source), listed_extensions()));
}

}  // namespace

const Configuration& Project::configuration_in(const Path& folder) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<const Configuration>& known = configurations_[folder.native()];
  if (known) return *known;
  if (const Path path = folder / configuration_file_name; disk_.is_file(path)) {
    Diagnostics diagnostics;
    const SourceFile* file = as_text(disk_.source(path), disk_, path, diagnostics);
    known = std::make_shared<Configuration>(file != nullptr ? read_configuration(*file)
                                                            : Configuration{.diagnostics = diagnostics.take()});
  } else if (folder.has_relative_path()) {
    configuration_in(folder.parent_path());
    known = configurations_[folder.parent_path().native()];
  } else {
    known = std::make_shared<Configuration>();
  }
  return *known;
}

std::string_view Project::encoding_of(const Path& file) {
  const bool is_always_utf8 = file.filename() == configuration_file_name || extension_of(file) == ".po";
  return is_always_utf8 ? utf8 : configuration_in(file.parent_path()).encoding_of(file);
}

Files& Project::files_for(const Language* language) {
  if (language != nullptr && language->can_analyse_parts()) return included_;
  return disk_;
}

std::vector<Path> Project::forget(const Path& path) {
  included_.forget(path);
  includers_.forget();
  return disk_.forget(path);
}

std::vector<Path> Project::unit_of(const Path& source) {
  const Language& language = language_for(disk_, source);
  const Path own = language.can_be_included(source) ? includers_.outermost(source) : source;
  return language.unit_of(own, files_for(&language), configuration_in(own.parent_path()).settings);
}

AnalysedUnit Project::analyse(const Path& source, const std::stop_token& cancellation) {
  return analyse_unit(unit_of(source), cancellation);
}

AnalysedUnit Project::analyse_least(const Path& source) {
  return analyse_unit(language_for(disk_, source).can_analyse_parts() ? std::vector{source} : unit_of(source));
}

std::vector<AnalysedUnit> Project::analyse_all(const std::vector<Path>& sources, unsigned threads,
                                               const ProgressListener& on_progress, Purpose purpose) {
  std::vector<std::vector<Path>> units;
  std::unordered_set<std::string_view> placed;
  for (const Path& source : sources) {
    // Listing a unit again for each of its files would take quadratic time.
    if (placed.contains(source.native())) continue;
    for (const Path& path : units.emplace_back(unit_of(source))) placed.insert(path.native());
  }
  std::ranges::sort(units);
  units.erase(std::ranges::unique(units).begin(), units.end());
  drop_included_units(units);
  if (threads == 0 && placed.size() > 1) threads = std::thread::hardware_concurrency();
  std::vector<AnalysedUnit> results(units.size());
  CrossChecker cross_checker(units.size());
  for_each_index(units.size(), threads, [&](std::size_t index) {
    const Path first = units[index].front();
    Context context = context_for(first, {});
    context.purpose = purpose;
    // A unit gets the share of the threads that it has of the files.
    context.threads = static_cast<unsigned>((threads * units[index].size() + placed.size() / 2) / placed.size());
    results[index] =
        analyse_in(std::move(context), cross_checker.observing(index, analyser_of(first)), std::move(units[index]));
    if (on_progress) on_progress(units.size());
  });
  cross_checker.report(*this, results);
  return results;
}

AnalysedUnit Project::analyse_unit(const std::vector<Path>& paths, const std::stop_token& cancellation, Index* index,
                                   Purpose purpose, bool is_hurried) {
  Context context = context_for(paths.front(), cancellation);
  context.index = index;
  context.is_hurried = is_hurried;
  context.purpose = purpose;
  return analyse_in(std::move(context), analyser_of(paths.front()), paths);
}

AnalysedUnit Project::analyse_with(const Analyser& analyser, const std::vector<Path>& paths) {
  return analyse_in(context_for(paths.front(), {}), analyser, paths);
}

Context Project::context_for(const Path& source, const std::stop_token& cancellation) {
  const Configuration& configuration = configuration_in(source.parent_path());
  const auto is_enabled = [&configuration](const Code& code, const SourceFile& file) {
    return configuration.level_of(code, file.path()) != Severity::allow;
  };
  return {{cancellation}, files_for(language_of(source)), configuration.settings, is_enabled};
}

AnalysedUnit Project::analyse_in(Context context, const Analyser& analyser, std::vector<Path> paths) {
  const Configuration& configuration = configuration_in(paths.front().parent_path());
  const Language* language = language_of(paths.front());
  Unit unit(paths.size());
  for_each_index(paths.size(), paths.size() < files_worth_threads ? 1 : context.threads,
                 [&](std::size_t index) { unit[index] = disk_.source(paths[index]); });
  for (std::size_t i = 0; i < unit.size(); ++i) unit[i] = as_text(unit[i], disk_, paths[i], context.diagnostics);

  AnalysedUnit result{std::move(paths)};
  const bool is_all_text = std::erase(unit, nullptr) == 0;
  // Without one of its files, a unit is not checked as a whole.
  context.is_entangled = !is_all_text;
  if (is_all_text || (!unit.empty() && language != nullptr && language->can_analyse_parts()))
    result.analysis = analyser(unit, context);
  if (context.cancellation.stop_requested()) return {std::move(result.paths)};
  if (context.index != nullptr) context.index->finish();
  const std::vector<Directive> directives = find_directives(context);
  std::ranges::sort(unit);
  for (const Directive& directive : directives) {
    if (directive.kind != Directive::Kind::test) continue;
    read_expectation(directive, context.diagnostics);
    if (std::ranges::binary_search(unit, directive.span.file)) result.expectations.push_back(directive);
  }
  result.is_entangled = context.is_entangled || context.diagnostics.is_flooded();
  result.has_put_off_work = context.has_put_off_work;
  result.diagnostics = apply_levels(context.diagnostics, directives, configuration);
  std::ranges::copy(configuration.diagnostics, std::back_inserter(result.diagnostics));
  sort_diagnostics(result.diagnostics);
  const auto is_malformed = [](const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::error && diagnostic.code->about() == Code::About::form;
  };
  if (context.purpose != Purpose::use || std::ranges::any_of(result.diagnostics, is_malformed)) result.analysis.reset();
  if (has_errors(result.diagnostics)) result.misbehaving = std::move(result.analysis);
  return result;
}

std::vector<Diagnostic> diagnostics_of(std::span<const AnalysedUnit> units) {
  std::vector<Diagnostic> all;
  for (const AnalysedUnit& unit : units) std::ranges::copy(unit.diagnostics, std::back_inserter(all));
  sort_diagnostics(all);
  return all;
}

}  // namespace gfc
