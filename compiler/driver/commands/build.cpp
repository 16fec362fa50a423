#include <algorithm>
#include <thread>

#include "driver/cache_settings.h"
#include "driver/checking.h"
#include "driver/printing.h"
#include "driver/progress.h"
#include "driver/rebuilding.h"
#include "engine/native_code.h"
#include "engine/object_cache.h"
#include "project/output/depfile.h"
#include "project/output/products.h"
#include "registry/registry.h"
#include "support/os/process.h"
#include "support/threads.h"

namespace gfc::driver {
namespace {

const Option build_watch_option{"--watch", "Build again whenever a file changes, until Ctrl-C"};
const Option depfile_option{"--depfile", "Also write a rule for Make or Ninja, of all that was read",
                            Option::Kind::file};
const Option depfile_target_option{.name = "--depfile-target",
                                   .help = "That rule's target (default: the outputs)",
                                   .kind = Option::Kind::file,
                                   .needs = "--depfile"};

const ir::Behaviour* behaviour_of(const AnalysedUnit& unit) {
  return dynamic_cast<const ir::Behaviour*>(unit.analysis.get());
}

std::vector<Artifact> compiled_from(const AnalysedUnit& unit, Files& files, const Arguments& arguments,
                                    const codegen::Resources& resources) {
  const ir::Behaviour& behaviour = *behaviour_of(unit);
  return engine::cached_outputs(behaviour, arguments, resources.cache, [&] {
    std::vector<Artifact> artifacts = engine::program_for(behaviour, files, arguments, resources);
    if (!artifacts.empty()) return artifacts;
    artifacts = registry::artifacts_of(unit, files);
    artifacts.push_back(engine::code_for(behaviour, arguments, resources));
    return artifacts;
  });
}

/// By unit. After Ctrl-C, some may be missing.
std::vector<std::vector<Artifact>> built_from(const std::vector<const AnalysedUnit*>& units, Files& files,
                                              const Arguments& arguments, codegen::Cache* cache) {
  const std::uint32_t jobs = arguments.integer(jobs_option).value_or(0);
  const codegen::Resources resources{jobs != 0 ? jobs : std::thread::hardware_concurrency(), cache};
  std::vector<std::vector<Artifact>> artifacts(units.size());
  Progress progress("building", units.size());
  for_each_index(units.size(), resources.threads, [&](std::size_t index) {
    if (os::is_interrupted()) return;
    const AnalysedUnit& unit = *units[index];
    artifacts[index] = behaviour_of(unit) != nullptr ? compiled_from(unit, files, arguments, resources)
                                                     : registry::artifacts_of(unit, files);
    progress.advance();
  });
  if (cache != nullptr) cache->prune();
  return artifacts;
}

/// Fails for a unit that has no errors and yet gives no output, such as an AXI without its netlist.
Status add_products(Build& build, const CheckedSources& checked, Project& project, const Arguments& arguments,
                    codegen::Cache* cache) {
  std::vector<const AnalysedUnit*> units;
  for (const AnalysedUnit& unit : checked.units) {
    if (is_built_from_elsewhere(unit.paths.front(), checked, project.files())) continue;
    build.sources.insert(unit.paths.begin(), unit.paths.end());
    if (unit.analysis != nullptr && (!arguments.has(deny_warnings_option) || unit.diagnostics.empty()))
      units.push_back(&unit);
  }
  std::vector<std::vector<Artifact>> built = built_from(units, project.files(), arguments, cache);
  Status status = Status::done;
  for (std::size_t index = 0; index < units.size() && !os::is_interrupted(); ++index) {
    const AnalysedUnit& unit = *units[index];
    std::vector<Artifact>& artifacts = built[index];
    if (artifacts.empty() && !registry::entry_for(unit.paths.front())->outputs.empty()) {
      status = Status::errors;
      // Any other report is a whole document on standard error.
      if (format_in(arguments) == "text" || format_in(arguments) == "concise") {
        print_failure(formatted("cannot build `{}` without the rest of its film or dictionary",
                                display_path(unit.paths.front())));
      }
    }
    std::ranges::move(products_of(unit, std::move(artifacts), checked, build.folder, project),
                      std::back_inserter(build.products));
  }
  return status;
}

/// Prints the diagnostics, and adds to `build` all that is to be written. `looked_at` grows as the project reads.
Status plan_build(Build& build, const CheckedSources& checked, Project& project, const std::set<Path>& looked_at,
                  const Arguments& arguments, codegen::Cache* cache) {
  Status status = conclude(checked.units, arguments, Stream::error);
  status = std::max(status, add_products(build, checked, project, arguments, cache));
  for (const auto& [source, root] : checked.roots) build.roots.emplace(root);

  std::vector<Path> outputs = build.output_paths();
  if (const std::optional<std::string> depfile = arguments.text(depfile_option); depfile && status == Status::done) {
    const DepfileRequest request{*depfile, arguments.text(depfile_target_option), output_in(arguments),
                                 paths_in(arguments)};
    build.extras.push_back(
        depfile_for(outputs, prerequisites_of(outputs, looked_at, checked, project.files()), request));
    outputs.push_back(build.extras.back().path);
  }
  require_distinct(outputs, {build.sources.begin(), build.sources.end()});
  return status;
}

Status build_once(const Arguments& arguments, codegen::Cache* cache) {
  std::set<Path> looked_at;
  Project project;
  if (arguments.has(depfile_option)) project.files().listen([&](const Path& path) { looked_at.insert(path); });
  Build build{absolute_path(output_in(arguments))};
  const CheckedSources checked = check_paths(project, arguments);
  const Status status = plan_build(build, checked, project, looked_at, arguments, cache);
  print_outcome(build, update_output_folder(build), arguments);
  return status;
}

Status build_outputs(const Arguments& arguments) {
  engine::require_known_target(arguments);
  for (const Option& option : {output_option(""), depfile_option}) refuse_standard_output(arguments, option);
  const std::unique_ptr<codegen::Cache> cache = cache_for(arguments);
  if (!arguments.has(build_watch_option)) return build_once(arguments, cache.get());
  keep_building(arguments,
                [&](Build& build, const CheckedSources& checked, Project& project, const std::set<Path>& looked_at) {
                  plan_build(build, checked, project, looked_at, arguments, cache.get());
                });
  return Status::done;
}

}  // namespace

Command build_command() {
  std::vector<Option> options{paths_argument, report_format_option(), deny_warnings_option,
                              output_option("The folder to write to", Option::Kind::folder)};
  std::ranges::move(engine::code_options(), std::back_inserter(options));
  options.insert(options.end(),
                 {depfile_option, depfile_target_option, build_watch_option, cache_folder_option, no_cache_option});
  return {{"build", "Check, then write what a game loads",
           "  gfc build game -o out                game/ai/guard.sbl gives out/ai/guard.o and .h\n"
           "  gfc build guard.sbl -o out --emit c  guard.c and .h, for any C compiler\n"
           "  gfc build game.sbl -o out --program  game.o and .h, with all the modules that it uses\n"
           "  gfc build game.sbl -o out --record   the same, for a game that records its monsters\n"
           "  gfc build game.sbl -o out --emit bytecode  game.sbc and .h, for any platform\n"
           "  gfc build game -o out --watch        again after each save\n"
           "  gfc build words -o out               a dictionary gives words.o and .h\n"
           "  gfc build story.axi -o out           story.mlf, .aux, .ply and .map.json\n"
           "  gfc build din.sif intro.movie -o out din.scene, intro.keys and .gltf",
           std::move(options)},
          build_outputs};
}

}  // namespace gfc::driver
