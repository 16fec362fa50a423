#include <algorithm>

#include "base/text.h"
#include "codegen/native.h"
#include "driver/checking.h"
#include "ir/behaviour.h"
#include "project/languages.h"
#include "project/outputs.h"
#include "project/walk.h"

namespace gfc::driver {
namespace {

/// A language emits what it can by itself. Native code is added here, so that checking never depends on LLVM.
std::vector<Artifact> artifacts_of(const Analysis& analysis, Files& files) {
  std::vector<Artifact> artifacts = analysis.emit(files);
  if (const auto* behaviour = dynamic_cast<const ir::Behaviour*>(&analysis)) {
    artifacts.push_back({&behaviour->source(), ".o", codegen::compile(behaviour->flat(), codegen::Form::object)});
  }
  return artifacts;
}

bool is_product(const AnalysedUnit& unit, Project& project) {
  return language_of(unit.paths.front())->is_product(unit.paths.front(), project.files());
}

/// The folder that an artifact's path is relative to; null where its source only came along with another of its unit.
const Path* root_of(const Artifact& artifact, const AnalysedUnit& unit, const CheckedSources& checked) {
  for (const Path& path : unit.paths) {
    const auto found = checked.roots.find(path);
    const bool same_stem = same_ignoring_case(path.stem().string(), artifact.source->path().stem().string());
    if (found != checked.roots.end() && same_stem) return &found->second;
  }
  return nullptr;
}

/// Whether later walks should pass over the folder: it is new or empty, or this walk found no sources in it.
bool is_for_outputs_only(const Path& folder, const CheckedSources& checked, Files& files) {
  const auto holds = [](const Path& outer, const Path& inner) {
    return std::ranges::mismatch(outer, inner).in1 == outer.end();
  };
  const bool was_walked = std::ranges::any_of(checked.paths, [&](const Path& path) { return holds(path, folder); });
  const bool has_sources =
      std::ranges::any_of(checked.roots, [&](const auto& source) { return holds(folder, source.first); });
  return (was_walked && !has_sources) || files.folder(folder).entries().empty();
}

}  // namespace

Status build(const BuildOptions& options) {
  if (options.folder.empty()) throw Failure("-o needs the name of a folder");
  Project project;
  const Path folder = absolute_path(options.folder);
  const CheckedSources checked = check_sources(project, options, Stream::error);

  std::vector<Output> outputs;
  std::vector<Path> sources;
  for (const AnalysedUnit& unit : checked.units) {
    if (unit.analysis == nullptr || (options.deny_warnings && !unit.diagnostics.empty())) continue;
    std::vector<Artifact> artifacts = artifacts_of(*unit.analysis, project.files());
    if (artifacts.empty() && options.format == "text" && !is_product(unit, project)) {
      print_error(formatted("gfc: note: `{}` was checked, but gives no output on its own\n",
                            printable(display_path(unit.paths.front()))));
    }
    for (Artifact& artifact : artifacts) {
      const Path* root = root_of(artifact, unit, checked);
      if (root == nullptr) continue;
      const Path& source = artifact.source->path();
      const Path path = folder / source.lexically_relative(*root).replace_extension(artifact.suffix);
      // A master list that is built in its own folder is already where its output would go.
      if (path != source) outputs.push_back({path, std::move(artifact.bytes)});
    }
  }
  for (const AnalysedUnit& unit : checked.units) {
    if (!is_product(unit, project)) std::ranges::copy(unit.paths, std::back_inserter(sources));
  }
  require_distinct(outputs, sources);

  const std::size_t count = outputs.size();
  if (count != 0 && is_for_outputs_only(folder, checked, project.files())) {
    outputs.push_back({folder / output_folder_marker, "gfc looks for no sources in a folder that holds this file.\n"});
  }
  write_outputs(outputs);
  if (options.format == "text" && count != 0) {
    print(formatted("wrote {} to {}\n", counted(count, "file"), printable(display_path(folder))));
  }
  return checked.status;
}

}  // namespace gfc::driver
