#include "ir/verify.h"

#include <algorithm>
#include <functional>
#include <set>
#include <span>
#include <stdexcept>

#include "ir/call_graph.h"
#include "support/format.h"

namespace gfc::ir {
namespace {

class Verifier {
 public:
  Verifier(const Module& module, const Function& function)
      : module_(module), types_(module.types), function_(function) {}

  /// Empty for a sound instruction.
  std::string_view fault_in(const Instruction& instruction, bool is_last) const {
    bool operands_exist = true;
    for_each_operand(instruction, [&](const Operand& operand) {
      const bool is_misplaced = operand.kind == Operand::Kind::field && &operand != &instruction.place.root;
      operands_exist = operands_exist && exists(operand) && !is_misplaced;
    });
    if (!operands_exist || instruction.result.is_constant()) return "an operand does not exist, or is not of its type";
    if (is_terminator(instruction.op) != is_last) return "a block must end with its one terminator";
    if (std::ranges::any_of(instruction.successors, [&](BlockId id) { return id >= function_.blocks.size(); })) {
      return "a successor does not exist";
    }
    if (module_.is_flat && !is_allowed_when_flat(instruction.op)) return "it has no place in a flat module";
    return (is_pure(instruction.op) ? fits_pure(instruction) : fits(instruction)) ? "" : "its operands do not fit it";
  }

 private:
  static bool is_allowed_when_flat(Op op) { return op <= Op::print || (op >= Op::jump && op <= Op::return_); }

  static std::vector<Type> types_of(const auto& items) {
    std::vector<Type> types;
    types.reserve(items.size());
    for (const auto& item : items) types.push_back(item.type);
    return types;
  }

  static bool have_types(const std::vector<Operand>& operands, std::span<const Type> types) {
    return std::ranges::equal(operands, types, {}, &Operand::type);
  }

  bool exists(const Operand& operand) const {
    if (static_cast<std::size_t>(operand.type) >= types_.all().size()) return false;
    switch (operand.kind) {
      case Operand::Kind::none: return operand.type == Type::none;
      case Operand::Kind::constant:
        return !types_.is_aggregate(operand.type) || operand.bits < module_.aggregates.size();
      case Operand::Kind::local:
        return operand.bits < function_.locals.size() && function_.locals[operand.bits].type == operand.type;
      case Operand::Kind::field:
        return operand.bits < module_.fields.size() && module_.fields[operand.bits].type == operand.type;
    }
    return false;
  }

  bool fits_pure(const Instruction& instruction) const {
    const Op op = instruction.op;
    if (instruction.operands.empty()) return false;
    const Type type = instruction.operands.back().type, result = instruction.result.type;
    const auto takes = [&](std::initializer_list<Type> wanted) { return have_types(instruction.operands, wanted); };
    if (op == Op::copy) return takes({type}) && (result == type || (types_.is_word(type) && types_.is_word(result)));
    if (result != result_type(op, instruction.operands) || type == Type::none || types_.is_aggregate(type))
      return false;
    const bool is_number = type == Type::integer || type == Type::real;
    switch (op) {
      case Op::select: return takes({Type::boolean, type, type});
      case Op::negate: return is_number && takes({type});
      case Op::to_real: return takes({Type::integer});
      case Op::to_integer:
      case Op::canonical:
      case Op::square_root: return takes({Type::real});
      case Op::equal:
      case Op::not_equal: return takes({type, type});
      case Op::less_unsigned: return types_.is_word(type) && takes({type, type});
      case Op::bit_and:
      case Op::bit_or:
      case Op::bit_xor: return (type == Type::integer || type == Type::boolean) && takes({type, type});
      default:
        return (type == Type::integer || (is_number && (op <= Op::divide || is_comparison(op)))) && takes({type, type});
    }
  }

  bool is_sound(const Place& place) const {
    const bool has_fit_owner = place.owner.type == Type::none ||
                               (types_[place.owner.type].kind == SBL_ENTITY && place.root.kind == Operand::Kind::field);
    Type whole = place.root.type;
    for (const Operand& index : place.path) {
      if (types_.is_record(whole) && !index.is_constant()) return false;
      whole = types_.part_type(whole, index.bits);
    }
    return has_fit_owner && module_.type_of(place) != Type::none &&
           std::ranges::all_of(place.path, [](const Operand& index) { return index.type == Type::integer; });
  }

