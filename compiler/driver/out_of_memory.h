#pragma once

namespace gfc::driver {

/// Prints the message, without allocating.
void report_out_of_memory();

/// From now on, an allocation that fails ends the process with a message and status 2. To unwind instead would risk
/// a signal: LLVM is not built for it, and JSON's destructors allocate.
void exit_when_out_of_memory();

}  // namespace gfc::driver
