#include "codegen/lower.h"

#include <span>

#include <llvm/IR/IRBuilder.h>

#include "codegen/effort.h"
#include "codegen/function.h"
#include "ir/c_names.h"

namespace gfc::codegen {
namespace {

class ModuleLowering {
 public:
  ModuleLowering(const ir::Module& flat, llvm::Module& module)
      : flat_(flat), module_(module), data_(flat, module), out_(module.getContext()) {}

  void lower() {
    const std::vector<Effort> efforts = choose_efforts(flat_);
    for (ir::FunctionId id = 0; id < flat_.functions.size(); ++id) {
      functions_.push_back(declare(flat_.functions[id]));
      if (efforts[id] != Effort::full) functions_.back()->addFnAttr(llvm::Attribute::NoInline);
      if (efforts[id] == Effort::none) functions_.back()->addFnAttr(llvm::Attribute::OptimizeNone);
    }
    for (ir::FunctionId id = 0; id < functions_.size(); ++id) lower_function(flat_, id, functions_, data_);
    for (const ir::Monster& monster : flat_.monsters) {
      const ir::EntryPoints names(monster);
      define_init(monster, names);
      define_tick(define_tick_all(monster, names), names);
      data_.define_type(monster);
    }
  }

 private:
  llvm::Function* create(const std::string& name, llvm::Type* result, const std::vector<llvm::Type*>& parameters,
                         llvm::GlobalValue::LinkageTypes linkage) {
    auto* function = llvm::Function::Create(llvm::FunctionType::get(result, parameters, false), linkage, name, module_);
    function->addFnAttr(llvm::Attribute::NoUnwind);
    return function;
  }

  llvm::Function* declare(const ir::Function& source) {
    std::vector<llvm::Type*> parameters(implicit_parameter_count, out_.getPtrTy());
    for (const ir::Local& local : std::span(source.locals).first(source.parameter_count)) {
      parameters.push_back(local.storage == ir::Local::Storage::reference ? out_.getPtrTy()
                                                                          : data_.value_type(local.type));
    }
    // The dot keeps it apart from every C name.
    llvm::Function* function =
        create("sbl." + source.name, out_.getInt32Ty(), parameters, llvm::GlobalValue::InternalLinkage);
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

  void define_init(const ir::Monster& monster, const ir::EntryPoints& names) {
    llvm::Function* init = begin_export(names.init, {out_.getPtrTy(), out_.getInt32Ty(), out_.getInt32Ty()});
    llvm::Value* self = init->getArg(0);
    out_.CreateMemSet(self, out_.getInt8(0), monster.size, llvm::Align(alignof(sbl_monster)));
    out_.CreateCall(functions_[monster.initialise],
                    {self, llvm::Constant::getNullValue(out_.getPtrTy()), self, init->getArg(1), init->getArg(2)});
    out_.CreateRetVoid();
  }

  llvm::Function* define_tick_all(const ir::Monster& monster, const ir::EntryPoints& names) {
    llvm::Type* size_type = out_.getIntPtrTy(module_.getDataLayout());
    llvm::Function* tick_all = begin_export(names.tick_all, {out_.getPtrTy(), size_type, out_.getPtrTy()});
    llvm::Type* monster_type = llvm::ArrayType::get(out_.getInt8Ty(), monster.size);
    llvm::Value* first = tick_all->getArg(0);
    llvm::Value* end = out_.CreateGEP(monster_type, first, tick_all->getArg(1));
    llvm::BasicBlock *entry = out_.GetInsertBlock(), *loop = new_block(tick_all), *exit = new_block(tick_all);
    out_.CreateCondBr(out_.CreateICmpEQ(first, end), exit, loop);

    out_.SetInsertPoint(loop);
    llvm::PHINode* self = out_.CreatePHI(out_.getPtrTy(), 2, "self");
    llvm::Function* tick = functions_[monster.tick];
    if (!tick->hasOptNone()) tick->addFnAttr(llvm::Attribute::AlwaysInline);
    out_.CreateCall(tick, {self, tick_all->getArg(2), self});
    llvm::Value* next = out_.CreateConstInBoundsGEP1_32(monster_type, self, 1);
    self->addIncoming(first, entry);
    self->addIncoming(next, loop);
    out_.CreateCondBr(out_.CreateICmpEQ(next, end), exit, loop);

    out_.SetInsertPoint(exit);
    out_.CreateRetVoid();
    return tick_all;
  }

  /// One monster is a crowd of one, so that the tick's code exists once.
  void define_tick(llvm::Function* tick_all, const ir::EntryPoints& names) {
    llvm::Function* tick = begin_export(names.tick, {out_.getPtrTy(), out_.getPtrTy()});
    llvm::Value* one = llvm::ConstantInt::get(tick_all->getArg(1)->getType(), 1);
    out_.CreateCall(tick_all, {tick->getArg(0), one, tick->getArg(1)})->setIsNoInline();
    out_.CreateRetVoid();
  }

  const ir::Module& flat_;
  llvm::Module& module_;
  Data data_;
  llvm::IRBuilder<> out_;
  std::vector<llvm::Function*> functions_;
};

}  // namespace

void lower(const ir::Module& flat, llvm::Module& module) { ModuleLowering(flat, module).lower(); }

}  // namespace gfc::codegen
