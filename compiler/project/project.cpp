#include "project/project.h"

#include <algorithm>
#include <atomic>
#include <set>
#include <thread>

#include "base/index.h"
#include "base/limits.h"
#include "project/expectation.h"
#include "project/languages.h"
#include "project/levels.h"

namespace gfc {
namespace {

/// Null, after a diagnostic, for a file that no language could read.
const SourceFile* load_text(Disk& disk, const Path& path, Diagnostics& diagnostics) {
  const SourceFile* file = disk.source(path);
  if (file == nullptr) {
    diagnostics.report(codes::source_too_large, disk.stand_in(path).whole(),
                       "this file is larger than the limit of {} MiB for a source",
                       limits::source_bytes / limits::mebibyte);
    return nullptr;
  }
  const std::size_t nul = file->text().find('\0');
  if (nul == std::string_view::npos) return file;
  diagnostics.report(codes::not_text, file->whole().of(file->text().substr(nul, 1)),
                     "this file holds a NUL byte, so it is either binary, or UTF-16 without a byte order mark");
  return nullptr;
}

const Language& language_for(Disk& disk, const Path& source) {
  std::error_code error;
  if (!disk.is_file(source) && is_directory(status(source, error))) throw file_failure("read", source, EISDIR);
  if (error) throw file_failure("read", source, error.value());
  if (const Language* language = language_of(source)) return *language;
  throw Failure(
      formatted("cannot tell the language of `{}`: a source ends in {}", display_path(source), listed_extensions()));
}

/// Rethrows the exception of the lowest index, so that what fails does not depend on timing.
void for_each_index(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
  std::vector<std::exception_ptr> failures(count);
  std::atomic<std::size_t> next = 0;
  const auto take_work = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        work(index);
      } catch (...) {
        failures[index] = std::current_exception();
      }
    }
  };
  {
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(threads, count)) helpers.emplace_back(take_work);
    take_work();
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace

const Configuration& Project::configuration_in(const Path& folder) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<const Configuration>& known = configurations_[folder];
  if (known) return *known;
  if (const Path path = folder / configuration_file_name; disk_.is_file(path)) {
    Diagnostics diagnostics;
    const SourceFile* file = load_text(disk_, path, diagnostics);
    known = std::make_shared<Configuration>(file != nullptr ? read_configuration(*file)
                                                            : Configuration{.diagnostics = diagnostics.take()});
  } else if (folder.has_relative_path()) {
    configuration_in(folder.parent_path());
    known = configurations_[folder.parent_path()];
  } else {
    known = std::make_shared<Configuration>();
  }
  return *known;
}

Files& Project::files_for(const Language* language) {
  if (language != nullptr && language->can_analyse_parts()) return included_;
  return disk_;
}

std::vector<Path> Project::forget(const Path& path) {
  included_.forget(path);
  return disk_.forget(path);
}

std::vector<Path> Project::unit_of(const Path& source) {
  const Language& language = language_for(disk_, source);
  return language.unit_of(source, files_for(&language), configuration_in(source.parent_path()).settings);
}

AnalysedUnit Project::analyse(const Path& source, const std::stop_token& cancellation) {
  return analyse_unit(unit_of(source), cancellation);
}

AnalysedUnit Project::analyse_least(const Path& source) {
  return analyse_unit(language_for(disk_, source).can_analyse_parts() ? std::vector{source} : unit_of(source));
}

std::vector<AnalysedUnit> Project::analyse_all(const std::vector<Path>& sources, unsigned threads,
                                               const ProgressListener& on_progress) {
  std::set<std::vector<Path>> distinct;
  std::set<std::string_view> placed;
  for (const Path& source : sources) {
    // Listing a unit again for each of its files would take quadratic time.
    if (placed.contains(source.native())) continue;
    for (const Path& path : *distinct.insert(unit_of(source)).first) placed.insert(path.native());
  }
  const std::vector<std::vector<Path>> units(distinct.begin(), distinct.end());
  std::vector<AnalysedUnit> results(units.size());
  for_each_index(units.size(), threads != 0 ? threads : std::thread::hardware_concurrency(), [&](std::size_t index) {
    results[index] = analyse_unit(units[index]);
    if (on_progress) on_progress(units.size());
  });
  return results;
}

AnalysedUnit Project::analyse_unit(const std::vector<Path>& paths, const std::stop_token& cancellation, Index* index) {
  return analyse_with(std::bind_front(&Language::analyse, language_of(paths.front())), paths, cancellation, index);
}

Context Project::context_for(const Path& source, const std::stop_token& cancellation) {
  const Configuration& configuration = configuration_in(source.parent_path());
  const auto is_enabled = [&configuration](const Code& code, const SourceFile& file) {
    return configuration.level_of(code, file.path()) != Severity::allow;
  };
  return {{cancellation}, files_for(language_of(source)), configuration.settings, is_enabled};
}

AnalysedUnit Project::analyse_with(const Analyser& analyser, const std::vector<Path>& paths,
                                   const std::stop_token& cancellation, Index* index) {
  const Configuration& configuration = configuration_in(paths.front().parent_path());
  const Language* language = language_of(paths.front());
  Context context = context_for(paths.front(), cancellation);
  context.index = index;
  Unit unit;
  for (const Path& path : paths) unit.push_back(load_text(disk_, path, context.diagnostics));

  AnalysedUnit result{paths};
  const bool is_all_text = std::erase(unit, nullptr) == 0;
  if (is_all_text || (!unit.empty() && language != nullptr && language->can_analyse_parts()))
    result.analysis = analyser(unit, context);
  if (cancellation.stop_requested()) return {paths};
  if (index != nullptr) index->finish();
  const std::vector<Directive> directives = find_directives(context);
  const std::set<const SourceFile*> own_files(unit.begin(), unit.end());
  for (const Directive& directive : directives) {
    if (directive.kind != Directive::Kind::test) continue;
    read_expectation(directive, context.diagnostics);
    if (own_files.contains(directive.span.file)) result.expectations.push_back(directive);
  }
  result.diagnostics = apply_levels(context.diagnostics, directives, configuration);
  std::ranges::copy(configuration.diagnostics, std::back_inserter(result.diagnostics));
  sort_diagnostics(result.diagnostics);
  const auto is_malformed = [](const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::error && diagnostic.code->about() == Code::About::form;
  };
  if (std::ranges::any_of(result.diagnostics, is_malformed)) result.analysis.reset();
  if (has_errors(result.diagnostics)) result.misbehaving = std::move(result.analysis);
  return result;
}

std::vector<Diagnostic> diagnostics_of(const std::vector<AnalysedUnit>& units) {
  std::vector<Diagnostic> all;
  for (const AnalysedUnit& unit : units) std::ranges::copy(unit.diagnostics, std::back_inserter(all));
  sort_diagnostics(all);
  return all;
}

}  // namespace gfc
