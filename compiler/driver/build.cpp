#include <algorithm>

#include "base/text.h"
#include "codegen/native.h"
#include "driver/checking.h"
#include "driver/depfile.h"
#include "driver/progress.h"
#include "ir/behaviour.h"
#include "ir/c_source.h"
#include "project/languages.h"
#include "project/output_folder.h"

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

/// A master list that was generated from a drawing is not built as well as that drawing.
bool is_built_from_elsewhere(const Path& source, const CheckedSources& checked, Files& files) {
  if (!language_of(source)->is_product(source, files)) return false;
  const Path stem = source.stem();
  return std::ranges::any_of(files.folder(source.parent_path()).starting_with(stem.native()), [&](const auto& entry) {
    const Path other = source.parent_path() / entry.name;
    return other != source && language_of(other) == language_of(source) && checked.roots.contains(other) &&
           same_ignoring_case(other.stem().native(), stem.native());
  });
}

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

/// One for each of the unit's sources that was asked for.
std::vector<Build::Product> products_of(const AnalysedUnit& unit, std::vector<Artifact> artifacts,
                                        const CheckedSources& checked, const Path& folder, Project& project) {
  std::vector<Build::Product> products;
  for (Artifact& artifact : artifacts) {
    const auto place = place_of(artifact, unit, checked);
    const Path& source = artifact.source->path();
    // A master list that is built in its own folder is already where its output would go.
    if (!place || folder / *place == source) continue;
    if (products.empty() || products.back().source != source) products.push_back({source});
    Output& output = products.back().outputs.emplace_back(Output{folder / *place, std::move(artifact.bytes)});
    if (language_of(output.path) != nullptr)
      output.bytes = marked_if_needed(std::move(output.bytes), project.encoding_of(output.path));
    if (artifact.suffix == ".o" || artifact.suffix == ".c")
      products.back().alternatives.push_back(
          Path(output.path).replace_extension(artifact.suffix == ".o" ? ".c" : ".o"));
  }
  return products;
}

/// Fails for a unit that has no errors and yet gives no output, such as an AXI without its netlist.
Status add_products(Build& build, const CheckedSources& checked, Project& project, const BuildOptions& options) {
  Status status = Status::done;
  for (Progress progress("building", checked.units.size()); const AnalysedUnit& unit : checked.units) {
    progress.advance();
    if (is_built_from_elsewhere(unit.paths.front(), checked, project.files())) continue;
    build.sources.insert(unit.paths.begin(), unit.paths.end());
    if (unit.analysis == nullptr || (options.deny_warnings && !unit.diagnostics.empty())) continue;
    std::vector<Artifact> artifacts = artifacts_of(*unit.analysis, project.files(), options);
    if (artifacts.empty()) {
      status = Status::errors;
      // Any other report is a whole document on standard error.
      if (options.format == "text" || options.format == "concise") {
        print_failure(formatted("cannot build `{}` without the rest of its film or dictionary",
                                display_path(unit.paths.front())));
      }
    }
    std::ranges::move(products_of(unit, std::move(artifacts), checked, build.folder, project),
                      std::back_inserter(build.products));
  }
  return status;
}

void print_outcome(std::size_t written, const StaleOutputs& stale, const Path& folder) {
  for (const Path& file : stale.kept) {
    print_error(formatted("gfc: note: no source gives `{}` any more, but it has been changed, so it stays\n",
                          printable(display_path(file))));
  }
  if (written != 0) print(formatted("wrote {} to {}\n", counted(written, "file"), printable(display_path(folder))));
  for (const Path& file : stale.removed)
    print(formatted("removed {}, which no source gives any more\n", printable(display_path(file))));
}

}  // namespace

Status build(const BuildOptions& options) {
  if (options.target && options.emit == "c") throw Failure("--target is for object files; the C is the same for all");
  if (options.target) codegen::target_triple(*options.target);
  Project project;
  Disk& files = project.files();
  std::set<Path> looked_at;
  if (options.depfile) files.listen([&](const Path& path) { looked_at.insert(path); });
  Build build{absolute_path(options.folder)};
  const CheckedSources checked = check_sources(project, options);
  Status status = conclude(checked.report(), options, Stream::error);
  status = std::max(status, add_products(build, checked, project, options));
  files.listen(nullptr);
  for (const auto& [source, root] : checked.roots) build.roots.emplace(root);

  std::vector<Path> outputs;
  for (const Build::Product& product : build.products)
    std::ranges::transform(product.outputs, std::back_inserter(outputs), &Output::path);
  const std::size_t count = outputs.size();
  if (options.depfile && status == Status::done) {
    build.extras.push_back(depfile_for(outputs, prerequisites_of(outputs, looked_at, checked, files), options));
    outputs.push_back(build.extras.back().path);
  }
  require_distinct(outputs, {build.sources.begin(), build.sources.end()});
  const StaleOutputs stale = update_output_folder(build);
  if (options.format == "text") print_outcome(count, stale, build.folder);
  return status;
}

}  // namespace gfc::driver
