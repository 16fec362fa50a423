#include "debugger/lines.h"

#include <algorithm>

namespace gfc::debugger {

std::vector<Span> statements_in(const ir::Module& module, const Path& file) {
  std::vector<Span> places;
  for (const ir::Function& function : module.functions) {
    if (function.marks.empty() || function.span.file->path() != file) continue;
    for (const ir::Mark& mark : function.marks) {
      if (mark.is_step()) places.push_back(mark.span);
    }
  }
  std::ranges::sort(places, {}, &Span::begin);
  places.erase(std::ranges::unique(places).begin(), places.end());
  return places;
}

std::optional<Span> statement_for(const ir::Module& module, const AtLine& line) {
  std::vector<const ir::Mark*> marks;
  for (const ir::Function& function : module.functions) {
    if (function.marks.empty() || function.span.file->path() != line.file || function.span.start().line > line.line)
      continue;
    for (const ir::Mark& mark : function.marks) {
      if (mark.is_step() && mark.span.start().line >= line.line) marks.push_back(&mark);
    }
  }
  if (marks.empty()) return std::nullopt;
  std::ranges::sort(marks, {}, [](const ir::Mark* each) { return each->span.begin; });
  const std::uint32_t first_line = marks.front()->span.start().line;
  std::erase_if(marks, [&](const ir::Mark* each) { return each->span.start().line != first_line; });
  if (line.column == 0 || first_line != line.line) {
    const auto is_guard = [](const ir::Mark* each) { return each->kind == ir::Mark::Kind::guard; };
    const auto statement = std::ranges::find_if_not(marks, is_guard);
    return (statement != marks.end() ? *statement : marks.front())->span;
  }
  const auto after =
      std::ranges::upper_bound(marks, line.column, {}, [](const ir::Mark* each) { return each->span.start().column; });
  return (after == marks.begin() ? *after : *std::prev(after))->span;
}

}  // namespace gfc::debugger
