#include "backends/llvm/jit_descriptors.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include "backends/llvm/data.h"
#include "ir/abi/c_names.h"

namespace gfc::codegen {
namespace {

/// Where the descriptor comes among the arguments of sbl_spawn_monster, and of sbl_send.
constexpr unsigned spawned_type_argument = 2, sent_event_argument = 3;

llvm::Constant* absolute_address(const llvm::Module& module, const void* address) {
  llvm::LLVMContext& context = module.getContext();
  return llvm::ConstantExpr::getIntToPtr(
      llvm::ConstantInt::get(module.getDataLayout().getIntPtrType(context), reinterpret_cast<std::uintptr_t>(address)),
      llvm::PointerType::getUnqual(context));
}

/// `translate` writes the code that gives the new argument from the old one.
void replace_argument(llvm::Function* callee, unsigned argument, const auto& translate) {
  if (callee == nullptr) return;
  for (llvm::User* user : callee->users()) {
    auto* call = llvm::cast<llvm::CallBase>(user);
    llvm::IRBuilder<> out(call);
    call->setArgOperand(argument, translate(out, call->getArgOperand(argument)));
  }
}

}  // namespace

void use_known_descriptors(const ir::Module& flat, const KnownDescriptors& known, llvm::Module& module) {
  llvm::MapVector<llvm::Value*, llvm::Value*> known_types;
  for (std::size_t i = 0; i < flat.monsters.size(); ++i)
    known_types[module.getNamedGlobal(ir::EntryPoints(flat.monsters[i]).type)] =
        absolute_address(module, &known.types[i]);
  const auto known_type = [&](llvm::IRBuilder<>& out, llvm::Value* own) {
    if (llvm::Value* certain = known_types.lookup(own)) return certain;
    // The optimiser has merged the calls of several spawns.
    llvm::Value* chosen = own;
    for (const auto& [each, its_known] : known_types)
      chosen = out.CreateSelect(out.CreateICmpEQ(own, each), its_known, chosen);
    return chosen;
  };
  replace_argument(module.getFunction(ir::extern_name(flat, ir::spawn_extern)), spawned_type_argument, known_type);

  const auto known_event = [&](llvm::IRBuilder<>& out, llvm::Value* own) {
    llvm::Value* index =
        out.CreateLoad(out.getInt32Ty(), out.CreateConstGEP1_32(out.getInt8Ty(), own, offsetof(sbl_event, index)));
    return out.CreateGEP(llvm::ArrayType::get(out.getInt8Ty(), sizeof(sbl_event)),
                         absolute_address(module, known.events.data()), index);
  };
  replace_argument(module.getFunction(ir::extern_name(flat, ir::send_extern)), sent_event_argument, known_event);

  if (llvm::GlobalVariable* log = module.getNamedGlobal(Data::log_name))
    log->replaceAllUsesWith(absolute_address(module, static_cast<const void*>(known.log)));
}

}  // namespace gfc::codegen
