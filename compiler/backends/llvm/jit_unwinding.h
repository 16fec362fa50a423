#pragma once

namespace llvm::orc {
class LLJIT;
}  // namespace llvm::orc

namespace gfc::codegen {

/// From now on, the process's unwinder knows the JIT's code for as long as that code exists, so that a backtrace from
/// inside an extern goes on into the game.
void register_unwind_tables(llvm::orc::LLJIT& jit);

}  // namespace gfc::codegen
