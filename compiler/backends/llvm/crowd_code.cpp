#include "backends/llvm/crowd_code.h"

#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/Target/TargetMachine.h>

#include <gfc/detail/crowd_code.h>

#include "backends/llvm/data.h"
#include "backends/llvm/tick_writer.h"

namespace gfc::codegen {
namespace {

/// In flat instructions for each lane. Beyond that, running in groups is faster.
constexpr std::size_t longest_step_in_lanes = 75;

class StepWriter : TickWriter {
 public:
  StepWriter(llvm::Function& function, const ir::Module& flat, const ir::Monster& monster, const ir::CrowdPlan& plan,
             const std::vector<llvm::Function*>& functions)
      : TickWriter(function, monster, functions), function_(function), flat_(flat), plan_(plan) {}

  void write_step() {
    out.CreateRet(out.CreateTrunc(call(*plan_.step, function_.getArg(0), function_.getArg(1)), out.getInt32Ty()));
  }

  /// Links the list's entries into a chain for each group, and then steps the monsters of each chain.
  void write_in_groups() {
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
  llvm::Value* index_at(llvm::Value* entry) { return short_at(function_.getArg(2), entry); }

  void step_entry(llvm::Value* entry, llvm::AllocaInst* is_any_trapped) {
    llvm::Value* index = index_at(entry);
    llvm::Value* self = monster_at(function_.getArg(0), index);
    llvm::Value* nap = out.CreateTrunc(call(*plan_.step, self, null()), out.getInt32Ty());
    llvm::Value* alarm = out.CreateAdd(out.CreateAdd(function_.getArg(4), out.getInt32(1)), nap);
    llvm::Value* status =
        out.CreateLoad(out.getInt32Ty(),
                       out.CreateConstInBoundsGEP1_32(out.getInt8Ty(), self, flat_.fields[ir::builtin::status].offset));
    set(out.CreateInBoundsPtrAdd(function_.getArg(1), index), out.CreateTrunc(alarm, out.getInt8Ty()));
    set(is_any_trapped, out.CreateOr(get(is_any_trapped), out.CreateICmpEQ(status, out.getInt32(SBL_TRAPPED))));
  }

  llvm::Function& function_;
  const ir::Module& flat_;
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
  const auto declare_kernel = [&](const std::string& name) {
    llvm::Function* kernel =
        declare(name, types.getInt1Ty(),
                {pointer, pointer, pointer, types.getIntPtrTy(module.getDataLayout()), types.getInt32Ty()});
    kernel->addRetAttr(llvm::Attribute::ZExt);
    return kernel;
  };
  const auto define_with = [&](const VectorUnit& unit) -> llvm::Constant* {
    if (!plan.step_in_lanes || std::ranges::count(units, &unit) == 0 ||
        size_of(*plan.step_in_lanes) > longest_step_in_lanes * unit.lanes)
      return null;
    llvm::Function* kernel = declare_kernel(std::string("step_with_") + unit.name);
    define_vector_kernel(flat, monster, *plan.step_in_lanes, unit, *kernel);
    return kernel;
  };

  llvm::Function* scalar =
      plan.calls_host ? declare("step", types.getInt32Ty(), {pointer, pointer}) : declare_kernel("step_in_groups");
  StepWriter writer(*scalar, flat, monster, plan, functions);
  plan.calls_host ? writer.write_step() : writer.write_in_groups();
  llvm::Constant* members = llvm::ConstantStruct::getAnon(
      {plan.calls_host ? scalar : null, plan.calls_host ? null : scalar, define_with(avx2), define_with(avx512)});
  share_with_pieces(*new llvm::GlobalVariable(module, members->getType(), true, llvm::GlobalValue::ExternalLinkage,
                                              members, HiddenEntryPoints(monster).crowd_code));
}

}  // namespace gfc::codegen
