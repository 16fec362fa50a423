#include "backends/llvm/function.h"

#include <algorithm>

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>

#include "backends/llvm/call_log.h"
#include "backends/llvm/dwarf.h"
#include "backends/llvm/operations.h"
#include "ir/abi/c_names.h"
#include "ir/abi/keys.h"
#include "ir/lower/branch_weights.h"
#include "ir/lower/passes.h"

namespace gfc::codegen {
namespace {

using ir::Op;
using ir::Operand;
using ir::Type;

/// A scalar that is written once and read only in that block is an LLVM value from the start. Every other local gets an
/// address, and LLVM's first passes turn those that it can into registers.
class FunctionLowering {
 public:
  FunctionLowering(const ir::Module& flat, ir::FunctionId id, const std::vector<llvm::Function*>& functions, Data& data)
      : flat_(flat),
        id_(id),
        source_(flat.functions[id]),
        functions_(functions),
        function_(*functions[id]),
        data_(data),
        is_value_(ir::block_temporaries(flat, source_)),
        out_(function_.getContext()),
        log_(flat, data, out_, function_.getArg(self_parameter)) {}

  void lower(Dwarf* dwarf) {
    llvm::DILocation* heading = dwarf != nullptr ? dwarf->describe(id_, function_) : nullptr;
    out_.SetInsertPoint(new_block());
    out_.SetCurrentDebugLocation(heading);
    for (ir::LocalId id = 0; id < source_.locals.size(); ++id)
      locals_.push_back(is_value_[id] ? nullptr : allocate(id));
    allocate_host_arguments();
    for (std::size_t i = 0; i < source_.blocks.size(); ++i) blocks_.push_back(new_block());
    out_.CreateBr(blocks_.front());
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
      out_.SetInsertPoint(blocks_[i]);
      out_.SetCurrentDebugLocation(heading);
      for (const ir::Instruction& instruction : source_.blocks[i]) {
        if (llvm::DILocation* line = heading != nullptr ? dwarf->locate(id_, instruction) : nullptr)
          out_.SetCurrentDebugLocation(line);
        lower(instruction);
      }
    }
    if (heading != nullptr) Dwarf::forget_lines_of_loads(function_);
  }

 private:
  llvm::BasicBlock* new_block() { return llvm::BasicBlock::Create(out_.getContext(), "", &function_); }

  llvm::Value* at_offset(ImplicitParameter base, std::uint32_t offset) {
    return out_.CreateConstInBoundsGEP1_32(out_.getInt8Ty(), function_.getArg(base), offset);
  }

  llvm::Value* allocate(ir::LocalId id) {
    const ir::Local& local = source_.locals[id];
    llvm::Argument* argument = id < source_.parameter_count ? function_.getArg(implicit_parameter_count + id) : nullptr;
    if (local.storage == ir::Local::Storage::reference) return argument;
    if (local.storage == ir::Local::Storage::frame) return at_offset(frame_parameter, local.offset);
    if (local.storage == ir::Local::Storage::monster) return at_offset(self_parameter, local.offset);
    llvm::Value* slot = out_.CreateAlloca(data_.memory_type(local.type), nullptr, local.name);
    if (argument != nullptr) store(slot, local.type, argument);
    return slot;
  }

  /// One array of sbl_value serves every print in the function, with a word beside each for a scalar's data. One block
  /// serves every send.
  void allocate_host_arguments() {
    std::uint32_t most_values = 0, most_words = 0;
    ir::for_each_instruction(source_, [&](const ir::Instruction& instruction) {
      if (instruction.op == Op::print || instruction.op == Op::note || instruction.op == Op::spawn)
        most_values = std::max(most_values, static_cast<std::uint32_t>(instruction.operands.size()) + 1);
      if (instruction.op == Op::send) most_words = std::max(most_words, flat_.events[instruction.target].size / 4 + 1);
    });
    if (most_words != 0) event_arguments_ = out_.CreateAlloca(out_.getInt32Ty(), out_.getInt32(most_words));
    if (most_values == 0) return;
    print_values_ = out_.CreateAlloca(out_.getPtrTy(), out_.getInt32(2 * most_values));
    print_scalars_ = out_.CreateAlloca(out_.getInt32Ty(), out_.getInt32(most_values));
  }

  llvm::Value* address_of(const Operand& operand) {
    if (operand.is_local()) return locals_[operand.bits];
    return operand.is_constant() ? data_.address_of(operand)
                                 : at_offset(self_parameter, flat_.fields[operand.bits].offset);
  }

