#include "backends/llvm/crowd_code.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/Target/TargetMachine.h>

#include <gfc/detail/crowd_code.h>

#include "backends/llvm/data.h"
#include "backends/llvm/tick_writer.h"

namespace gfc::codegen {
namespace {

/// As CrowdCode::Vectors::cost counts. Beyond it, `tick_all` is faster.
constexpr std::size_t highest_cost = 60;

class StepWriter : TickWriter {
 public:
  StepWriter(llvm::Function& function, const ir::Monster& monster, const ir::CrowdPlan& plan,
             const std::vector<llvm::Function*>& functions)
      : TickWriter(function, monster, functions), function_(function), plan_(plan) {}

  void write_take_turns() {
    // The members of Turns, in their order.
    enum : unsigned { monsters, alarms, host, current, is_interrupted };
    llvm::Type *pointer = out.getPtrTy(), *byte = out.getInt8Ty();
    auto* turns = llvm::StructType::get(pointer, pointer, pointer, pointer, byte);
    const auto member = [&](unsigned index) { return out.CreateStructGEP(turns, function_.getArg(0), index); };
    const auto read = [&](unsigned index) { return out.CreateLoad(turns->getElementType(index), member(index)); };
    llvm::AllocaInst* due = variable(function_.getArg(1));
    llvm::BasicBlock* end = block();
    const auto stop_if = [&](llvm::Value* condition) {
      llvm::BasicBlock* next = block();
      out.CreateCondBr(condition, end, next, llvm::MDBuilder(out.getContext()).createUnlikelyBranchWeights());
      out.SetInsertPoint(next);
    };
    const auto take_turn = [&] {
      llvm::Value* bit =
          out.CreateTrunc(out.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, get(due), out.getTrue()), size_type);
      llvm::Value* self = out.CreateLoad(pointer, out.CreateInBoundsGEP(pointer, read(monsters), bit));
      set(member(current), self);
      llvm::Value* nap = out.CreateTrunc(call(*plan_.step, self, read(host)), byte);
      llvm::Value* alarm = out.CreateInBoundsPtrAdd(read(alarms), bit);
      set(alarm, out.CreateAdd(out.CreateLoad(byte, alarm), out.CreateAdd(nap, out.getInt8(1))));
      stop_if(is_trapped(self));
      stop_if(out.CreateIsNotNull(read(is_interrupted)));
      set(due, out.CreateAnd(get(due), out.CreateSub(get(due), out.getInt64(1))));
    };
    repeat_while([&] { return out.CreateIsNotNull(get(due)); }, take_turn);
    out.CreateBr(end);
    out.SetInsertPoint(end);
    out.CreateRet(get(due));
  }

  /// Links the list's entries into a chain for each group, and then steps the monsters of each chain.
  void write_step_listed() {
    llvm::Value* count = function_.getArg(3);
    llvm::AllocaInst* is_any_trapped = variable(out.getFalse());
    if (!plan_.group) {
      for_each(number(0), count, [&](llvm::Value* entry) { step_entry(entry, is_any_trapped); });
      out.CreateRet(get(is_any_trapped));
      return;
    }
    llvm::Value* heads = allocate(llvm::ArrayType::get(out.getInt16Ty(), plan_.group_count));
    llvm::Value* links = allocate(llvm::ArrayType::get(out.getInt16Ty(), runtime::sbl::CrowdCode::longest_list));
    for_each(number(0), number(plan_.group_count), [&](llvm::Value* group) { set_short(heads, group, count); });
    for_each(number(0), count, [&](llvm::Value* entry) {
      llvm::Value* group = call(*plan_.group, monster_at(function_.getArg(0), index_at(entry)), null());
      set_short(links, entry, short_at(heads, group));
      set_short(heads, group, entry);
    });
    for_each(number(0), number(plan_.group_count), [&](llvm::Value* group) {
      llvm::AllocaInst* next = variable(short_at(heads, group));
      const auto step_next = [&] {
        llvm::Value* entry = get(next);
        set(next, short_at(links, entry));
        step_entry(entry, is_any_trapped);
      };
      repeat_while([&] { return out.CreateICmpNE(get(next), count); }, step_next);
    });
    out.CreateRet(get(is_any_trapped));
  }

