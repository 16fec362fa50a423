#include <algorithm>
#include <utility>

#include "backends/c/statements.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {
namespace {

constexpr std::size_t deepest_nesting = 8;

/// Blocks go by their position in the text.
class FunctionWriter {
 public:
  FunctionWriter(const Module& flat, const CFunctions& functions, FunctionId id, CData& data)
      : function_(flat.functions[id]),
        data_(data),
        statements_(flat, functions, id, data),
        entrances_(function_.blocks.size()),
        positions_(function_.blocks.size(), unplaced),
        is_labelled_(function_.blocks.size()) {
    std::vector<BlockId> open{0};
    for (entrances_[0] = 1; !open.empty();) {
      const Instruction& last = function_.blocks[open.back()].back();
      open.pop_back();
      for (const BlockId successor : last.successors) {
        if (entrances_[beyond_jumps(successor)]++ == 0) open.push_back(beyond_jumps(successor));
      }
    }
    for (BlockId block = 0; block < positions_.size(); ++block) place(block);
  }

  std::string write(LineDirectives& directives) {
    write_range(0, order_.size(), unplaced);
    std::string text = statements_.signature() + " {\n";
    for (const std::string& declaration : statements_.declarations()) text += "  " + declaration + '\n';
    text = directives.mark(std::move(text), function_.span);
    for (const Line& line : lines_) {
      if (line.label == unplaced) {
        text += directives.mark(std::string(2 * line.depth, ' ') + line.text + '\n', line.span);
      } else if (is_labelled_[line.label]) {
        text += directives.mark(label(line.label) + ":;\n", function_.span);
      }
    }
    return text + directives.mark("}\n\n", function_.span);
  }

 private:
  static constexpr std::size_t unplaced = SIZE_MAX;

  struct Line {
    std::size_t depth;
    std::string text;
    Span span;
    /// Whether a block needs its label is known only at the end.
    std::size_t label = unplaced;
  };

  /// Passes over a few blocks that only jump.
  BlockId beyond_jumps(BlockId id) const {
    for (int passed = 0; passed < 4 && function_.blocks[id].front().op == Op::jump; ++passed)
      id = function_.blocks[id].front().successors[0];
    return id;
  }

  /// The switch on a resume word is made last, but reads best where it is reached.
  void place(BlockId id) {
    if (positions_[id] != unplaced || entrances_[id] == 0) return;
    positions_[id] = order_.size();
    order_.push_back(id);
    const Instruction& last = function_.blocks[id].back();
    if (last.op != Op::jump && last.op != Op::branch) return;
    const BlockId next = beyond_jumps(last.successors.back());
    // A fork gets to a branch's switch by a jump that follows the test of its timer.
    if (last.op == Op::branch && next == last.successors.back()) return;
    if (entrances_[next] == 1 && function_.blocks[next].back().op == Op::switch_) place(next);
  }

  const Instruction& terminator(std::size_t position) const { return function_.blocks[order_[position]].back(); }
  std::size_t successor_of(const Instruction& last, std::size_t index) const {
    return positions_[beyond_jumps(last.successors[index])];
  }
  static std::string label(std::size_t position) { return formatted("block{}", position); }
  void add(std::string text) { lines_.push_back({depth_, std::move(text), span_}); }

  std::string go_to(std::size_t position) {
    is_labelled_[position] = true;
    return formatted("goto {};", label(position));
  }

  void cite(Span span) {
    if (span.file == nullptr) return;
    const std::uint32_t line = span.file->line_of(span.begin);
    if (std::exchange(cited_line_, line) != line)
      add(c_comment(formatted("{}: {}", line, trimmed(span.file->line(line).text().substr(0, 200)))));
  }

  /// Falling off the end of the range leads to `follower`.
  void write_range(std::size_t first, std::size_t end, std::size_t follower) {
    ++depth_;
    for (std::size_t position = first; position < end;) {
      lines_.push_back({.label = position});
      for (const Instruction& instruction : function_.blocks[order_[position]]) {
        span_ = instruction.span.file != nullptr ? instruction.span : function_.span;
        if (is_terminator(instruction.op)) break;
        std::vector<std::string> lines = statements_.write(instruction);
        if (!lines.empty()) cite(instruction.span);
        for (std::string& line : lines) add(std::move(line));
      }
      position = write_terminator(position, end, follower);
    }
    --depth_;
  }

