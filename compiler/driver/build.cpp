#include <algorithm>

#include "base/text.h"
#include "codegen/native.h"
#include "driver/checking.h"
#include "driver/depfile.h"
#include "driver/progress.h"
#include "ir/behaviour.h"
#include "ir/c_source.h"
#include "project/languages.h"
#include "project/outputs.h"
#include "project/staging.h"
#include "project/walk.h"

namespace gfc::driver {
namespace {

/// A language emits what it can by itself. Native code is added here, so that checking never depends on LLVM.
std::vector<Artifact> artifacts_of(const Analysis& analysis, Files& files, const BuildOptions& options) {
  std::vector<Artifact> artifacts = analysis.emit(files);
  if (const auto* behaviour = dynamic_cast<const ir::Behaviour*>(&analysis)) {
    const ir::Module& flat = behaviour->flat();
    artifacts.push_back(options.emit == "c"
                            ? Artifact{&behaviour->source(), ".c", ir::write_c_source(flat)}
                            : Artifact{&behaviour->source(), ".o",
                                       codegen::compile(flat, codegen::Form::object, options.target.value_or("host"))});
  }
  return artifacts;
}

bool is_product(const Path& path, Files& files) { return language_of(path)->is_product(path, files); }

/// Relative to the output folder. Nothing where the artifact's source only came along with another of its unit.
std::optional<Path> place_of(const Artifact& artifact, const AnalysedUnit& unit, const CheckedSources& checked) {
  const Path& source = artifact.source->path();
  for (const Path& path : unit.paths) {
    const auto root = checked.roots.find(path);
    if (root == checked.roots.end()) continue;
    // One that is named for a folder lies beside it, also when the build starts inside.
    if (path != source && lies_in(path, source)) {
      const bool is_below_root = !lies_in(root->second, source);
      return (is_below_root ? source.lexically_relative(root->second) : source.filename()) += artifact.suffix;
    }
    if (same_ignoring_case(path.stem().string(), source.stem().string()))
      return source.lexically_relative(root->second).replace_extension(artifact.suffix);
  }
  return std::nullopt;
}

/// Whether later walks should pass over the folder: it is new or empty, or this walk found no sources in it.
bool is_for_outputs_only(const Path& folder, const CheckedSources& checked, Files& files) {
  const bool has_sources =
      std::ranges::any_of(checked.roots, [&](const auto& source) { return lies_in(source.first, folder); });
  return (checked.covers(folder) && !has_sources) ||
         std::ranges::all_of(files.folder(folder).entries(), is_temporary, &Folder::Entry::name);
}

std::vector<Output> outputs_of(const AnalysedUnit& unit, std::vector<Artifact> artifacts, const CheckedSources& checked,
                               const Path& folder) {
  std::vector<Output> outputs;
  for (Artifact& artifact : artifacts) {
    const auto place = place_of(artifact, unit, checked);
    // A master list that is built in its own folder is already where its output would go.
    if (place && folder / *place != artifact.source->path())
      outputs.push_back({folder / *place, std::move(artifact.bytes)});
  }
  return outputs;
}

/// A game's own `guard.c` may well lie beside `guard.sbl`.
bool is_handwritten_c(const Output& output, Files& files) {
  std::error_code absent;
  return output.path.extension() == ".c" && is_regular_file(output.path, absent) &&
         !files.bytes(output.path).starts_with(output.bytes.substr(0, output.bytes.find('\n')));
}

/// A master list is both a source and an output. One that is in the way is taken for somebody's own work, unless the
/// rest of an earlier build lies beside it.
void add_sources_in_the_way(const std::vector<Output>& of_unit, Files& files, std::vector<Path>& sources) {
  std::error_code absent;
  const auto is_old_binary = [&](const Output& output) {
    return language_of(output.path) == nullptr && exists(output.path, absent);
  };
  const bool was_built = std::ranges::any_of(of_unit, is_old_binary);
  for (const Output& output : of_unit) {
    const bool is_own_list = !was_built && language_of(output.path) != nullptr && !is_product(output.path, files);
    if (is_own_list || is_handwritten_c(output, files)) sources.push_back(output.path);
  }
}

}  // namespace

Status build(const BuildOptions& options) {
  if (options.target && options.emit == "c") throw Failure("--target is for object files; the C is the same for all");
  if (options.target) codegen::target_triple(*options.target);
  Project project;
  Disk& files = project.files();
  std::set<Path> looked_at;
  if (options.depfile) files.listen([&](const Path& path) { looked_at.insert(path); });
  const Path folder = absolute_path(options.folder);
  const CheckedSources checked = check_sources(project, options);
  const Status status = conclude(checked.report(), options, Stream::error);
  const bool is_for_people = options.format == "text";
  const bool is_marked = files.folder(folder).find(output_folder_marker) != nullptr;

  std::vector<Output> outputs;
  std::vector<Path> sources;
  for (Progress progress("building", checked.units.size()); const AnalysedUnit& unit : checked.units) {
    progress.advance();
    if (is_product(unit.paths.front(), files)) continue;
    std::ranges::copy(unit.paths, std::back_inserter(sources));
    if (unit.analysis == nullptr || (options.deny_warnings && !unit.diagnostics.empty())) continue;
    std::vector<Output> of_unit = outputs_of(unit, artifacts_of(*unit.analysis, files, options), checked, folder);
    if (of_unit.empty() && is_for_people) {
      print_error(formatted("gfc: note: `{}` was checked, but gives no output on its own\n",
                            printable(display_path(unit.paths.front()))));
    }
    if (!is_marked) add_sources_in_the_way(of_unit, files, sources);
    std::ranges::move(of_unit, std::back_inserter(outputs));
  }
  files.listen(nullptr);

  const std::size_t count = outputs.size();
  std::optional<Output> depfile;
  if (options.depfile && status == Status::done)
    depfile = depfile_for(outputs, prerequisites_of(outputs, looked_at, checked, files), options);
  // Should gfc be killed, no master list is left without the marker or the binaries that show it to be built.
  std::ranges::stable_partition(outputs, [](const Output& output) { return language_of(output.path) == nullptr; });
  if (depfile) outputs.push_back(std::move(*depfile));
  require_distinct(outputs, sources);
  if (count != 0 && is_for_outputs_only(folder, checked, files))
    write_outputs({{folder / output_folder_marker, "gfc looks for no sources in a folder that holds this file.\n"}});
  write_outputs(outputs);
  if (count != 0 && is_for_people)
    print(formatted("wrote {} to {}\n", counted(count, "file"), printable(display_path(folder))));
  return status;
}

}  // namespace gfc::driver