 private:
  llvm::Value* short_at(llvm::Value* array, llvm::Value* index) {
    return out.CreateZExt(out.CreateLoad(out.getInt16Ty(), out.CreateInBoundsGEP(out.getInt16Ty(), array, index)),
                          size_type);
  }
  void set_short(llvm::Value* array, llvm::Value* index, llvm::Value* value) {
    set(out.CreateInBoundsGEP(out.getInt16Ty(), array, index), out.CreateTrunc(value, out.getInt16Ty()));
  }
  llvm::Value* is_trapped(llvm::Value* self) {
    llvm::Value* status = out.CreateConstInBoundsGEP1_32(out.getInt8Ty(), self, offsetof(sbl_monster, status));
    return out.CreateICmpEQ(out.CreateLoad(out.getInt32Ty(), status), out.getInt32(SBL_TRAPPED));
  }
  llvm::Value* index_at(llvm::Value* entry) { return short_at(function_.getArg(2), entry); }

  void step_entry(llvm::Value* entry, llvm::AllocaInst* is_any_trapped) {
    llvm::Value* index = index_at(entry);
    llvm::Value* self = monster_at(function_.getArg(0), index);
    llvm::Value* nap = out.CreateTrunc(call(*plan_.step, self, null()), out.getInt32Ty());
    llvm::Value* alarm = out.CreateAdd(out.CreateAdd(function_.getArg(4), out.getInt32(1)), nap);
    set(out.CreateInBoundsPtrAdd(function_.getArg(1), index), out.CreateTrunc(alarm, out.getInt8Ty()));
    set(is_any_trapped, out.CreateOr(get(is_any_trapped), is_trapped(self)));
  }

  llvm::Function& function_;
  const ir::CrowdPlan& plan_;
};

}  // namespace

VectorUnits vector_units_of(const llvm::TargetMachine& machine) {
  if (machine.getTargetTriple().getArch() != llvm::Triple::x86_64) return {};
  if (machine.getTargetCPU().empty()) return {&avx2, &avx512};
  for (const VectorUnit* unit : {&avx512, &avx2}) {
    if (machine.getMCSubtargetInfo()->checkFeatures(unit->features)) return {unit};
  }
  return {};
}

void define_crowd_code(const ir::Module& flat, const ir::Monster& monster, const ir::CrowdPlan& plan,
                       const std::vector<llvm::Function*>& functions, const VectorUnits& units, llvm::Module& module) {
  llvm::IRBuilder<> types(module.getContext());
  llvm::PointerType* pointer = types.getPtrTy();
  llvm::Constant* const null = llvm::ConstantPointerNull::get(pointer);
  if (!plan.step) return;
  const auto declare = [&](const std::string& name, llvm::Type* result, llvm::ArrayRef<llvm::Type*> parameters) {
    auto* function = llvm::Function::Create(llvm::FunctionType::get(result, parameters, false),
                                            llvm::GlobalValue::InternalLinkage, monster.name + '.' + name, module);
    function->addFnAttr(llvm::Attribute::NoUnwind);
    return function;
  };
  llvm::Type* word = types.getInt32Ty();
  const auto vectors_for = [&](const VectorUnit& unit) {
    const std::size_t cost = plan.tick_in_lanes ? size_of(*plan.tick_in_lanes) * unit.cost / 100 : SIZE_MAX;
    if (cost > highest_cost || std::ranges::count(units, &unit) == 0)
      return llvm::ConstantStruct::getAnon({null, types.getInt32(0)});
    llvm::Function* kernel = declare(std::string("tick_with_") + unit.name, word, {pointer, word});
    define_vector_kernel(flat, monster, *plan.tick_in_lanes, unit, *kernel);
    return llvm::ConstantStruct::getAnon({kernel, llvm::ConstantInt::get(word, cost)});
  };

  llvm::Function* scalar = plan.calls_host
                               ? declare("take_turns", types.getInt64Ty(), {pointer, types.getInt64Ty()})
                               : declare("step_listed", types.getInt1Ty(),
                                         {pointer, pointer, pointer, types.getIntPtrTy(module.getDataLayout()), word});
  if (!plan.calls_host) scalar->addRetAttr(llvm::Attribute::ZExt);
  StepWriter writer(*scalar, monster, plan, functions);
  plan.calls_host ? writer.write_take_turns() : writer.write_step_listed();
  llvm::Constant* members = llvm::ConstantStruct::getAnon(
      {plan.calls_host ? scalar : null, plan.calls_host ? null : scalar, vectors_for(avx2), vectors_for(avx512)});
  share_with_pieces(*new llvm::GlobalVariable(module, members->getType(), true, llvm::GlobalValue::ExternalLinkage,
                                              members, HiddenEntryPoints(monster).crowd_code));
}

}  // namespace gfc::codegen