  bool fits(const Instruction& instruction) const {
    const auto is = [&](Type result, std::initializer_list<Type> operands, std::size_t successors = 0) {
      return instruction.result.type == result && have_types(instruction.operands, operands) &&
             instruction.successors.size() == successors;
    };
    const auto is_call = [&](Type result, const std::vector<Type>& operands) {
      return instruction.result.type == result && have_types(instruction.operands, operands) &&
             instruction.successors.empty();
    };
    const Place& place = instruction.place;
    switch (instruction.op) {
      case Op::zero: return instruction.result.is_local() && instruction.operands.empty();
      case Op::load: return is_sound(place) && is(module_.type_of(place), {});
      case Op::store: return is_sound(place) && !place.root.is_constant() && is(Type::none, {module_.type_of(place)});
      case Op::call: {
        if (instruction.target >= module_.functions.size()) return false;
        const Function& callee = module_.functions[instruction.target];
        return is_call(callee.result, types_of(std::span(callee.locals).first(callee.parameter_count)));
      }
      case Op::call_extern: return fits_extern(instruction);
      case Op::send: {
        if (instruction.target >= module_.events.size()) return false;
        std::vector<Type> wanted = types_of(module_.events[instruction.target].parameters);
        wanted.insert(wanted.begin(), Type::entity);
        return is_call(Type::none, wanted);
      }
      case Op::goto_:
      case Op::interrupt: return instruction.operands.size() == 1 && instruction.operands[0].is_constant();
      case Op::find:
        return instruction.target < module_.fields.size() && instruction.operands.size() == 1 &&
               types_[instruction.operands[0].type].kind == SBL_ENTITY && instruction.result.type == Type::boolean;
      case Op::spawn:
        return instruction.target < module_.spawned_kinds.size() && instruction.result.type == Type::entity;
      case Op::keep: return std::ranges::all_of(instruction.operands, &Operand::is_local);
      case Op::defer: return is(Type::none, {}, 2) && instruction.successors[0] < instruction.successors[1];
      case Op::note: return instruction.target < module_.notes.size();
      case Op::print: return std::ranges::count(instruction.operands, Type::none, &Operand::type) == 0;
      case Op::check: return is(Type::none, {Type::boolean});
      case Op::check_range:
        return instruction.operands.empty() ? is_sound(place)
                                            : instruction.operands.size() == 1 && instruction.operands[0].is_local();
      case Op::wait: return is(Type::none, {Type::integer});
      case Op::run_deferred:
      case Op::jump: return is(Type::none, {}, 1);
      case Op::branch: return is(Type::none, {Type::boolean}, 2);
      case Op::switch_: return fits_switch(instruction);
      case Op::return_: return function_.result == Type::none ? is(Type::none, {}) : is(Type::none, {function_.result});
      case Op::race:
      case Op::together:
        return instruction.successors.size() > 1 &&
               std::ranges::adjacent_find(instruction.successors, std::greater_equal()) == instruction.successors.end();
      default: return is(Type::none, {});
    }
  }

  bool fits_extern(const Instruction& instruction) const {
    if (instruction.target >= module_.externs.size()) return false;
    const Extern& callee = module_.externs[instruction.target];
    const bool is_poll = module_.is_flat && callee.is_action;
    if (is_poll && (instruction.operands.empty() || types_[instruction.operands.front().type].size != sizeof(sbl_call)))
      return false;
    std::span arguments = std::span(instruction.operands).subspan(is_poll ? 1 : 0);
    if (is_poll && callee.gives_value) {
      if (arguments.empty() || types_[arguments.back().type].element != callee.result) return false;
      arguments = arguments.first(arguments.size() - 1);
    }
    return instruction.result.type == (is_poll ? Type::integer : callee.result) &&
           types_of(arguments) == types_of(callee.parameters);
  }

  bool fits_switch(const Instruction& instruction) const {
    if (instruction.operands.empty() || instruction.operands.size() != instruction.successors.size()) return false;
    const Type type = instruction.operands.front().type;
    std::set<std::uint32_t> seen;
    return types_.is_word(type) &&
           std::all_of(instruction.operands.begin() + 1, instruction.operands.end(), [&](const Operand& value) {
             return value.is_constant() && value.type == type && seen.insert(value.bits).second;
           });
  }

  const Module& module_;
  const Types& types_;
  const Function& function_;
};

}  // namespace

std::vector<std::string> verify(const Module& module) {
  std::vector<std::string> faults;
  for (const Function& function : module.functions) {
    const Verifier verifier(module, function);
    if (function.blocks.empty() || std::ranges::any_of(function.blocks, &Block::empty)) {
      faults.push_back(formatted("{}: a function needs blocks, and a block needs a terminator", function.name));
    }
    for (BlockId id = 0; id < function.blocks.size(); ++id) {
      for (const Instruction& instruction : function.blocks[id]) {
        const std::string_view fault = verifier.fault_in(instruction, &instruction == &function.blocks[id].back());
        if (!fault.empty())
          faults.push_back(formatted("{}, b{}, `{}`: {}", function.name, id, name_of(instruction.op), fault));
      }
    }
  }
  if (!faults.empty()) return faults;
  for (const auto& cycle : CallGraph(module).cycles) {
    faults.push_back(formatted("{}: it recurses", module.functions[cycle.back()->target].name));
  }
  return faults;
}

void require_valid(const Module& module) {
  const std::vector<std::string> faults = verify(module);
  if (!faults.empty()) throw std::logic_error("a bug in gfc made invalid IR: " + faults.front());
}

}  // namespace gfc::ir
