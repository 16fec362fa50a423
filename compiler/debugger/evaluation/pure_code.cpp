#include "debugger/evaluation/pure_code.h"

#include <cstring>
#include <set>

#include "ir/evaluate.h"
#include "support/format.h"
#include "support/limits.h"

namespace gfc::debugger {

static_assert(std::endian::native == std::endian::little, "a bool is taken to be the first byte of its word");

/// One evaluation. Its calls are on a stack of its own, since they can be as deep as `limits::call_depth`.
class PureCode::Run {
 public:
  Run(const PureCode& code, LiveReader& live) : code_(code), types_(code.module_.types), live_(live) {}

  std::vector<std::byte> to_the_end() {
    enter(0);
    for (const auto& [parameter, symbol] : code_.inputs_) {
      const ir::Operand local{ir::Operand::Kind::local, *symbol->type, parameter};
      const std::byte* value = live_.local(*symbol);
      assign(local, value != nullptr ? value : bytes_of(*symbol->constant));
      if (value != nullptr) live_.import_texts(local.type, address_of(local));
    }
    while (!calls_.empty()) {
      charge(1);
      execute(*calls_.back().next++);
    }
    return std::move(returned_);
  }

 private:
  struct Call {
    ir::FunctionId function;
    std::vector<std::byte> locals;
    const ir::Instruction* next = nullptr;
    /// The first block of each pending `defer`, and where to go on after each that is running.
    std::vector<ir::BlockId> pending;
    std::vector<const ir::Instruction*> after_deferred;
    /// Set by the `return` that the pending `defer`s are holding up.
    std::optional<std::vector<std::byte>> result;
  };

  [[noreturn]] void trap(ir::TrapReason reason) const {
    const std::string_view problem = reason == ir::TrapReason::runaway ? "too many steps of work" : describe(reason);
    const auto is_written = [](const Call& call) { return std::prev(call.next)->span.file != nullptr; };
    const auto inner = std::find_if(calls_.rbegin(), std::prev(calls_.rend()), is_written);
    if (inner == std::prev(calls_.rend())) throw EvaluationError(std::string(problem));
    const Span place = std::prev(inner->next)->span;
    throw EvaluationError(
        formatted("{}, at {}:{}", problem, place.file->path().filename().string(), place.start().line));
  }

  void charge(std::size_t steps) {
    work_ += steps;
    if (work_ > SBL_WORK_LIMIT) trap(ir::TrapReason::runaway);
  }

  const ir::Instruction* start_of(ir::BlockId block) const {
    return code_.module_.functions[calls_.back().function].blocks[block].data();
  }
  void go_to(ir::BlockId block) { calls_.back().next = start_of(block); }

  void enter(ir::FunctionId function) {
    calls_.push_back({function, std::vector<std::byte>(code_.frames_[function].size)});
    go_to(0);
  }

  std::byte* address_in(Call& call, ir::Operand local) const {
    return call.locals.data() + code_.frames_[call.function].offsets[local.bits];
  }
  std::byte* address_of(ir::Operand local) { return address_in(calls_.back(), local); }

  /// For a scalar constant, the result points into the operand.
  const std::byte* bytes_of(const ir::Operand& operand) {
    if (operand.is_local()) return address_of(operand);
    if (types_.is_aggregate(operand.type)) return code_.aggregates_.at(operand.bits).data();
    return reinterpret_cast<const std::byte*>(&operand.bits);
  }