  /// Gives the next position that is yet to be written.
  std::size_t write_terminator(std::size_t position, std::size_t end, std::size_t follower) {
    const Instruction& last = terminator(position);
    const std::size_t next = position + 1 < end ? position + 1 : follower;
    const auto successor = [&](std::size_t index) { return successor_of(last, index); };
    if (last.op == Op::return_) {
      add(formatted("return {};", statements_.value_of(last.operands[0]).text));
      return position + 1;
    }
    if (last.op != Op::jump) cite(last.span);
    if (last.op == Op::branch) return write_branch(position, end, follower);
    if (last.op == Op::switch_) {
      const std::string subject = statements_.value_of(last.operands[0]).text;
      add(last.operands.size() == 1 ? formatted("(void)({});", subject) : formatted("switch ({}) {{", subject));
      for (std::size_t i = 1; i < last.operands.size(); ++i)
        add(formatted("  case {}: {}", data_.scalar(last.operands[i]), go_to(successor(i))));
      if (last.operands.size() > 1) {
        add("  default: break;");
        add("}");
      }
    }
    if (successor(0) != next) add(go_to(successor(0)));
    return position + 1;
  }

  std::size_t write_branch(std::size_t position, std::size_t end, std::size_t follower) {
    const Instruction& branch = terminator(position);
    const std::size_t next = position + 1 < end ? position + 1 : follower;
    const CStatements::Expression condition = statements_.value_of(branch.operands[0]);
    const bool true_is_near = successor_of(branch, 0) == next;
    const std::size_t near = successor_of(branch, true_is_near ? 0 : 1);
    const std::size_t far = successor_of(branch, true_is_near ? 1 : 0);
    const auto can_close_at = [&](std::size_t target, std::size_t after) {
      return target > after && (target < end || target == follower);
    };
    const bool is_short = near == position + 1 && near < end && entrances_[order_[near]] == 1;
    if (const auto trap = is_short ? statements_.as_trap(function_.blocks[order_[near]]) : std::nullopt) {
      add(formatted("if ({}) {}", true_is_near ? condition.text : condition.negated(), *trap));
      if (far != (near + 1 < end ? near + 1 : follower)) add(go_to(far));
      return near + 1;
    }
    const bool can_nest =
        near == position + 1 && near < end && can_close_at(far, near) && (depth_ < deepest_nesting || far == near + 1);
    if (!can_nest) {
      add(formatted("if ({}) {}", true_is_near ? condition.negated() : condition.text, go_to(far)));
      if (near != next) add(go_to(near));
      return position + 1;
    }

    const bool may_have_else = far < end && entrances_[order_[far]] == 1 && terminator(far - 1).op == Op::jump;
    const std::size_t join = may_have_else ? successor_of(terminator(far - 1), 0) : far;
    const bool has_else = depth_ < deepest_nesting && can_close_at(join, far);
    add(formatted("if ({}) {{", true_is_near ? condition.text : condition.negated()));
    write_range(near, std::min(far, end), has_else ? join : far);
    if (has_else) {
      add("} else {");
      write_range(far, std::min(join, end), join);
    }
    add("}");
    return has_else ? join : far;
  }

  const Function& function_;
  CData& data_;
  CStatements statements_;
  /// By block.
  std::vector<std::size_t> entrances_, positions_;
  /// By position.
  std::vector<BlockId> order_;
  std::vector<bool> is_labelled_;
  std::vector<Line> lines_;
  std::size_t depth_ = 0;
  /// Of the instruction that is being written.
  Span span_;
  std::uint32_t cited_line_ = 0;
};

}  // namespace

std::string write_c_function(const Module& flat, const CFunctions& functions, FunctionId id, CData& data,
                             LineDirectives& directives) {
  return FunctionWriter(flat, functions, id, data).write(directives);
}

}  // namespace gfc::ir
