#include "backends/interpreter/image.h"

#include <algorithm>
#include <utility>

#include "ir/abi/c_names.h"
#include "ir/call_graph.h"
#include "ir/optimise/optimise.h"
#include "ir/reach.h"

namespace gfc::ir {
namespace {

/// A chain goes only forward, and stays among this many steps.
constexpr std::size_t longest_chain = 256;

std::size_t in_whole_words(std::size_t size) { return (size + 3) / 4 * 4; }

class Decoder {
 public:
  explicit Decoder(Image& image) : image_(image), types_(image.flat.types) {}

  void decode(const Function& function, bool is_entry_point, Image::Routine& routine) {
    function_ = &function;
    routine_ = &routine;
    routine.locals.resize(function.locals.size());
    is_placed_.assign(function.locals.size(), false);
    for (LocalId id = 0; id < function.parameter_count; ++id) slot_of({Operand::Kind::local, Type::none, id});
    std::vector<std::size_t> starts;
    std::vector<std::pair<std::size_t, const Instruction*>> exits;
    for (const Block& block : function.blocks) {
      starts.push_back(routine.steps.size());
      const Instruction& last = block.back();
      const Instruction* before = block.size() > 1 ? &last - 1 : nullptr;
      const bool is_fused =
          last.op == Op::branch && before != nullptr && is_comparison(before->op) && before->result == last.operands[0];
      for (const Instruction* each = block.data(); each != (is_fused ? before : &last); ++each) add(step_for(*each));
      if (last.op == Op::jump && last.successors[0] == starts.size()) continue;
      Step step = step_for(is_fused ? *before : last);
      if (is_fused) step.run = computation_->and_branch;
      if (last.op == Op::return_ && is_entry_point) step.run = steps::finish;
      add(step);
      exits.emplace_back(routine.steps.size() - 1, &last);
    }
    for (std::size_t i = longest_chain - 1; i < routine.steps.size(); i += longest_chain)
      routine.steps[i].successors[0] = &routine.steps[i + 1];
    for (const auto& [from, exit] : exits) link(from, *exit, starts);
  }

 private:
  void add(const Step& step) {
    std::vector<Step>& all = routine_->steps;
    if ((all.size() + 1) % longest_chain == 0) all.push_back({steps::cut});
    if (computation_ != nullptr && step.run == computation_->once && !all.empty() && all.back().run == step.run)
      all.back().run = computation_->twice;
    all.push_back(step);
  }

  Step::Run computing(Op op, Type type) {
    computation_ = &steps::computation(op, type);
    return computation_->once;
  }

  void link(std::size_t from, const Instruction& exit, const std::vector<std::size_t>& starts) {
    std::vector<const Step*> successors;
    for (const BlockId block : exit.successors) {
      const std::size_t to = starts[block];
      const Step* target = &routine_->steps[to];
      const bool is_near = to > from && to / longest_chain == from / longest_chain;
      successors.push_back(is_near ? target
                                   : &image_.cuts.emplace_back(Step{.run = steps::cut, .successors = {target}}));
    }
    Step& step = routine_->steps[from];
    if (exit.op != Op::switch_) return void(std::ranges::copy(successors, step.successors.begin()));
    step.detail = &image_.details.emplace_back(Step::Detail{&exit, {}, std::move(successors)});
    std::uint32_t& counted = step.second.offset = 1;
    while (counted < exit.operands.size() && exit.operands[counted].bits == counted) ++counted;
    if (counted < exit.operands.size()) counted = 0;
  }

  Slot place(LocalId id) {
    const Local& local = function_->locals[id];
    if (local.storage == Local::Storage::frame) return {Slot::frame, local.offset};
    if (local.storage == Local::Storage::monster) return {Slot::self, local.offset};
    const bool is_indirect = Image::is_indirect(*function_, id);
    if (local.storage == Local::Storage::reference && !is_indirect) return {static_cast<Slot::Base>(id)};
    const std::size_t size = is_indirect ? sizeof(void*) : in_whole_words(types_[local.type].size);
    return {Slot::stack, static_cast<std::uint32_t>(std::exchange(routine_->size, routine_->size + size))};
  }

