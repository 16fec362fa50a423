#include <cstdio>
#include <cstdlib>

#include "driver/command_line.h"
#include "registry/registry.h"

int main(int argc, char** argv) {
  gfc::registry::add_built_in_languages();
  const int status = gfc::driver::run_program(argc, argv);
#ifdef GFC_SANITISED
  return status;
#else
  // Static destructors only free memory, and LLVM has thousands. But a sanitiser looks for leaks after them.
  std::fflush(nullptr);
  std::_Exit(status);
#endif
}
