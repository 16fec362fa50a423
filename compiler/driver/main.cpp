#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "driver/command_line.h"
#include "driver/out_of_memory.h"

int main(int argc, char** argv) {
  // A closed pipe or a full quota is a write that fails, and is reported as one.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  gfc::driver::exit_when_out_of_memory();
  const auto status = static_cast<int>(gfc::driver::run_command_line(argc, argv));
#ifdef GFC_SANITISED
  return status;
#else
  // Static destructors only free memory, and LLVM has thousands. But a sanitiser looks for leaks after them.
  std::fflush(nullptr);
  std::_Exit(status);
#endif
}