  std::uint32_t bits_of(const ir::Operand& scalar) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, bytes_of(scalar), types_[scalar.type].size);
    return bits;
  }

  void copy(std::byte* to, const void* from, ir::Type type) {
    charge(types_[type].size / bytes_a_step);
    std::memmove(to, from, types_[type].size);
  }
  void assign(ir::Operand local, const void* value) { copy(address_of(local), value, local.type); }

  std::size_t offset_of(const ir::Place& place) {
    std::size_t offset = 0;
    ir::Type type = place.root.type;
    for (const ir::Operand& step : place.path) {
      // The game may have stored an enum or a list's length that is out of range.
      const std::uint32_t index = bits_of(step);
      if (index >= types_.part_count(type)) trap(ir::TrapReason::bad_index);
      offset += types_.part_offset(type, index);
      type = types_.part_type(type, index);
    }
    return offset;
  }

  void load(const ir::Instruction& instruction) {
    const auto& [root, path, owner] = instruction.place;
    if (root.kind != ir::Operand::Kind::field)
      return assign(instruction.result, bytes_of(root) + offset_of(instruction.place));
    const std::optional entity = owner.type == ir::Type::none ? std::nullopt : std::optional(bits_of(owner));
    assign(instruction.result, live_.field(entity, root.bits) + offset_of(instruction.place));
    live_.import_texts(instruction.result.type, address_of(instruction.result));
  }

  void compute(const ir::Instruction& instruction) {
    const std::vector<ir::Operand>& operands = instruction.operands;
    if (instruction.op == ir::Op::copy) return assign(instruction.result, bytes_of(operands[0]));
    if (instruction.op == ir::Op::select)
      return assign(instruction.result, bytes_of(operands[bits_of(operands[0]) != 0 ? 1 : 2]));
    constants_.clear();
    for (const ir::Operand& each : operands) constants_.push_back(ir::Operand::constant(each.type, bits_of(each)));
    const std::optional<std::uint32_t> bits = ir::evaluate(instruction.op, constants_);
    if (!bits) trap(ir::TrapReason::zero_divisor);
    assign(instruction.result, &*bits);
  }

  void call(const ir::Instruction& instruction) {
    const FrameLayout& layout = code_.frames_[instruction.target];
    charge(layout.size / bytes_a_step);
    std::vector<std::byte> locals(layout.size);
    for (std::size_t i = 0; i < instruction.operands.size(); ++i)
      copy(&locals[layout.offsets[i]], bytes_of(instruction.operands[i]), instruction.operands[i].type);
    calls_.push_back({instruction.target, std::move(locals)});
    go_to(0);
  }

  void run_deferred(const ir::Instruction* afterwards) {
    Call& call = calls_.back();
    call.after_deferred.push_back(afterwards);
    go_to(call.pending.back());
    call.pending.pop_back();
  }

  void leave(const ir::Instruction& instruction) {
    Call& call = calls_.back();
    if (!call.result) {
      call.result.emplace();
      for (const ir::Operand& value : instruction.operands)
        call.result->assign(bytes_of(value), bytes_of(value) + types_[value.type].size);
    }
    if (!call.pending.empty()) return run_deferred(&instruction);
    returned_ = std::move(*call.result);
    calls_.pop_back();
    if (!calls_.empty() && !returned_.empty()) assign(std::prev(calls_.back().next)->result, returned_.data());
  }

  std::size_t case_taken(const ir::Instruction& choice) {
    for (std::size_t i = 1; i < choice.operands.size(); ++i) {
      if (choice.operands[i].bits == bits_of(choice.operands[0])) return i;
    }
    return 0;
  }

  void execute(const ir::Instruction& instruction) {
    using enum ir::Op;
    const std::vector<ir::Operand>& operands = instruction.operands;
    const std::vector<ir::BlockId>& successors = instruction.successors;
    if (ir::is_pure(instruction.op)) return compute(instruction);
    switch (instruction.op) {
      case zero:
        charge(types_[instruction.result.type].size / bytes_a_step);
        std::memset(address_of(instruction.result), 0, types_[instruction.result.type].size);
        return;
      case ir::Op::load: return this->load(instruction);
      case store:
        return this->copy(address_of(instruction.place.root) + offset_of(instruction.place), bytes_of(operands[0]),
                          operands[0].type);
      case find: {
        const bool is_found = live_.finds(bits_of(operands[0]), operands[0].type, instruction.target);
        return assign(instruction.result, &is_found);
      }
      case check:
        if (bits_of(operands[0]) == 0) trap(static_cast<ir::TrapReason>(instruction.target));
        return;
      case ir::Op::call: return this->call(instruction);
      case return_: return leave(instruction);
      case jump: return go_to(successors[0]);
      case branch: return go_to(successors[bits_of(operands[0]) != 0 ? 0 : 1]);
      case switch_: return go_to(successors[case_taken(instruction)]);
      case defer: calls_.back().pending.push_back(successors[0]); return go_to(successors[1]);
      case ir::Op::run_deferred: return this->run_deferred(start_of(successors[0]));
      case end_deferred:
        calls_.back().next = calls_.back().after_deferred.back();
        return calls_.back().after_deferred.pop_back();
      // The rest either have effects, and were refused, or only inform later passes.
      default: return;
    }
  }

  static constexpr std::size_t bytes_a_step = 64;

  const PureCode& code_;
  const ir::Types& types_;
  LiveReader& live_;
  std::vector<Call> calls_;
  std::vector<std::byte> returned_;
  std::vector<ir::Operand> constants_;
  std::size_t work_ = 0;
};

PureCode::PureCode(ir::Module module, const std::vector<const sbl::Symbol*>& inputs) : module_(std::move(module)) {
  constexpr std::size_t most_frame_bytes = 64 * limits::monster_bytes;
  std::set<ir::LocalId> read;
  for (const ir::Function& function : module_.functions) {
    FrameLayout& frame = frames_.emplace_back();
    for (const ir::Local& local : function.locals) {
      frame.offsets.push_back(frame.size);
      frame.size += module_.types[local.type].size;
    }
    if (frame.size > most_frame_bytes) throw EvaluationError("this needs too much memory to evaluate");
    ir::for_each_instruction(function, [&](const ir::Instruction& instruction) {
      ir::for_each_operand(instruction, [&](ir::Operand operand) {
        if (operand.is_constant()) keep_if_aggregate(operand);
        if (frames_.size() == 1 && operand.is_local() && operand.bits < inputs.size()) read.insert(operand.bits);
      });
    });
  }
  for (const ir::LocalId parameter : read) {
    const sbl::Symbol* symbol = inputs_.emplace_back(Input{parameter, inputs[parameter]}).symbol;
    if (symbol->constant) keep_if_aggregate(*symbol->constant);
  }
}

void PureCode::keep_if_aggregate(ir::Operand constant) {
  const ir::Types& types = module_.types;
  if (!types.is_aggregate(constant.type) || aggregates_.contains(constant.bits)) return;
  std::vector<std::byte>& bytes = aggregates_[constant.bits];
  bytes.resize(types[constant.type].size);
  module_.for_each_scalar(constant, [&](std::uint32_t offset, ir::Operand scalar) {
    std::memcpy(&bytes[offset], &scalar.bits, types[scalar.type].size);
  });
}

std::vector<std::byte> PureCode::run(LiveReader& live) const { return Run(*this, live).to_the_end(); }

}  // namespace gfc::debugger
