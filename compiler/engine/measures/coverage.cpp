#include "engine/measures/coverage.h"

#include <algorithm>

namespace gfc::engine {

Coverage::Parts& Coverage::parts_of(Span span) {
  return parts_.try_emplace(span.file->path(), Parts{span.file}).first->second;
}

Coverage::Count& Coverage::statement(Span start) { return parts_of(start).statements[start.begin]; }

Coverage::Count& Coverage::function(Span heading, const std::string& name, bool is_state) {
  const Function uncalled{heading.file->line_of(heading.begin), name, is_state};
  return parts_of(heading).functions.try_emplace(heading.begin, uncalled).first->second.count;
}

Coverage::Count& Coverage::outcome(Span start, std::uint32_t index) {
  return parts_of(start).decisions[start.begin][index];
}

std::vector<Coverage::Branch> Coverage::branches_of(const Parts& parts) {
  std::vector<Branch> branches;
  for (const auto& [offset, outcomes] : parts.decisions) {
    if (outcomes.size() < 2) continue;
    const std::uint32_t line = parts.source->line_of(offset);
    const std::uint32_t decision = !branches.empty() && branches.back().line == line ? branches.back().decision + 1 : 0;
    const bool is_reached = parts.statements.at(offset) != 0;
    for (const auto& [index, count] : outcomes)
      branches.push_back({line, decision, index, is_reached ? std::optional(count) : std::nullopt});
  }
  return branches;
}

std::vector<Coverage::File> Coverage::files() const {
  std::vector<File> files;
  for (const auto& [path, parts] : parts_) {
    File& file = files.emplace_back(File{.path = path, .branches = branches_of(parts)});
    const auto raise = [&](std::uint32_t line, Count count) { file.lines[line] = std::max(file.lines[line], count); };
    for (const auto& [offset, count] : parts.statements) raise(parts.source->line_of(offset), count);
    for (const auto& [offset, function] : parts.functions) {
      file.functions.push_back(function);
      raise(function.line, function.count);
    }
  }
  return files;
}

}  // namespace gfc::engine
