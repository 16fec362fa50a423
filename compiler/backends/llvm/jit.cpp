#include "backends/llvm/jit.h"

#include <cstring>
#include <stdexcept>

#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/ExecutionEngine/Orc/CompileUtils.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>

#include "backends/llvm/abandonment.h"
#include "backends/llvm/data.h"
#include "backends/llvm/jit_descriptors.h"
#include "backends/llvm/jit_unwinding.h"
#include "backends/llvm/lower.h"
#include "backends/llvm/native.h"
#include "backends/llvm/pipeline.h"
#include "ir/abi/c_names.h"

namespace gfc::codegen {
namespace {

namespace orc = llvm::orc;

void require(llvm::Error error) {
  if (error) throw std::runtime_error("the JIT failed: " + llvm::toString(std::move(error)));
}

template <typename Value>
Value require(llvm::Expected<Value> expected) {
  require(expected.takeError());
  return std::move(*expected);
}

class Jit final : public ir::Executable {
 public:
  Jit(orc::JITTargetMachineBuilder host, std::unique_ptr<llvm::MemoryBuffer> object, const ir::Externs& externs);

  const sbl_type& type_of(const ir::Monster& monster) override {
    return *require(jit_->lookup(ir::EntryPoints(monster).type)).toPtr<const sbl_type*>();
  }
  decltype(sbl_program::log) log() override {
    return require(jit_->lookup(Data::log_name)).toPtr<decltype(sbl_program::log)>();
  }

 private:
  std::unique_ptr<orc::LLJIT> jit_;
};

orc::JITTargetMachineBuilder host_for(const ir::Module& flat) {
  initialise_targets();
  orc::JITTargetMachineBuilder host = require(orc::JITTargetMachineBuilder::detectHost());
  host.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
  host.setRelocationModel(llvm::Reloc::PIC_)
      .setCodeModel(llvm::CodeModel::Small)
      .setCodeGenOptLevel(backend_level(flat));
  return host;
}

Jit::Jit(orc::JITTargetMachineBuilder host, std::unique_ptr<llvm::MemoryBuffer> object, const ir::Externs& externs) {
  // Compiled code sees only the functions that it is given, and none of the process's.
  jit_ = require(orc::LLJITBuilder()
                     .setJITTargetMachineBuilder(std::move(host))
                     .setLinkProcessSymbolsByDefault(false)
                     .setPlatformSetUp(orc::setUpInactivePlatform)
                     .create());
  orc::LLJIT& jit = *jit_;
  register_unwind_tables(jit);
  orc::SymbolMap symbols;
  const auto define = [&](const std::string& name, auto* function) {
    symbols[jit.mangleAndIntern(name)] = orc::ExecutorSymbolDef::fromPtr(function, llvm::JITSymbolFlags::Exported);
  };
  define("bcmp", &std::memcmp);
  define("memcmp", &std::memcmp);
  define("memcpy", &std::memcpy);
  define("memmove", &std::memmove);
  define("memset", &std::memset);
  for (const auto& [name, function] : externs) define(name, function);
  require(jit.getMainJITDylib().define(orc::absoluteSymbols(std::move(symbols))));
  require(jit.addObjectFile(std::move(object)));
}

}  // namespace

std::unique_ptr<ir::Executable> jit_compile(const ir::Module& flat, const ir::Externs& externs) {
  orc::JITTargetMachineBuilder host = host_for(flat);
  const auto machine = require(host.createTargetMachine());
  llvm::LLVMContext context;
  const auto module = optimised_module(flat, context, *machine);
  return std::make_unique<Jit>(std::move(host), require(orc::SimpleCompiler(*machine)(*module)), externs);
}

std::unique_ptr<ir::Executable> jit_compile_successor(const ir::Module& flat, const ir::Externs& externs,
                                                      const KnownDescriptors& known,
                                                      std::function<bool()> is_abandoned) {
  orc::JITTargetMachineBuilder host = host_for(flat);
  const auto machine = require(host.createTargetMachine());
  AbandonmentGate gate(std::move(is_abandoned));
  llvm::LLVMContext context;
  context.setOptPassGate(gate);
  const auto module = empty_module(context, *machine);
  lower(flat, *module, *machine, ir::DebugInfo::none);
  if (!gate.has_closed()) finish_module(*module, *machine, flat.is_cold);
  if (gate.has_closed()) return nullptr;
  use_known_descriptors(flat, known, *module);
  gate.watch_code_generation(*module);
  auto object = require(orc::SimpleCompiler(*machine)(*module));
  return gate.has_closed() ? nullptr : std::make_unique<Jit>(std::move(host), std::move(object), externs);
}

}  // namespace gfc::codegen