  llvm::Value* find(const Operand& entity, std::uint32_t kind, ir::FieldId field) {
    return call_host(ir::find_extern, {value_of(entity), out_.getInt32(kind), out_.getInt32(flat_.fields[field].key)},
                     out_.getPtrTy());
  }

  llvm::Value* address_of(const ir::Place& place) {
    llvm::Value* address = place.owner.type == Type::none ? address_of(place.root)
                                                          : out_.CreateConstInBoundsGEP1_32(
                                                                out_.getInt8Ty(), find(place.owner, 0, place.root.bits),
                                                                ir::offset_from_key(flat_.fields[place.root.bits]));
    Type type = place.root.type;
    for (const Operand& index : place.path) {
      const Type whole = std::exchange(type, flat_.types.part_type(type, index.bits));
      address =
          flat_.types.is_record(whole)
              ? out_.CreateConstInBoundsGEP1_32(out_.getInt8Ty(), address, flat_.types.part_offset(whole, index.bits))
              : out_.CreateInBoundsGEP(data_.memory_type(type), address, value_of(index));
    }
    return address;
  }

  llvm::Value* load(llvm::Value* address, Type type) {
    llvm::Value* value = out_.CreateLoad(data_.memory_type(type), address);
    return type == Type::boolean ? out_.CreateIsNotNull(value) : value;
  }

  void store(llvm::Value* address, Type type, llvm::Value* value) {
    out_.CreateStore(out_.CreateZExtOrBitCast(value, data_.memory_type(type)), address);
  }

  llvm::Value* value_of(const Operand& scalar) {
    if (scalar.is_constant()) return data_.scalar(scalar);
    return is_value_[scalar.bits] ? locals_[scalar.bits] : load(address_of(scalar), scalar.type);
  }

  void assign(const Operand& result, llvm::Value* value) {
    if (!is_value_[result.bits]) return store(address_of(result), result.type, value);
    locals_[result.bits] = value;
  }

  void copy_aggregate(llvm::Value* to, llvm::Value* from, Type type) {
    const llvm::Align alignment(flat_.types[type].alignment);
    out_.CreateMemCpy(to, alignment, from, alignment, flat_.types[type].size);
  }

  void copy(llvm::Value* to, const Operand& from) {
    if (flat_.types.is_aggregate(from.type)) return copy_aggregate(to, address_of(from), from.type);
    store(to, from.type, value_of(from));
  }

  void lower_load(const Operand& result, const ir::Place& place) {
    if (flat_.types.is_aggregate(result.type))
      return copy_aggregate(address_of(result), address_of(place), result.type);
    assign(result,
           place.root.is_local() && place.path.empty() ? value_of(place.root) : load(address_of(place), result.type));
  }

  void lower(const ir::Instruction& instruction) {
    const Operand& result = instruction.result;
    const std::vector<Operand>& operands = instruction.operands;
    switch (instruction.op) {
      case Op::copy:
        return flat_.types.is_aggregate(result.type) ? copy(address_of(result), operands[0])
                                                     : assign(result, value_of(operands[0]));
      case Op::load: return lower_load(result, instruction.place);
      case Op::store: return copy(address_of(instruction.place), operands[0]);
      case Op::zero: return lower_zero(result);
      case Op::call: return lower_call(instruction);
      case Op::call_extern: return lower_extern_call(instruction);
      case Op::send: return lower_send(instruction);
      case Op::find:
        return assign(result, out_.CreateIsNotNull(
                                  find(operands[0], ir::kind_key(flat_.types, operands[0].type), instruction.target)));
      case Op::spawn: return lower_spawn(instruction);
      case Op::note:
      case Op::print: return lower_report(instruction);
      default: return is_pure(instruction.op) ? assign(result, compute(instruction)) : lower_terminator(instruction);
    }
  }

  void lower_zero(const Operand& local) {
    if (!flat_.types.is_aggregate(local.type)) return assign(local, value_of(Operand::constant(local.type, 0)));
    zero_aggregate(address_of(local), local.type);
  }

  void zero_aggregate(llvm::Value* address, Type type) {
    out_.CreateMemSet(address, out_.getInt8(0), flat_.types[type].size, llvm::Align(flat_.types[type].alignment));
  }

