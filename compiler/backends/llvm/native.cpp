#include "backends/llvm/native.h"

#include <mutex>
#include <new>
#include <stdexcept>

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>

#include "backends/llvm/effort.h"
#include "backends/llvm/lower.h"
#include "backends/llvm/object_code.h"
#include "backends/llvm/pipeline.h"
#include "backends/llvm/vector_kernel.h"
#include "ir/abi/logging.h"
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

llvm::CodeGenOptLevel level_for(const ir::Module& flat, const std::vector<ir::Linkage>& linkage) {
  if (flat.is_cold) return llvm::CodeGenOptLevel::None;
  const std::vector<bool> is_used = ir::used_functions(flat, linkage);
  for (ir::FunctionId id = 0; id < is_used.size(); ++id) {
    if (is_used[id] && linkage[id] != ir::Linkage::imported && size_of(flat.functions[id]) > largest_allocated_well)
      return llvm::CodeGenOptLevel::None;
  }
  return llvm::CodeGenOptLevel::Default;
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
  return level_for(flat, std::vector(flat.functions.size(), ir::Linkage::own));
}

llvm::CodeGenOptLevel backend_level(const ir::Piece& piece) { return level_for(piece.module, piece.linkage); }

std::unique_ptr<llvm::Module> empty_module(llvm::LLVMContext& context, const llvm::TargetMachine& machine) {
  auto module = std::make_unique<llvm::Module>("behaviour", context);
  module->setTargetTriple(machine.getTargetTriple());
  module->setDataLayout(machine.createDataLayout());
  return module;
}

void finish_module(llvm::Module& module, llvm::TargetMachine& machine, bool is_cold) {
  make_unwindable(module);
  std::string faults;
  if (llvm::raw_string_ostream stream(faults); llvm::verifyModule(module, &stream)) {
    throw std::logic_error("a bug in gfc made invalid LLVM IR: " + faults);
  }
  if (!is_cold) optimise(module, machine);
  release_vector_kernels(module);
}

std::unique_ptr<llvm::Module> optimised_module(const ir::Module& flat, llvm::LLVMContext& context,
                                               llvm::TargetMachine& machine) {
  ir::require_room_to_log(flat);
  auto module = empty_module(context, machine);
  lower(flat, *module, machine, ir::DebugInfo::none);
  finish_module(*module, machine, flat.is_cold);
  return module;
}

std::string compile(const ir::Module& flat, Form form, const std::string& target, ir::DebugInfo debug_info,
                    const Resources& resources) {
  ir::require_room_to_log(flat);
  initialise_targets();
  const llvm::Triple triple(target_triple(target));
  if (form != Form::object) return compile_whole(flat, form, triple, debug_info, nullptr);
  return can_join_objects(triple) ? object_from_pieces(flat, triple, debug_info, resources)
                                  : compile_whole(flat, form, triple, debug_info, resources.cache);
}

}  // namespace gfc::codegen
