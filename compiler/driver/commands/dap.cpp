#include "dap/adapter.h"
#include "driver/commands/commands.h"
#include "support/os/streams.h"

namespace gfc::driver {
namespace {

Status serve_debugger(const Arguments& /*arguments*/) {
  dap::serve(os::standard_input, os::standard_output);
  return Status::done;
}

}  // namespace

Command dap_command() {
  return {{"dap", "Be an editor's debug adapter, on standard input and output",
           "  gfc dap                              what an editor runs; docs/debugging.md has the set-up"},
          serve_debugger};
}

}  // namespace gfc::driver
