#include "ir/debug_info.h"

#include <algorithm>

namespace gfc::ir {
namespace {

bool has_resume_word_at(const ResumeMap& map, std::uint32_t offset) {
  return map.offset == offset || std::ranges::any_of(map.points, [&](const ResumeMap::Point& point) {
           return std::ranges::any_of(point.branches,
                                      [&](const ResumeMap& branch) { return has_resume_word_at(branch, offset); });
         });
}

bool switches_on_resume_word(const Function& function, const Block& block) {
  const Instruction &first = block.front(), &last = block.back();
  if (first.op != Op::load || !first.place.root.is_local() || last.op != Op::switch_) return false;
  const Local& word = function.locals[first.place.root.bits];
  return last.operands.front() == first.result && word.storage == Local::Storage::frame &&
         has_resume_word_at(function.resume_map, word.offset);
}

/// A statement such as `break` is a lone jump too, but it has a span of its own.
bool only_leaves(const Block& block, Span span_before) {
  const Instruction& first = block.front();
  return (first.op == Op::jump || first.op == Op::return_) && first.span == span_before;
}

}  // namespace

Module with_glue_at_headings(Module flat) {
  for (Function& function : flat.functions) {
    Span span_before;
    for (Block& block : function.blocks) {
      const bool is_glue = switches_on_resume_word(function, block) || only_leaves(block, span_before);
      span_before = block.back().span;
      if (!is_glue) continue;
      for (Instruction& instruction : block) instruction.span = function.span;
    }
  }
  return flat;
}

}  // namespace gfc::ir
