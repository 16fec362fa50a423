#include "backends/llvm/lower.h"

#include <span>

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/OptBisect.h>

#include "backends/llvm/crowd.h"
#include "backends/llvm/crowd_code.h"
#include "backends/llvm/dwarf.h"
#include "backends/llvm/effort.h"
#include "backends/llvm/function.h"
#include "ir/abi/c_names.h"
#include "ir/optimise/optimise.h"

namespace gfc::codegen {
namespace {

class PieceLowering {
 public:
  PieceLowering(const ir::Piece& piece, llvm::Module& module, const llvm::TargetMachine& machine,
                ir::DebugInfo debug_info)
      : flat_(piece.module), linkage_(piece.linkage), module_(module), data_(piece, module), out_(module.getContext()) {
    // A debugger could not stop at a line of vector code.
    if (debug_info == ir::DebugInfo::none) vector_units_ = vector_units_of(machine);
    if (debug_info == ir::DebugInfo::lines) dwarf_ = std::make_unique<Dwarf>(flat_, *piece.main_file, module);
  }

  void lower(const std::vector<ir::CrowdPlan>& plans) {
    std::vector<bool> is_used = ir::used_functions(flat_, linkage_);
    for (const ir::CrowdPlan& plan : plans) {
      if (plan.is_awake) is_used[*plan.is_awake] = true;
      if (plan.group) is_used[*plan.group] = true;
      if (plan.step) is_used[*plan.step] = true;
    }
    functions_.resize(is_used.size());
    for (ir::FunctionId id = 0; id < functions_.size(); ++id) {
      if (!is_used[id]) continue;
      functions_[id] = declare(flat_.functions[id], linkage_[id]);
      if (linkage_[id] == ir::Linkage::imported || size_of(flat_.functions[id]) <= largest_optimised) continue;
      functions_[id]->addFnAttr(llvm::Attribute::NoInline);
      functions_[id]->addFnAttr(llvm::Attribute::OptimizeNone);
    }
    for (ir::FunctionId id = 0; id < functions_.size(); ++id) {
      if (is_used[id] && linkage_[id] != ir::Linkage::imported)
        lower_function(flat_, id, functions_, data_, dwarf_.get());
    }
    for (const ir::Monster& monster : flat_.monsters) {
      const ir::EntryPoints names(monster);
      const auto last_before = std::prev(module_.end());
      define_init(monster, names);
      const ir::CrowdPlan& plan = plans[&monster - flat_.monsters.data()];
      define_ticks(monster, names, plan);
      define_crowd_code(flat_, monster, plan, functions_, vector_units_, module_);
      const HiddenEntryPoints hidden(monster);
      define_deliver(monster, hidden.deliver);
      define_stop(monster, hidden.stop);
      if (monster.given) define_start(monster, hidden.start);
      for (llvm::Function& added : llvm::make_range(std::next(last_before), module_.end())) {
        if (dwarf_ && !added.isDeclaration()) dwarf_->describe_entry_point(monster, added);
      }
    }
    if (dwarf_) dwarf_->finish();
  }

 private:
  llvm::Function* create(const std::string& name, llvm::Type* result, const std::vector<llvm::Type*>& parameters,
                         llvm::GlobalValue::LinkageTypes linkage) {
    auto* function = llvm::Function::Create(llvm::FunctionType::get(result, parameters, false), linkage, name, module_);
    function->addFnAttr(llvm::Attribute::NoUnwind);
    return function;
  }

  /// After that many pointers.
  std::vector<llvm::Type*> parameters_of(const ir::Function& source, unsigned pointers) {
    std::vector<llvm::Type*> parameters(pointers, out_.getPtrTy());
    for (const ir::Local& local : std::span(source.locals).first(source.parameter_count)) {
      parameters.push_back(local.storage == ir::Local::Storage::reference ? out_.getPtrTy()
                                                                          : data_.value_type(local.type));
    }
    return parameters;
  }

