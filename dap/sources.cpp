#include "dap/sources.h"

#include "project/walk.h"

namespace gfc::dap {
namespace {

/// The game may have been built from a checkout with other line ends.
bool have_same_lines(const SourceFile& recorded, const SourceFile* other) {
  if (other == nullptr || other->line_count() != recorded.line_count()) return false;
  for (std::uint32_t line = 1; line <= recorded.line_count(); ++line) {
    if (recorded.line(line).text() != other->line(line).text()) return false;
  }
  return true;
}

}  // namespace

SourceName::SourceName(const Fields& source)
    : reference(source.number("sourceReference").value_or(0)), path(source.text(reference == 0 ? "path" : "name")) {
  if (reference == 0 && path.empty()) throw Failure("`source` needs a `path` or a `sourceReference`");
}

Sources::Sources(const Client& client, Debuggee& debuggee) : client_(client), debuggee_(debuggee) {
  if (!debuggee.debugger) return;
  for (const SourceFile* file : debuggee.debugger->sources()) index_of(*file);
}

const SourceFile* Sources::read(const Path& path) {
  try {
    Disk& disk = debuggee_.project.files();
    return disk.is_file(path) ? disk.source(path) : nullptr;
  } catch (const Failure&) {
    return nullptr;
  }
}

Path Sources::copy_on_disk(const SourceFile& recorded) {
  if (have_same_lines(recorded, read(recorded.path()))) return recorded.path();
  if (!in_workspace_) {
    in_workspace_.emplace();
    try {
      if (!debuggee_.workspace.empty()) in_workspace_ = sources_under(debuggee_.project, debuggee_.workspace);
    } catch (const Failure&) {
      return {};
    }
  }
  for (const Path& path : *in_workspace_) {
    if (path.filename() == recorded.path().filename() && have_same_lines(recorded, read(path))) return path;
  }
  return {};
}

std::size_t Sources::index_of(const SourceFile& file) {
  const auto [found, is_new] = indices_.emplace(&file, known_.size());
  if (is_new) {
    Known& known = known_.emplace_back(&file, Positions(file.text(), Units::utf16));
    if (!is_built_in(file.path())) known.on_disk = debuggee_.is_recording() ? copy_on_disk(file) : file.path();
  }
  return found->second;
}

Json Sources::source_of(const SourceFile& file) {
  const std::size_t index = index_of(file);
  Json source{{"name", file.path().filename().string()}};
  if (const Path& path = known_[index].on_disk; !path.empty()) {
    source["path"] = client_.name_for(path);
  } else {
    source["sourceReference"] = index + 1;
    source["origin"] = is_built_in(file.path()) ? "built into gfc" : "from the recording";
  }
  return source;
}

Json Sources::all() {
  Json sources = Json::array();
  for (const SourceFile* file : debuggee_.debugger->sources()) sources.push_back(source_of(*file));
  return sources;
}

Json Sources::range_of(Span span) {
  const std::size_t index = index_of(*span.file);
  const Positions& positions = known_[index].positions;
  const Position start = positions.position_of(span.begin), end = positions.position_of(span.end);
  return {{"line", start.line + client_.first_line},
          {"column", start.character + client_.first_column},
          {"endLine", end.line + client_.first_line},
          {"endColumn", end.character + client_.first_column}};
}

Json Sources::place_of(Span span) {
  if (span.file == nullptr) return Json::object();
  Json range = range_of(span);
  return {{"source", source_of(*span.file)}, {"line", range["line"]}, {"column", range["column"]}};
}

std::optional<Sources::Match> Sources::find(const SourceName& name) {
  if (name.reference != 0) {
    if (name.reference > known_.size()) return std::nullopt;
    const SourceFile* file = known_[name.reference - 1].file;
    // An editor keeps its breakpoints from earlier sessions, in which the number may have meant another file.
    return name.path.empty() || file->path().filename() == name.path ? std::optional(Match{file}) : std::nullopt;
  }
  const std::optional<Path> path = file_named(name.path, debuggee_.workspace);
  if (!path) return std::nullopt;
  Disk& disk = debuggee_.project.files();
  const Path real = disk.real_path(*path);
  for (const Known& known : known_) {
    if (!known.on_disk.empty() && disk.real_path(known.on_disk) == real) return Match{known.file};
  }
  if (!debuggee_.is_recording()) return std::nullopt;

  // A recording may lie anywhere, so a file of the same name is taken for one of its sources.
  std::optional<Match> namesake;
  for (Known& known : known_) {
    const Path& recorded = known.file->path();
    if (is_built_in(recorded) || recorded.filename() != path->filename()) continue;
    const SourceFile* own = read(*path);
    if (have_same_lines(*known.file, own)) {
      known.on_disk = *path;
      return Match{known.file};
    }
    if (known.on_disk.empty() && (own != nullptr || recorded == *path)) namesake = Match{known.file, own};
  }
  return namesake;
}

std::optional<std::uint32_t> Sources::offset_in(const SourceFile& file, std::uint32_t line,
                                                std::optional<std::uint32_t> column) {
  const std::size_t index = index_of(file);
  const Positions& positions = known_[index].positions;
  const Position wanted{line - client_.first_line,
                        std::max(column.value_or(0), client_.first_column) - client_.first_column};
  const std::uint32_t offset = positions.offset_of(wanted);
  return positions.position_of(offset).line == wanted.line ? std::optional(offset) : std::nullopt;
}

}  // namespace gfc::dap
