#include <csignal>

#include "driver/command_line.h"

int main(int argc, char** argv) {
  // A closed pipe or a full quota is a write that fails, and is reported as one.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return static_cast<int>(gfc::driver::run_command_line(argc, argv));
}
