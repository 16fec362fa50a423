#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "driver/command_line.h"

int main(int argc, char** argv) {
  // A closed pipe or a full quota is a write that fails, and is reported as one.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  const auto status = static_cast<int>(gfc::driver::run_command_line(argc, argv));
  // Static destructors only free memory, and LLVM has thousands.
  std::fflush(nullptr);
  std::_Exit(status);
}
