#include <cstring>
#include <stdexcept>

#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>

#include "backends/llvm/data.h"
#include "backends/llvm/jit_unwinding.h"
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
  Jit(const ir::Module& flat, const ir::Externs& externs);

  const sbl_type& type_of(const ir::Monster& monster) override {
    return *require(jit_->lookup(ir::EntryPoints(monster).type)).toPtr<const sbl_type*>();
  }
  decltype(sbl_program::log) log() override {
    return require(jit_->lookup(Data::log_name)).toPtr<decltype(sbl_program::log)>();
  }

 private:
  std::unique_ptr<orc::LLJIT> jit_;
};

Jit::Jit(const ir::Module& flat, const ir::Externs& externs) {
  initialise_targets();
  orc::JITTargetMachineBuilder host = require(orc::JITTargetMachineBuilder::detectHost());
  host.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
  host.setRelocationModel(llvm::Reloc::PIC_)
      .setCodeModel(llvm::CodeModel::Small)
      .setCodeGenOptLevel(backend_level(flat));
  auto context = std::make_unique<llvm::LLVMContext>();
  auto module = optimised_module(flat, *context, *require(host.createTargetMachine()));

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
  require(jit.addIRModule({std::move(module), std::move(context)}));
}

}  // namespace

std::unique_ptr<ir::Executable> jit_compile(const ir::Module& flat, const ir::Externs& externs) {
  return std::make_unique<Jit>(flat, externs);
}

}  // namespace gfc::codegen
