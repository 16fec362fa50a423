#include "ir/lower/work_charges.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "ir/lower/lifetimes.h"

namespace gfc::ir {
namespace {

/// A step is about a nanosecond of native code at most. docs/sbl.md lists these prices.
using Steps = std::int64_t;

namespace price {
constexpr Steps loop_turn = 5;
constexpr Steps call = 5;
constexpr Steps division = 10;
constexpr Steps branch_of_fork = 10;
constexpr Steps range_check = 4;
constexpr Steps extern_call = 50;
constexpr Steps change_of_state = 100;
constexpr Steps send = 100;
constexpr Steps spawn = 1000;
constexpr Steps print = 200;
constexpr Steps printed_value = 100;
constexpr Steps bytes_copied_per_step = 8;
/// Emitted C clears a function's local arrays on entry, whichever of them it goes on to use.
constexpr Steps bytes_of_locals_per_step = 64;
/// Unoptimised code and the interpreter may try the cases one by one.
constexpr Steps cases_per_step = 4;
constexpr Steps levels_per_step = 5;
}  // namespace price

/// The most that is paid in advance for code that may not run. It is also the most that runs unpaid when a guard, a
/// handler or a state starts, or after a wait.
constexpr Steps longest_uncharged_path = 100;

/// Notes are free, so that tracing a program does not change where it traps.
bool has_price(const Instruction& instruction) { return instruction.op != Op::note && instruction.op != Op::keep; }

bool always_waits(const Instruction& instruction) {
  return instruction.op == Op::wait && instruction.operands[0].is_constant() &&
         instruction.operands[0].as_integer() > 0;
}

/// Whether what follows the block makes no difference to what must be paid before it. Every cycle has such a block.
bool ends_path(const Block& block) {
  return std::ranges::any_of(block, [](const Instruction& each) { return each.op == Op::spend || always_waits(each); });
}

/// Each block comes after its successors, unless it ends the path.
std::vector<BlockId> successors_first(const Function& function) {
  std::vector<BlockId> order;
  std::vector<bool> is_seen(function.blocks.size());
  // A block, and how many of its successors are yet to be visited.
  std::vector<std::pair<BlockId, std::size_t>> path;
  const auto visit = [&](BlockId id) {
    if (is_seen[id]) return;
    is_seen[id] = true;
    const Block& block = function.blocks[id];
    path.emplace_back(id, ends_path(block) ? 0 : block.back().successors.size());
  };
  for (BlockId root = 0; root < function.blocks.size(); ++root) {
    for (visit(root); !path.empty();) {
      auto& [id, left] = path.back();
      if (left > 0) {
        visit(function.blocks[id].back().successors[--left]);
      } else {
        order.push_back(id);
        path.pop_back();
      }
    }
  }
  return order;
}

class Planner {
 public:
  using Charges = std::unordered_map<const Instruction*, std::int32_t>;

  Planner(const Module& module, const std::vector<Frame>& frames)
      : module_(module), types_(module.types), frames_(frames), entry_prices_(module.functions.size()) {
    for (const TypeInfo& type : types_.all()) {
      Steps& longest = longest_names_.emplace_back(0);
      for (const std::string& name : type.names) longest = std::max(longest, std::ssize(name));
      if (type.kind == SBL_ARRAY) longest = longest_name_in(type.element);
      if (type.kind != SBL_STRUCT && type.kind != SBL_LIST) continue;
      for (const TypeInfo::Field& field : type.fields)
        longest = std::max({longest, longest_name_in(field.type), std::ssize(field.name) + std::ssize(type.name)});
    }
  }

  /// After the functions that it calls.
  void plan(FunctionId id, Charges& charges) {
    const Function& function = module_.functions[id];
    ahead_.assign(function.blocks.size(), 0);
    for (const BlockId block : successors_first(function)) ahead_[block] = walk_back(function, block, nullptr);
    // Only now is it known what follows the last charge in each loop.
    for (BlockId block = 0; block < function.blocks.size(); ++block) walk_back(function, block, &charges);
    entry_prices_[id] = ahead_.front();
  }

  /// `is_first` says that nothing before it in its block has a price.
  Steps price_in(const Function& function, BlockId block, const Instruction& instruction, bool is_first) const {
    const bool changes_state = instruction.op == Op::spend && function.blocks[block].back().op == Op::goto_;
    return price_of(instruction) + (changes_state ? price::change_of_state : 0) +
           (is_first && block == 0 ? price_of_locals(function) : 0);
  }

 private:
  /// Gives what must have been paid when the block starts.
  Steps walk_back(const Function& function, BlockId id, Charges* charges) const {
    auto instructions = function.blocks[id] | std::views::reverse | std::views::filter(has_price);
    Steps unpaid = ahead_of(function.blocks[id].back());
    for (auto next = instructions.begin(); next != instructions.end();) {
      const Instruction& instruction = *next++;
      const bool is_first = next == instructions.end();
      unpaid = (always_waits(instruction) ? 0 : unpaid) + price_in(function, id, instruction, is_first);
      // A built-in function has no source to trap in, so its caller pays for all of it.
      const bool can_charge = (is_first || may_wait(*next)) && instruction.span.file != nullptr;
      if (instruction.op != Op::spend && !(can_charge && unpaid > longest_uncharged_path)) continue;
      if (charges != nullptr)
        (*charges)[&instruction] = static_cast<std::int32_t>(std::min<Steps>(unpaid, SBL_WORK_LIMIT + 1));
      unpaid = 0;
    }
    return unpaid;
  }

