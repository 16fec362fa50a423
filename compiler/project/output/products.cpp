#include "project/output/products.h"

#include <algorithm>

#include "project/languages.h"
#include "support/text.h"

namespace gfc {
namespace {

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
  // A file that is included stands for the whole.
  const auto is_named_part = [&](const Path& path) {
    return checked.roots.contains(path) && language_of(path)->can_be_included(path);
  };
  if (std::ranges::any_of(unit.paths, is_named_part)) return source.filename().replace_extension(artifact.suffix);
  return std::nullopt;
}

}  // namespace

bool is_built_from_elsewhere(const Path& source, const CheckedSources& checked, Files& files) {
  if (!language_of(source)->is_product(source, files)) return false;
  const Path stem = source.stem();
  return std::ranges::any_of(files.folder(source.parent_path()).starting_with(stem.native()), [&](const auto& entry) {
    const Path other = source.parent_path() / entry.name;
    return other != source && language_of(other) == language_of(source) && checked.roots.contains(other) &&
           same_ignoring_case(other.stem().native(), stem.native());
  });
}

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
    if (const OutputKind* kind = output_kind_of(output.path); kind == nullptr || !kind->is_optional) continue;
    for (const std::string_view suffix : optional_output_suffixes())
      products.back().alternatives.push_back(Path(output.path).replace_extension(suffix));
  }
  return products;
}

}  // namespace gfc
