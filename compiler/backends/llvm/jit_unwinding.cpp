#include "backends/llvm/jit_unwinding.h"

#include <llvm/ExecutionEngine/Orc/EHFrameRegistrationPlugin.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>

#include "support/os/process.h"

namespace gfc::codegen {
namespace {

namespace orc = llvm::orc;

/// Calls the unwinder's `function` on the `.eh_frame` section whose range LLVM has serialised.
orc::shared::CWrapperFunctionResult call_unwinder(const char* function, const char* arguments, std::size_t size) {
  const auto call = [function](orc::ExecutorAddrRange section) -> llvm::Error {
    reinterpret_cast<void (*)(void*)>(os::shared_unwinder_function(function))(section.Start.toPtr<void*>());
    return llvm::Error::success();
  };
  using Signature = orc::shared::SPSError(orc::shared::SPSExecutorAddrRange);
  return orc::shared::WrapperFunction<Signature>::handle(arguments, size, call).release();
}

orc::shared::CWrapperFunctionResult add_tables(const char* arguments, std::size_t size) {
  return call_unwinder("__register_frame", arguments, size);
}

orc::shared::CWrapperFunctionResult remove_tables(const char* arguments, std::size_t size) {
  return call_unwinder("__deregister_frame", arguments, size);
}

}  // namespace

void register_unwind_tables(orc::LLJIT& jit) {
  // LLVM would register the tables with the private unwinder that is linked into libgfc, where no game looks. A system
  // without the shared one has no backtraces either.
  if (os::shared_unwinder_function("__register_frame") == nullptr) return;
  llvm::cast<orc::ObjectLinkingLayer>(jit.getObjLinkingLayer())
      .addPlugin(std::make_shared<orc::EHFrameRegistrationPlugin>(orc::ExecutorAddr::fromPtr(&add_tables),
                                                                  orc::ExecutorAddr::fromPtr(&remove_tables)));
}

}  // namespace gfc::codegen