  void lower_terminator(const ir::Instruction& instruction) {
    const auto successor = [&](std::size_t index) { return blocks_[instruction.successors[index]]; };
    if (instruction.op == Op::jump) {
      out_.CreateBr(successor(0));
      return;
    }
    llvm::Value* value = value_of(instruction.operands[0]);
    if (instruction.op == Op::return_) {
      out_.CreateRet(value);
    } else if (instruction.op == Op::branch) {
      const std::uint32_t weight = instruction.target;
      llvm::MDBuilder notes(out_.getContext());
      out_.CreateCondBr(value, successor(0), successor(1),
                        weight != 0 ? notes.createBranchWeights(weight, ir::branch_weight::certain - weight) : nullptr);
    } else {
      llvm::SwitchInst* choice = out_.CreateSwitch(value, successor(0));
      for (std::size_t i = 1; i < instruction.operands.size(); ++i)
        choice->addCase(out_.getInt32(instruction.operands[i].bits), successor(i));
    }
  }

  llvm::Value* compute(const ir::Instruction& instruction) {
    std::vector<llvm::Value*> values;
    values.reserve(instruction.operands.size());
    for (const Operand& operand : instruction.operands) values.push_back(value_of(operand));
    if (instruction.op == Op::select) return out_.CreateSelect(values[0], values[1], values[2]);
    return lower_operation(out_, instruction.op, values.front(), values.back());
  }

  void lower_call(const ir::Instruction& call) {
    std::vector<llvm::Value*> arguments{function_.getArg(self_parameter), function_.getArg(host_parameter),
                                        at_offset(frame_parameter, call.frame_offset)};
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
      const bool by_reference = ir::is_by_reference(flat_, call, i);
      arguments.push_back(by_reference ? address_of(call.operands[i]) : value_of(call.operands[i]));
    }
    llvm::CallInst* outcome = out_.CreateCall(functions_[call.target], arguments);
    outcome->setIsNoInline();
    assign(call.result, outcome);
  }

  /// Calls a C function with the host and the monster before `arguments`.
  llvm::Value* call_host(std::string_view name, std::vector<llvm::Value*> arguments, llvm::Type* result) {
    arguments.insert(arguments.begin(), {function_.getArg(host_parameter), function_.getArg(self_parameter)});
    std::vector<llvm::Type*> types;
    llvm::AttributeList attributes = llvm::AttributeList().addFnAttribute(out_.getContext(), llvm::Attribute::NoUnwind);
    for (const llvm::Value* argument : arguments) {
      if (argument->getType()->isIntegerTy(1)) {
        attributes =
            attributes.addParamAttribute(out_.getContext(), static_cast<unsigned>(types.size()), llvm::Attribute::ZExt);
      }
      types.push_back(argument->getType());
    }
    auto* type = llvm::FunctionType::get(result, types, false);
    llvm::CallInst* call = out_.CreateCall(
        function_.getParent()->getOrInsertFunction(ir::extern_name(flat_, name), type, attributes), arguments);
    call->setAttributes(attributes);
    return call;
  }

  /// The same, for a call that a recording holds. `written` is the type of a result in the last argument.
  llvm::Value* call_game(std::string_view name, std::vector<llvm::Value*> arguments, llvm::Type* result,
                         Type written = Type::none) {
    llvm::Value* last = arguments.empty() ? nullptr : arguments.back();
    log_.before_call();
    llvm::Value* call = call_host(name, std::move(arguments), result);
    log_.after_call(call, written, last);
    return call;
  }

  llvm::Value* new_vector() {
    llvm::BasicBlock& entry = function_.getEntryBlock();
    return llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(data_.memory_type(Type::vector));
  }

  /// A processor stalls on a load that spans two recent stores, and the host may take a vec whole or by halves. So we
  /// write its copy whole, and read its answer by halves. Gives `to`.
  llvm::Value* copy_vector(llvm::Value* from, llvm::Value* to, bool is_from_host) {
    llvm::Value* whole = llvm::PoisonValue::get(llvm::FixedVectorType::get(out_.getFloatTy(), 2));
    for (const unsigned axis : {0U, 1U}) {
      llvm::Value* half = out_.CreateConstInBoundsGEP1_32(out_.getFloatTy(), from, axis);
      whole =
          out_.CreateInsertElement(whole, out_.CreateLoad(out_.getFloatTy(), half, /*isVolatile=*/is_from_host), axis);
    }
    out_.CreateAlignedStore(whole, to, llvm::Align(alignof(sbl_vec)));
    return to;
  }

