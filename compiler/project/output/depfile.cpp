#include "project/output/depfile.h"

#include <algorithm>

#include "project/languages.h"

namespace gfc {
namespace {

/// What no escape gets past Make becomes a wildcard. At worst the name then matches nothing, and gfc runs every time.
std::string escaped_for_make(const Path& path) {
  constexpr std::string_view unspeakable = ";|\r\n";
  std::string escaped;
  std::size_t backslashes = 0;
  for (const char c : path.native()) {
    // Backslashes are special only before a character that needs one.
    if (c == ' ' || c == '\t' || c == '#' || c == ':') escaped.append(backslashes + 1, '\\');
    escaped.append(c == '$' ? 2 : 1, unspeakable.find(c) == std::string_view::npos ? c : '?');
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  // Make would take the folder `copy (2)` for a member of an archive.
  return escaped.ends_with(')') && is_directory(path) ? escaped + "/." : escaped;
}

std::string rule_text(const std::vector<Path>& targets, const std::set<Path>& prerequisites) {
  std::string text;
  for (const Path& target : targets) text += (text.empty() ? "" : " ") + escaped_for_make(target);
  text += ':';
  // Without a rule of its own, a prerequisite that has been deleted would stop Make.
  std::string empty_rules;
  for (const Path& prerequisite : prerequisites) {
    const std::string name = escaped_for_make(prerequisite);
    text += " \\\n  " + name;
    // With `=` the line would set a variable, and with `%` be a pattern.
    if (name.find_first_of("=%") == std::string::npos) empty_rules += name + ":\n";
  }
  return text + "\n\n" + empty_rules;
}

}  // namespace

std::set<Path> prerequisites_of(const std::vector<Path>& outputs, const std::set<Path>& looked_at,
                                const CheckedSources& checked, Files& files) {
  std::set<Path> prerequisites;
  for (const Path& path : looked_at) {
    std::error_code absent;
    const bool was_walked = is_directory(path, absent) && checked.covers(path);
    if (was_walked || is_regular_file(path, absent)) prerequisites.insert(path);
  }
  for (const AnalysedUnit& unit : checked.units) {
    if (unit.analysis == nullptr) continue;
    for (const Path& folder : unit.analysis->open_folders(files)) prerequisites.insert(folder);
  }
  for (const Path& output : outputs) prerequisites.erase(output);
  return prerequisites;
}

Output depfile_for(const std::vector<Path>& outputs, std::set<Path> prerequisites, const DepfileRequest& request) {
  const Path path = absolute_path(request.file), folder = absolute_path(request.output_folder);
  if (language_of(path) != nullptr || path.filename() == configuration_file_name || prerequisites.contains(path) ||
      std::ranges::count(outputs, path) != 0) {
    throw Failure(formatted("`{}` is a source or an output; give --depfile another name", display_path(path)));
  }
  if (!request.target) {
    // A folder that the build writes to would always look newer than the outputs.
    prerequisites.erase(path.parent_path());
    for (const Path& output : outputs) {
      for (Path above = output; above != folder;) prerequisites.erase(above = above.parent_path());
    }
  }
  // Names are relative or absolute as the arguments were, since that is how the makefile knows them.
  if (std::ranges::all_of(request.sources, [](const Path& each) { return each.is_relative(); })) {
    std::set<Path> shortened;
    for (const Path& prerequisite : prerequisites) shortened.insert(display_path(prerequisite));
    prerequisites = std::move(shortened);
  }
  std::vector<Path> targets;
  targets.reserve(outputs.size());
  for (const Path& output : outputs)
    targets.push_back((request.output_folder / output.lexically_relative(folder)).lexically_normal());
  if (request.target) targets = {*request.target};
  return {path, targets.empty() ? "" : rule_text(targets, prerequisites)};
}

}  // namespace gfc
