#include "codegen/jit_unwinding.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>

#include <llvm/ExecutionEngine/Orc/EHFrameRegistrationPlugin.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>

namespace gfc::codegen {
namespace {

namespace orc = llvm::orc;

/// The shared libgcc, which glibc's `backtrace` also loads by name. LLVM would register the tables with the private
/// copy that is linked into libgfc, where no game looks. Null on a system without it, which has no backtraces either.
void* shared_unwinder() {
  static void* const library = dlopen(LIBGCC_S_SO, RTLD_NOW);
  return library;
}

/// Calls the unwinder's `function` on the `.eh_frame` section whose range LLVM has serialised.
orc::shared::CWrapperFunctionResult call_unwinder(const char* function, const char* arguments, std::size_t size) {
  const auto call = [function](orc::ExecutorAddrRange section) -> llvm::Error {
    reinterpret_cast<void (*)(void*)>(dlsym(shared_unwinder(), function))(section.Start.toPtr<void*>());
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
  if (shared_unwinder() == nullptr) return;
  llvm::cast<orc::ObjectLinkingLayer>(jit.getObjLinkingLayer())
      .addPlugin(std::make_shared<orc::EHFrameRegistrationPlugin>(orc::ExecutorAddr::fromPtr(&add_tables),
                                                                  orc::ExecutorAddr::fromPtr(&remove_tables)));
}

}  // namespace gfc::codegen