  /// A branch takes one of its successors, and a fork or a `defer` all of them.
  Steps ahead_of(const Instruction& terminator) const {
    const bool takes_all = is_fork(terminator.op) || terminator.op == Op::defer;
    Steps steps = 0;
    for (const BlockId successor : terminator.successors)
      steps = takes_all ? steps + ahead_[successor] : std::max(steps, ahead_[successor]);
    return steps;
  }

  bool may_wait(const Instruction& instruction) const {
    return instruction.op == Op::wait || is_polled(module_, instruction) ||
           (instruction.op == Op::call && frames_[instruction.target].waits());
  }

  Steps array_bytes(Type type) const { return types_.is_bulky(type) ? types_[type].size : 0; }
  Steps elements_in(Type type) const { return types_[type].values; }
  Steps longest_name_in(Type type) const { return longest_names_[static_cast<std::size_t>(type)]; }

  Steps price_of_locals(const Function& function) const {
    Steps bytes = 0;
    for (const Local& local : function.locals | std::views::drop(function.parameter_count))
      bytes += array_bytes(local.type);
    return bytes / price::bytes_of_locals_per_step;
  }

  /// A text or an enum also costs a step for each byte that it may have.
  Steps price_of_printing(const Operand& value) const {
    const Steps bytes = value.is_constant() && types_.has_names(value.type)
                            ? std::ssize(types_[value.type].names[value.bits])
                            : longest_name_in(value.type);
    return elements_in(value.type) * (price::printed_value + bytes);
  }

  /// The host, or the virtual machine on its behalf, goes through each level of what it prints or checks.
  Steps price_of_nesting(const Instruction& instruction) const {
    Steps steps = 0;
    for (const Operand& operand : instruction.operands) {
      const Steps walk = elements_in(operand.type) * (types_[operand.type].depth / price::levels_per_step);
      if (instruction.op == Op::print) {
        steps += walk * (1 + longest_name_in(operand.type));
      } else if (is_for_host(instruction.op) && types_.has_range(operand.type)) {
        steps += walk;
      }
    }
    return steps;
  }

  Steps price_of(const Instruction& instruction) const {
    Steps bytes = instruction.op == Op::copy ? 0 : array_bytes(instruction.result.type);
    for (const Operand& operand : instruction.operands) bytes += array_bytes(operand.type);
    const Steps checked = module_.needs_range_check(instruction) ? elements_in(instruction.result.type) : 0;
    return price_of_operation(instruction) + price_of_nesting(instruction) + bytes / price::bytes_copied_per_step +
           checked * price::range_check;
  }

  Steps price_of_operation(const Instruction& instruction) const {
    const Steps operands = std::ssize(instruction.operands);
    switch (instruction.op) {
      case Op::spend: return price::loop_turn;
      case Op::divide:
      case Op::remainder:
      case Op::square_root: return price::division;
      case Op::call: return price::call + operands + entry_prices_[instruction.target];
      case Op::find:
      case Op::call_extern: return price::extern_call + operands;
      case Op::send: return price::send + operands;
      case Op::spawn: return price::spawn + operands;
      case Op::print: {
        Steps steps = price::print;
        for (const Operand& value : instruction.operands) steps += price_of_printing(value);
        return steps;
      }
      case Op::check_range:
        return elements_in(operands == 0 ? instruction.place.root.type : instruction.operands[0].type) *
               price::range_check;
      case Op::switch_: return 1 + operands / price::cases_per_step;
      case Op::race:
      case Op::together: return (std::ssize(instruction.successors) - 1) * price::branch_of_fork;
      default: return 1;
    }
  }

  const Module& module_;
  const Types& types_;
  const std::vector<Frame>& frames_;
  /// By type.
  std::vector<Steps> longest_names_;
  /// By function: what its caller pays for, which is the way to its first charge.
  std::vector<Steps> entry_prices_;
  /// By block of the function in hand: what must have been paid when it starts.
  std::vector<Steps> ahead_;
};

}  // namespace

WorkCharges::WorkCharges(const Module& module, const CallGraph& graph, const std::vector<Frame>& frames) {
  Planner planner(module, frames);
  for (const FunctionId id : graph.callees_first) planner.plan(id, charges_);
}

std::int32_t WorkCharges::before(const Instruction& instruction) const {
  const auto found = charges_.find(&instruction);
  return found != charges_.end() ? found->second : 0;
}

std::unordered_map<const Instruction*, std::int64_t> prices_of_instructions(const Module& module) {
  // Only built-in functions are planned, and none of those waits.
  const std::vector<Frame> frames(module.functions.size());
  Planner planner(module, frames);
  Planner::Charges none;
  std::unordered_map<const Instruction*, std::int64_t> prices;
  const CallGraph graph(module);
  for (const FunctionId id : graph.callees_first) {
    const Function& function = module.functions[id];
    if (function.span.file == nullptr) planner.plan(id, none);
    for (BlockId block = 0; block < function.blocks.size(); ++block) {
      bool is_first = true;
      for (const Instruction& each : function.blocks[block])
        prices[&each] = has_price(each) ? planner.price_in(function, block, each, std::exchange(is_first, false)) : 0;
    }
  }
  return prices;
}

}  // namespace gfc::ir