  void lower_extern_call(const ir::Instruction& call) {
    std::vector<llvm::Value*> arguments;
    for (const Operand& operand : call.operands) {
      llvm::Value* argument = flat_.types.is_aggregate(operand.type) ? address_of(operand) : value_of(operand);
      if (operand.type == Type::text) {
        argument = out_.CreateLoad(out_.getPtrTy(),
                                   out_.CreateInBoundsGEP(out_.getPtrTy(), data_.names_of(Type::text), argument));
      }
      const bool is_vector_on_stack = operand.type == Type::vector && llvm::isa<llvm::AllocaInst>(argument);
      arguments.push_back(is_vector_on_stack ? copy_vector(argument, new_vector(), false) : argument);
    }
    const bool is_by_reference = flat_.types.is_aggregate(call.result.type);
    llvm::Value* result_address = !is_by_reference                   ? nullptr
                                  : call.result.type == Type::vector ? new_vector()
                                                                     : address_of(call.result);
    if (is_by_reference) {
      zero_aggregate(result_address, call.result.type);
      arguments.push_back(result_address);
    }
    const Type result = is_by_reference ? Type::none : call.result.type;
    llvm::Value* value = call_game(flat_.externs[call.target].name, std::move(arguments), data_.value_type(result),
                                   ir::written_result_of(flat_, call));
    if (result != Type::none) assign(call.result, value);
    if (call.result.type == Type::vector) copy_vector(result_address, address_of(call.result), true);
  }

  void lower_send(const ir::Instruction& send) {
    const ir::Event& event = flat_.events[send.target];
    out_.CreateMemSet(event_arguments_, out_.getInt8(0), event.size, llvm::Align(4));
    for (std::size_t i = 0; i < event.parameters.size(); ++i) {
      copy(out_.CreateConstInBoundsGEP1_32(out_.getInt8Ty(), event_arguments_, event.parameters[i].offset),
           send.operands[i + 1]);
    }
    call_game(ir::send_extern, {value_of(send.operands[0]), data_.event(send.target), event_arguments_},
              out_.getVoidTy());
  }

  /// Fills in the array of sbl_value, with a null one for each that is no operand.
  void fill_values(const std::vector<Operand>& operands) {
    llvm::Value* const null = llvm::Constant::getNullValue(out_.getPtrTy());
    for (std::uint32_t i = 0; i < operands.size(); ++i) {
      const Operand& operand = operands[i];
      const bool is_given = operand.type != Type::none, is_scalar = is_given && !flat_.types.is_aggregate(operand.type);
      llvm::Value* data = is_scalar  ? out_.CreateConstInBoundsGEP1_32(out_.getInt32Ty(), print_scalars_, i)
                          : is_given ? address_of(operand)
                                     : null;
      if (is_scalar) copy(data, operand);
      out_.CreateStore(is_given ? data_.descriptor_of(operand.type) : null,
                       out_.CreateConstInBoundsGEP1_32(out_.getPtrTy(), print_values_, 2 * i));
      out_.CreateStore(data, out_.CreateConstInBoundsGEP1_32(out_.getPtrTy(), print_values_, 2 * i + 1));
    }
  }

  void lower_spawn(const ir::Instruction& spawn) {
    fill_values(spawn.operands);
    assign(spawn.result,
           call_game(ir::spawn_extern, {data_.type_named(flat_.spawned_kinds[spawn.target]), print_values_},
                     out_.getInt32Ty()));
  }

  /// A print or a note.
  void lower_report(const ir::Instruction& report) {
    fill_values(report.operands);
    llvm::Value* count = out_.getInt32(static_cast<std::uint32_t>(report.operands.size()));
    if (report.op == Op::print) {
      call_game(ir::print_extern, {print_values_, count}, out_.getVoidTy());
    } else {
      call_host(ir::note_extern, {out_.getInt32(report.target), print_values_, count}, out_.getVoidTy());
    }
  }

  const ir::Module& flat_;
  ir::FunctionId id_;
  const ir::Function& source_;
  const std::vector<llvm::Function*>& functions_;
  llvm::Function& function_;
  Data& data_;
  std::vector<bool> is_value_;
  llvm::IRBuilder<> out_;
  CallLog log_;
  /// The value or the address of each.
  std::vector<llvm::Value*> locals_;
  std::vector<llvm::BasicBlock*> blocks_;
  llvm::Value* print_values_ = nullptr;
  llvm::Value* print_scalars_ = nullptr;
  llvm::Value* event_arguments_ = nullptr;
};

}  // namespace

void lower_function(const ir::Module& flat, ir::FunctionId id, const std::vector<llvm::Function*>& functions,
                    Data& data, Dwarf* dwarf) {
  FunctionLowering(flat, id, functions, data).lower(dwarf);
}

}  // namespace gfc::codegen
