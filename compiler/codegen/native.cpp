#include "codegen/native.h"

#include <mutex>
#include <stdexcept>

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>

#include "codegen/lower.h"
#include "codegen/pipeline.h"

namespace gfc::codegen {
namespace {

void optimise(llvm::Module& module, llvm::TargetMachine& machine) {
  // The optimiser may bring in calls of these two, and of nothing else in the C library.
  llvm::TargetLibraryInfoImpl library(machine.getTargetTriple());
  library.disableAllFunctions();
  library.setAvailable(llvm::LibFunc_memcpy);
  library.setAvailable(llvm::LibFunc_memset);

  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager call_graph;
  llvm::ModuleAnalysisManager modules;
  functions.registerPass([&] { return llvm::TargetLibraryAnalysis(library); });
  llvm::PassBuilder passes(&machine);
  passes.registerModuleAnalyses(modules);
  passes.registerCGSCCAnalyses(call_graph);
  passes.registerFunctionAnalyses(functions);
  passes.registerLoopAnalyses(loops);
  passes.crossRegisterProxies(loops, functions, call_graph, modules);
  passes.buildPerModuleDefaultPipeline(llvm::OptimizationLevel::O2).run(module, modules);
}

std::unique_ptr<llvm::TargetMachine> generic_machine() {
  initialise_native_target();
  const llvm::Triple triple(llvm::sys::getProcessTriple());
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
  if (target == nullptr) throw std::runtime_error(error);
  llvm::TargetOptions options;
  options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(triple, "", "", options, llvm::Reloc::PIC_));
}

}  // namespace

void initialise_native_target() {
  static std::once_flag once;
  std::call_once(once, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
  });
}

std::unique_ptr<llvm::Module> optimised_module(const ir::Module& flat, llvm::LLVMContext& context,
                                               llvm::TargetMachine& machine) {
  auto module = std::make_unique<llvm::Module>("behaviour", context);
  module->setTargetTriple(machine.getTargetTriple());
  module->setDataLayout(machine.createDataLayout());
  lower(flat, *module);
  std::string faults;
  if (llvm::raw_string_ostream stream(faults); llvm::verifyModule(*module, &stream)) {
    throw std::logic_error("a bug in gfc made invalid LLVM IR: " + faults);
  }
  optimise(*module, machine);
  return module;
}

std::string compile(const ir::Module& flat, Form form) {
  llvm::LLVMContext context;
  const auto machine = generic_machine();
  const auto module = optimised_module(flat, context, *machine);
  llvm::SmallString<0> bytes;
  {
    llvm::raw_svector_ostream stream(bytes);
    llvm::legacy::PassManager passes;
    const auto kind = form == Form::object ? llvm::CodeGenFileType::ObjectFile : llvm::CodeGenFileType::AssemblyFile;
    if (form == Form::llvm_text) {
      module->print(stream, nullptr);
    } else if (machine->addPassesToEmitFile(passes, stream, nullptr, kind)) {
      throw std::runtime_error("LLVM cannot write files for this machine");
    }
    passes.run(*module);
  }
  return std::string(bytes);
}

}  // namespace gfc::codegen
