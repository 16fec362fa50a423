#include "backends/llvm/native.h"

#include <mutex>
#include <new>
#include <stdexcept>

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>

#include "backends/llvm/effort.h"
#include "backends/llvm/lower.h"
#include "backends/llvm/pipeline.h"
#include "backends/llvm/vector_kernel.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::codegen {
namespace {

void optimise(llvm::Module& module, llvm::TargetMachine& machine) {
  // The optimiser may replace a loop only with these two. It still uses memmove to merge two copies that may overlap.
  // docs/embedding.md lists all that an object can need.
  llvm::TargetLibraryInfoImpl library(machine.getTargetTriple());
  library.disableAllFunctions();
  library.setAvailable(llvm::LibFunc_memcpy);
  library.setAvailable(llvm::LibFunc_memset);

  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager call_graph;
  llvm::ModuleAnalysisManager modules;
  functions.registerPass([&] { return llvm::TargetLibraryAnalysis(library); });
  // Without this, the passes ignore `optnone`.
  llvm::PassInstrumentationCallbacks callbacks;
  llvm::OptNoneInstrumentation skip_unoptimised(false);
  skip_unoptimised.registerCallbacks(callbacks);
  // The context's gate lets the JIT give up.
  llvm::OptPassGateInstrumentation gate(module.getContext());
  gate.registerCallbacks(callbacks);
  llvm::PipelineTuningOptions tuning;
  tuning.SLPVectorization = true;
  llvm::PassBuilder passes(&machine, tuning, {}, &callbacks);
  passes.registerModuleAnalyses(modules);
  passes.registerCGSCCAnalyses(call_graph);
  passes.registerFunctionAnalyses(functions);
  passes.registerLoopAnalyses(loops);
  passes.crossRegisterProxies(loops, functions, call_graph, modules);
  passes.buildPerModuleDefaultPipeline(llvm::OptimizationLevel::O2).run(module, modules);
}

/// Lets a backtrace pass through the monster's frames, in the way that each platform's own C compiler does.
void make_unwindable(llvm::Module& module) {
  const llvm::Triple& triple = module.getTargetTriple();
  if (triple.isWasm()) return;
  // Apple's compact format for arm64 cannot describe an epilogue.
  const bool is_apple_arm = triple.isOSDarwin() && triple.isAArch64();
  // Profilers and crash reporters there follow the chain of frame records, and Apple's ABI demands it.
  const bool needs_frame_records = triple.isOSDarwin() || triple.isAArch64();
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    function.setUWTableKind(is_apple_arm ? llvm::UWTableKind::Sync : llvm::UWTableKind::Async);
    if (needs_frame_records) function.addFnAttr("frame-pointer", triple.isAArch64() ? "non-leaf" : "all");
  }
}

std::unique_ptr<llvm::TargetMachine> generic_machine(const llvm::Triple& triple) {
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
  llvm::TargetOptions options;
  options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(triple, "", "", options, llvm::Reloc::PIC_));
}

/// LLVM aborts on some triples that it can parse, so only the pairs that make sense get through.
bool is_supported(const llvm::Triple& triple) {
  if (triple.getArch() == llvm::Triple::wasm32) return triple.isOSBinFormatWasm();
  const bool has_usual_format = triple.isOSBinFormatELF() || (triple.isOSBinFormatMachO() && triple.isOSDarwin()) ||
                                (triple.isOSBinFormatCOFF() && triple.isOSWindows());
  const llvm::Triple host(llvm::sys::getProcessTriple());
  return has_usual_format && (triple.getArch() == llvm::Triple::aarch64 || triple.getArch() == host.getArch());
}

}  // namespace

void initialise_targets() {
  static std::once_flag once;
  std::call_once(once, [] {
    // LLVM also allocates with malloc, and would abort without asking the program what it does when memory runs out.
    if (std::get_new_handler() != nullptr)
      llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { std::get_new_handler()(); });
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    LLVMInitializeAArch64TargetInfo();
    LLVMInitializeAArch64Target();
    LLVMInitializeAArch64TargetMC();
    LLVMInitializeAArch64AsmPrinter();
    LLVMInitializeWebAssemblyTargetInfo();
    LLVMInitializeWebAssemblyTarget();
    LLVMInitializeWebAssemblyTargetMC();
    LLVMInitializeWebAssemblyAsmPrinter();
  });
}

std::string target_triple(const std::string& name) {
  if (name == "host" || name == "native") return llvm::sys::getProcessTriple();
  const std::string lowered = lower_case(name);
  llvm::Triple triple(llvm::Triple::normalize(lowered == "wasm" || lowered == "webassembly" ? "wasm32" : lowered));
  if (!is_supported(triple)) {
    throw Failure(formatted(
        "gfc cannot make objects for `{}`; use host, aarch64, wasm32 or a triple for one of them, or else `--emit c`",
        name));
  }
  if (name.find('-') == std::string::npos)
    triple = llvm::Triple(llvm::Triple::getArchTypeName(triple.getArch()), "unknown",
                          triple.isWasm() ? "unknown" : "linux-gnu");
  return llvm::Triple::normalize(triple.str());
}

llvm::CodeGenOptLevel backend_level(const ir::Module& flat) {
  const auto is_huge = [](const ir::Function& function) { return size_of(function) > largest_allocated_well; };
  return flat.is_cold || std::ranges::any_of(flat.functions, is_huge) ? llvm::CodeGenOptLevel::None
                                                                      : llvm::CodeGenOptLevel::Default;
}

std::unique_ptr<llvm::Module> optimised_module(const ir::Module& flat, llvm::LLVMContext& context,
                                               llvm::TargetMachine& machine, ir::DebugInfo debug_info) {
  auto module = std::make_unique<llvm::Module>("behaviour", context);
  module->setTargetTriple(machine.getTargetTriple());
  module->setDataLayout(machine.createDataLayout());
  if (debug_info == ir::DebugInfo::lines) {
    lower(ir::with_glue_at_headings(flat), *module, machine, debug_info);
  } else {
    lower(flat, *module, machine, debug_info);
  }
  make_unwindable(*module);
  std::string faults;
  if (llvm::raw_string_ostream stream(faults); llvm::verifyModule(*module, &stream)) {
    throw std::logic_error("a bug in gfc made invalid LLVM IR: " + faults);
  }
  if (!flat.is_cold) optimise(*module, machine);
  release_vector_kernels(*module);
  return module;
}

std::string compile(const ir::Module& flat, Form form, const std::string& target, ir::DebugInfo debug_info) {
  initialise_targets();
  llvm::LLVMContext context;
  const auto machine = generic_machine(llvm::Triple(target_triple(target)));
  machine->setOptLevel(backend_level(flat));
  const auto module = optimised_module(flat, context, *machine, debug_info);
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
