#include "ir/image.h"

#include <algorithm>
#include <utility>

#include "ir/c_names.h"
#include "ir/call_graph.h"
#include "ir/evaluate.h"
#include "ir/reach.h"

namespace gfc::ir {
namespace {

using Call = Image::Call;
using Slot = Image::Slot;
using Step = Image::Step;
using Run = decltype(Step::run);

constexpr std::size_t pure_op_count = static_cast<std::size_t>(Op::copy) + 1;

std::size_t in_whole_words(std::size_t size) { return (size + 3) / 4 * 4; }

/// `type` is that of the last operand: bool, float, or int for any word.
template <Op op, Type type>
const Step* compute(const Step& step, const Call& call) {
  const auto& [first, second] = step.first_operands;
  const std::uint32_t bits =
      op == Op::select
          ? load_scalar(call[load_scalar(call[first], Type::boolean) != 0 ? second : step.operands.back()], type)
      : op == Op::copy ? load_scalar(call[first], type)
                       : evaluate(op, type, load_scalar(call[first], type), load_scalar(call[second], type));
  store_scalar(call[step.result], is_comparison(op) ? Type::boolean : type, bits);
  return &step + 1;
}

template <Type type, std::size_t... ops>
constexpr std::array<Run, pure_op_count> computations(std::index_sequence<ops...> /*all*/) {
  return {&compute<static_cast<Op>(ops), type>...};
}

Run computation(Op op, Type type) {
  constexpr auto all = std::make_index_sequence<pure_op_count>();
  static constexpr auto on_bools = computations<Type::boolean>(all), on_reals = computations<Type::real>(all),
                        on_words = computations<Type::integer>(all);
  return (type == Type::boolean ? on_bools : type == Type::real ? on_reals : on_words).at(static_cast<std::size_t>(op));
}

const Step* jump(const Step& step, const Call& /*call*/) { return step.successors[0]; }

const Step* branch(const Step& step, const Call& call) {
  if (*call[step.first_operands[0]] != std::byte{}) return step.successors[0];
  return step.successors[1];
}

const Step* switch_on(const Step& step, const Call& call) {
  const std::vector<Operand>& cases = step.instruction->operands;
  const std::uint32_t value = load_scalar(call[step.first_operands[0]], Type::integer);
  // Most switches are on a resume word or a state, whose cases count from 1.
  if (value != 0 && value < cases.size() && cases[value].bits == value) return step.successors[value];
  const auto found = std::ranges::find(cases.begin() + 1, cases.end(), value, &Operand::bits);
  return step.successors[found == cases.end() ? 0 : found - cases.begin()];
}

class Decoder {
 public:
  explicit Decoder(Image& image) : image_(image), types_(image.flat.types) {}

  void decode(const Function& function, Image::Routine& routine) {
    routine_ = &routine;
    for (LocalId id = 0; id < function.locals.size(); ++id) routine.locals.push_back(place(function, id));
    std::vector<std::size_t> starts;
    for (const Block& block : function.blocks) {
      starts.push_back(routine.steps.size());
      for (const Instruction& instruction : block) {
        if (instruction.op != Op::jump || instruction.successors[0] != starts.size())
          routine.steps.push_back(step_for(instruction));
      }
    }
    for (Step& step : routine.steps) {
      for (const BlockId block : step.instruction->successors) step.successors.push_back(&routine.steps[starts[block]]);
    }
  }

 private:
  Slot place(const Function& function, LocalId id) {
    const Local& local = function.locals[id];
    if (local.storage == Local::Storage::frame) return {Image::frame, local.frame_offset};
    const bool is_indirect = Image::is_indirect(function, id);
    if (local.storage == Local::Storage::reference && !is_indirect) return {static_cast<Image::Base>(id)};
    return {Image::stack,
            std::exchange(routine_->size,
                          routine_->size + (is_indirect ? sizeof(void*) : in_whole_words(types_[local.type].size)))};
  }

  void write_constant(const Operand& constant, std::byte* address) const {
    if (!types_.is_aggregate(constant.type)) return store_scalar(address, constant.type, constant.bits);
    for (const Operand& element : image_.flat.aggregates[constant.bits]) {
      write_constant(element, address);
      address += types_[element.type].size;
    }
  }

  Slot slot_of(const Operand& operand) {
    if (operand.is_local()) return routine_->locals[operand.bits];
    if (operand.kind == Operand::Kind::field) return {Image::self, image_.flat.fields[operand.bits].offset};
    if (!operand.is_constant()) return {};
    std::vector<std::byte>& bytes = image_.constant_bytes;
    const auto [known, is_new] = constants_.try_emplace({operand.type, operand.bits}, bytes.size());
    if (is_new) {
      bytes.resize(bytes.size() + in_whole_words(types_[operand.type].size));
      write_constant(operand, &bytes[known->second]);
    }
    return {Image::constants, known->second};
  }

  /// After an instruction's own operands come its place's root, owner and indices.
  Step step_for(const Instruction& instruction) {
    const Op op = instruction.op;
    const Place& place = instruction.place;
    Step step{.instruction = &instruction, .result = slot_of(instruction.result)};
    for (const Operand& operand : instruction.operands) step.operands.push_back(slot_of(operand));
    if (op == Op::load || op == Op::store)
      step.operands.insert(step.operands.end(), {slot_of(place.root), slot_of(place.owner)});
    for (const Operand& index : place.path) step.operands.push_back(slot_of(index));
    if (!step.operands.empty())
      step.first_operands = {step.operands[0], step.operands[step.operands.size() > 1 ? 1 : 0]};

    const Type type = op == Op::load || op == Op::zero || instruction.operands.empty()
                          ? instruction.result.type
                          : instruction.operands.back().type;
    step.run = op == Op::jump ? jump : op == Op::branch ? branch : op == Op::switch_ ? switch_on : nullptr;
    if (op > Op::store || types_.is_aggregate(type) || !place.path.empty() || place.owner.type != Type::none)
      return step;
    if (op == Op::zero) step.first_operands[0] = slot_of(Operand::constant(type, 0));
    if (op == Op::store) step.result = slot_of(place.root);
    step.run = computation(is_pure(op) ? op : Op::copy, type);
    return step;
  }

  Image& image_;
  const Types& types_;
  Image::Routine* routine_ = nullptr;
  std::map<std::pair<Type, std::uint32_t>, std::size_t> constants_;
};

}  // namespace

Image::Image(const Module& module, const Externs& definitions)
    : flat(module), descriptors(module), routines(module.functions.size()) {
  const CallGraph graph(flat);
  const std::vector<bool> is_used = used_functions(flat);
  Decoder decoder(*this);
  for (const FunctionId id : graph.callees_first) {
    if (!is_used[id]) continue;
    Routine& routine = routines[id];
    decoder.decode(flat.functions[id], routine);
    for (const Instruction* call : graph.calls[id])
      routine.deepest = std::max(routine.deepest, routines[call->target].deepest);
    routine.deepest += routine.size;
  }

  for (const HostFunction& function : host_functions(flat)) {
    void* address = definitions.at(extern_name(flat, function.name));
    const auto bind = [&]<typename Pointer>(std::string_view name, Pointer& pointer) {
      if (function.name == name) pointer = reinterpret_cast<Pointer>(address);
    };
    if (function.declared != nullptr) {
      externs.try_emplace(static_cast<ExternId>(function.declared - flat.externs.data()), flat.types,
                          *function.declared, address);
    }
    bind(print_extern, print);
    bind(note_extern, note);
    bind(send_extern, send);
    bind(locate_extern, locate);
  }
}

}  // namespace gfc::ir
