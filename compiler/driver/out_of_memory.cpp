#include "driver/out_of_memory.h"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <new>

#include "driver/commands.h"

namespace gfc::driver {
namespace {

[[noreturn]] void report_and_exit() {
  // Other threads are likely to run out too, and wait here.
  static std::mutex reporting;
  const std::scoped_lock lock(reporting);
  report_out_of_memory();
  std::_Exit(static_cast<int>(Status::failure));
}

}  // namespace

void report_out_of_memory() { std::fputs("gfc: error: out of memory\n", stderr); }

void exit_when_out_of_memory() { std::set_new_handler(report_and_exit); }

}  // namespace gfc::driver
