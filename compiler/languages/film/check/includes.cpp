#include "languages/film/check/includes.h"

#include <algorithm>

#include "core/allowed_paths.h"
#include "languages/film/codes.h"
#include "languages/film/syntax/parse.h"
#include "support/failure.h"
#include "support/text.h"

namespace gfc::film {
namespace {

class IncludeFollower {
 public:
  IncludeFollower(const SourceFile& film, Files& files, const Settings& settings, Diagnostics& diagnostics)
      : film_(film), files_(files), settings_(settings), diagnostics_(diagnostics) {}

  Parts follow() {
    add(film_);
    return std::move(parts_);
  }

 private:
  void add(const SourceFile& file) {
    parts_.files.push_back(&file);
    const std::vector<Text> names = includes_in(file);
    if (names.empty()) return;
    open_.push_back(files_.real_path(file.path()));
    for (const Text& name : names) {
      const std::size_t errors_before = diagnostics_.error_count();
      const SourceFile* included = read(name);
      parts_.is_whole = parts_.is_whole && diagnostics_.error_count() == errors_before;
      if (included != nullptr) add(*included);
    }
    open_.pop_back();
  }

  const AllowedPaths& bounds() {
    if (!bounds_) bounds_.emplace(film_.path().parent_path(), settings_, files_).add_origin_of(film_.path());
    return *bounds_;
  }

  template <typename... Arguments>
  std::nullptr_t refuse(const Code& code, const Text& name, fmt::format_string<const Arguments&...> message,
                        const Arguments&... arguments) {
    diagnostics_.report(code, name.span, message, arguments...);
    return nullptr;
  }

  /// Null after a diagnostic, and for a file that is among the parts already.
  const SourceFile* read(const Text& name) try {
    const std::string shown = excerpt(name.value), extension = extension_of(film_.path());
    const std::optional<Path> path = files_.find(name.span.file->path().parent_path(), name.value);
    if (!path) return refuse(codes::film::missing_file, name, "cannot find `{}` beside this file", shown);
    if (!bounds().hold(*path))
      return refuse(codes::outside_project, name, "`{}` {}", shown, bounds().objection(assets_setting.name));
    if (extension_of(*path) != extension)
      return refuse(codes::film::include, name, "an {} file can include only other {} files", extension, extension);
    const Path real = files_.real_path(*path);
    if (std::ranges::count(open_, real) != 0)
      return refuse(codes::film::include, name, "this goes in a circle, since `{}` includes this file", shown);
    if (open_.size() > limits::nesting)
      return refuse(codes::nested_too_deep, name, "this is nested deeper than the limit of {} levels", limits::nesting);
    if (!seen_.insert(real).second) return nullptr;
    const SourceFile* file = files_.source(*path);
    if (file == nullptr)
      return refuse(codes::source_too_large, name, "`{}` is larger than the limit for a source", shown);
    return require_text(*file, diagnostics_) ? file : nullptr;
  } catch (const Failure& failure) {
    return refuse(codes::film::missing_file, name, "{}", printable(failure.what()));
  }

  const SourceFile& film_;
  Files& files_;
  const Settings& settings_;
  Diagnostics& diagnostics_;
  std::optional<AllowedPaths> bounds_;
  /// The real paths of the files whose lines are being followed, and of all that have been included.
  std::vector<Path> open_;
  std::set<Path> seen_;
  Parts parts_;
};

}  // namespace

Parts follow_includes(const SourceFile& film, Files& files, const Settings& settings, Diagnostics& diagnostics) {
  return IncludeFollower(film, files, settings, diagnostics).follow();
}

std::vector<Path> included_paths(const Path& film, Files& files, const Settings& settings) try {
  const SourceFile* file = files.source(film);
  if (file == nullptr) return {};
  Diagnostics unreported;
  std::vector<Path> paths;
  for (const SourceFile* part : follow_includes(*file, files, settings, unreported).files) {
    if (part != file) paths.push_back(part->path());
  }
  return paths;
} catch (const Failure&) {
  return {};
}

}  // namespace gfc::film