  Slot slot_of(const Operand& operand) {
    if (operand.is_local() && !is_placed_[operand.bits]) {
      is_placed_[operand.bits] = true;
      routine_->locals[operand.bits] = place(operand.bits);
    }
    if (operand.is_local()) return routine_->locals[operand.bits];
    if (operand.kind == Operand::Kind::field) return {Slot::self, image_.flat.fields[operand.bits].offset};
    if (!operand.is_constant()) return {};
    std::vector<std::byte>& bytes = image_.constant_bytes;
    const auto [known, is_new] = constants_.try_emplace({operand.type, operand.bits}, bytes.size());
    if (is_new) {
      bytes.resize(bytes.size() + in_whole_words(types_[operand.type].size));
      store_constant(image_.flat, operand, &bytes[known->second]);
    }
    return {Slot::constants, static_cast<std::uint32_t>(known->second)};
  }

  Step step_for(const Instruction& instruction) {
    const Op op = instruction.op;
    const auto& operands = instruction.operands;
    Step step{steps::ask_machine, slot_of(instruction.result)};
    if (!operands.empty()) {
      step.first = slot_of(operands.front());
      step.second = slot_of(operands[operands.size() > 1 ? 1 : 0]);
      step.third = slot_of(operands.back());
    }
    if (is_pure(op) && !types_.is_aggregate(instruction.result.type)) step.run = computing(op, operands.back().type);
    if (op == Op::load || op == Op::store) try_without_machine(instruction, step);
    if (op == Op::jump || op == Op::branch || op == Op::switch_)
      step.run = op == Op::jump ? steps::jump : op == Op::branch ? steps::branch : steps::switch_on;
    if (step.run == steps::ask_machine) step.detail = &image_.details.emplace_back(detail_of(instruction));
    return step;
  }

  /// For a scalar with at most one index that is not constant.
  void try_without_machine(const Instruction& move, Step& step) {
    const Place& place = move.place;
    if (place.owner.type != Type::none || (place.root.is_local() && Image::is_indirect(*function_, place.root.bits)))
      return;
    Slot element = slot_of(place.root);
    Type type = place.root.type;
    int variable_indices = 0;
    for (const Operand& index : place.path) {
      const Type whole = std::exchange(type, types_.part_type(type, index.bits));
      if (index.is_constant()) {
        element.offset += types_.part_offset(whole, index.bits);
      } else {
        ++variable_indices;
        step.second = slot_of(index);
        step.third.offset = types_[type].size;
      }
    }
    if (types_.is_aggregate(type) || variable_indices > 1) return;
    (move.op == Op::load ? step.first : step.result) = element;
    step.run = variable_indices == 0 ? computing(Op::copy, type)
               : move.op == Op::load ? steps::load_element(type)
                                     : steps::store_element(type);
  }

  Step::Detail detail_of(const Instruction& instruction) {
    const Place& place = instruction.place;
    Step::Detail detail{&instruction};
    for (const Operand& operand : instruction.operands) detail.operands.push_back(slot_of(operand));
    if (instruction.op == Op::load || instruction.op == Op::store)
      detail.operands.insert(detail.operands.end(), {slot_of(place.root), slot_of(place.owner)});
    for (const Operand& index : place.path) detail.operands.push_back(slot_of(index));
    if (instruction.op == Op::call_extern) detail.callee = &image_.externs.at(instruction.target);
    return detail;
  }

  Image& image_;
  const Types& types_;
  const Function* function_ = nullptr;
  Image::Routine* routine_ = nullptr;
  /// That of the latest step which has one.
  const steps::Computation* computation_ = nullptr;
  /// By local. The optimiser leaves many unused.
  std::vector<bool> is_placed_;
  std::map<std::pair<Type, std::uint32_t>, std::size_t> constants_;
};

}  // namespace

Image::Image(const Module& module, const Externs& definitions)
    : flat(optimised(module)), descriptors(flat), routines(flat.functions.size()) {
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
    bind(spawn_extern, spawn);
    bind(find_extern, find);
  }

  const CallGraph graph(flat);
  const std::vector<bool> is_used = used_functions(flat);
  std::vector<bool> is_called(is_used.size());
  for (const auto& calls : graph.calls) {
    for (const Instruction* call : calls) is_called[call->target] = true;
  }
  Decoder decoder(*this);
  for (const FunctionId id : graph.callees_first) {
    if (!is_used[id]) continue;
    Routine& routine = routines[id];
    decoder.decode(flat.functions[id], !is_called[id], routine);
    for (const Instruction* call : graph.calls[id])
      routine.deepest = std::max(routine.deepest, routines[call->target].deepest);
    routine.deepest += routine.size;
  }
}

}  // namespace gfc::ir