  llvm::Function* declare(const ir::Function& source, ir::Linkage linkage) {
    // The dot keeps it apart from every C name.
    const std::string name = "sbl." + source.name;
    if (llvm::Function* known = linkage != ir::Linkage::own ? module_.getFunction(name) : nullptr) return known;
    const std::vector<llvm::Type*> parameters = parameters_of(source, implicit_parameter_count);
    llvm::Function* function = create(name, out_.getInt32Ty(), parameters, llvm::GlobalValue::InternalLinkage);
    if (linkage != ir::Linkage::own) share_with_pieces(*function);
    function->getArg(self_parameter)->setName("self");
    function->getArg(host_parameter)->setName("host");
    function->getArg(frame_parameter)->setName("frame");
    for (unsigned i = implicit_parameter_count; i < parameters.size(); ++i) {
      if (parameters[i]->isPointerTy()) function->addParamAttr(i, llvm::Attribute::NoAlias);
    }
    return function;
  }

  llvm::BasicBlock* new_block(llvm::Function* function) {
    return llvm::BasicBlock::Create(out_.getContext(), "", function);
  }

  llvm::Function* begin_export(const std::string& name, const std::vector<llvm::Type*>& parameters) {
    llvm::Function* function = create(name, out_.getVoidTy(), parameters, llvm::GlobalValue::ExternalLinkage);
    out_.SetInsertPoint(new_block(function));
    return function;
  }

  void enter(const ir::Monster& monster, ir::FunctionId id, llvm::Value* self, llvm::Value* host,
             std::vector<llvm::Value*> arguments = {}) {
    llvm::Value* frame = out_.CreateConstInBoundsGEP1_32(out_.getInt8Ty(), self, monster.frame_offset);
    arguments.insert(arguments.begin(), {self, host, frame});
    out_.CreateCall(functions_[id], arguments);
  }

  void define_init(const ir::Monster& monster, const ir::EntryPoints& names) {
    llvm::Function* init = begin_export(names.init, {out_.getPtrTy(), out_.getInt32Ty(), out_.getInt32Ty()});
    llvm::Value* self = init->getArg(0);
    out_.CreateMemSet(self, out_.getInt8(0), monster.size, llvm::Align(alignof(sbl_monster)));
    enter(monster, monster.initialise, self, llvm::Constant::getNullValue(out_.getPtrTy()),
          {init->getArg(1), init->getArg(2)});
    out_.CreateRetVoid();
  }

  void define_start(const ir::Monster& monster, const std::string& name) {
    llvm::Function* start = begin_export(name, {out_.getPtrTy(), out_.getInt32Ty(), out_.getInt32Ty()});
    share_with_pieces(*start);
    enter(monster, monster.initialise, start->getArg(0), llvm::Constant::getNullValue(out_.getPtrTy()),
          {start->getArg(1), start->getArg(2)});
    out_.CreateRetVoid();
  }

  void define_stop(const ir::Monster& monster, const std::string& name) {
    llvm::Function* stop = begin_export(name, {out_.getPtrTy(), out_.getPtrTy()});
    share_with_pieces(*stop);
    enter(monster, monster.stop, stop->getArg(0), stop->getArg(1));
    out_.CreateRetVoid();
  }

  llvm::Function* define_receiver(const ir::Monster& monster, ir::EventId event) {
    const ir::FunctionId id = monster.receivers[event];
    llvm::Function* receiver =
        begin_export(ir::receiver_name(monster, flat_.events[event]), parameters_of(flat_.functions[id], 2));
    if (flat_.events[event].is_internal) receiver->setLinkage(llvm::GlobalValue::InternalLinkage);
    std::vector<llvm::Value*> arguments;
    for (llvm::Argument& argument : llvm::drop_begin(receiver->args(), 2)) {
      arguments.push_back(&argument);
      // The host may give the address of one of the monster's own variables.
      functions_[id]->removeParamAttr(implicit_parameter_count + argument.getArgNo() - 2, llvm::Attribute::NoAlias);
    }
    enter(monster, id, receiver->getArg(0), receiver->getArg(1), arguments);
    out_.CreateRetVoid();
    return receiver;
  }

  void define_deliver(const ir::Monster& monster, const std::string& name) {
    std::vector<llvm::Function*> receivers(flat_.events.size());
    for (ir::EventId event = 0; event < receivers.size(); ++event) receivers[event] = define_receiver(monster, event);
    llvm::Function* deliver =
        begin_export(name, {out_.getPtrTy(), out_.getPtrTy(), out_.getInt32Ty(), out_.getPtrTy()});
    share_with_pieces(*deliver);
    llvm::BasicBlock* exit = new_block(deliver);
    llvm::SwitchInst* choice = out_.CreateSwitch(deliver->getArg(2), exit);
    for (ir::EventId event = 0; event < receivers.size(); ++event) {
      out_.SetInsertPoint(new_block(deliver));
      choice->addCase(out_.getInt32(event), out_.GetInsertBlock());
      std::vector<llvm::Value*> arguments{deliver->getArg(0), deliver->getArg(1)};
      for (const ir::Field& parameter : flat_.events[event].parameters) {
        llvm::Value* value = out_.CreateConstInBoundsGEP1_32(out_.getInt8Ty(), deliver->getArg(3), parameter.offset);
        if (!flat_.types.is_aggregate(parameter.type))
          value = out_.CreateLoad(data_.memory_type(parameter.type), value);
        arguments.push_back(parameter.type == ir::Type::boolean ? out_.CreateIsNotNull(value) : value);
      }
      out_.CreateCall(receivers[event], arguments)->setIsNoInline();
      out_.CreateBr(exit);
    }
    out_.SetInsertPoint(exit);
    out_.CreateRetVoid();
  }

  void define_ticks(const ir::Monster& monster, const ir::EntryPoints& names, const ir::CrowdPlan& plan) {
    llvm::Type *pointer = out_.getPtrTy(), *size = out_.getIntPtrTy(module_.getDataLayout());
    const auto exported = llvm::GlobalValue::ExternalLinkage;
    llvm::Function* tick_all = create(names.tick_all, out_.getVoidTy(), {pointer, size, pointer}, exported);
    llvm::Function* tick = create(names.tick, out_.getVoidTy(), {pointer, pointer}, exported);
    codegen::define_ticks(flat_, monster, plan, functions_, *tick, *tick_all);
  }

  const ir::Module& flat_;
  const std::vector<ir::Linkage>& linkage_;
  llvm::Module& module_;
  Data data_;
  llvm::IRBuilder<> out_;
  std::unique_ptr<Dwarf> dwarf_;
  VectorUnits vector_units_;
  std::vector<llvm::Function*> functions_;
};

}  // namespace

void lower_piece(ir::Piece piece, llvm::Module& module, const llvm::TargetMachine& machine, ir::DebugInfo debug_info) {
  std::vector<ir::CrowdPlan> plans(piece.module.monsters.size());
  if (!piece.module.is_cold) {
    ir::optimise_piece(piece.module, piece.linkage);
    plans = ir::plan_crowds(piece.module);
    piece.linkage.resize(piece.module.functions.size(), ir::Linkage::own);
  }
  PieceLowering(piece, module, machine, debug_info).lower(plans);
}

void lower_descriptors(const ir::Module& flat, const std::vector<ir::PieceNumbers>& numbers, llvm::Module& module) {
  Data(flat, module).define_descriptors(numbers);
}

void lower(const ir::Module& flat, llvm::Module& module, const llvm::TargetMachine& machine, ir::DebugInfo debug_info) {
  const ir::PiecePlan plan(flat);
  const llvm::OptPassGate& gate = module.getContext().getOptPassGate();
  std::vector<ir::PieceNumbers> numbers;
  for (std::size_t index = 0; index < plan.pieces.size(); ++index) {
    // The JIT's gate says so when it has given up, and it then throws the module away.
    if (gate.isEnabled() && !gate.shouldRunPass("lower", plan.pieces[index].name)) return;
    ir::Piece piece = ir::cut_piece(flat, plan, index, debug_info);
    numbers.push_back(piece.numbers);
    lower_piece(std::move(piece), module, machine, debug_info);
  }
  lower_descriptors(flat, numbers, module);
  for (llvm::GlobalValue& symbol : module.global_values()) {
    if (symbol.hasHiddenVisibility()) symbol.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
}

}  // namespace gfc::codegen
