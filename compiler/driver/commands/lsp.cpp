#include "driver/commands/commands.h"
#include "lsp/server.h"
#include "report/explanations.h"
#include "support/os/streams.h"

namespace gfc::driver {
namespace {

Status serve_editor(const Arguments& /*arguments*/) {
  return lsp::serve({os::standard_input, os::standard_output, GFC_VERSION, explanation_page}) ? Status::done
                                                                                              : Status::errors;
}

}  // namespace

Command lsp_command() {
  return {{"lsp",
           "Be an editor's language server, on standard input and output",
           "  gfc lsp                              what an editor runs; docs/editors.md has the set-up",
           {{"--stdio", "Changes nothing; some editors add it"}}},
          serve_editor};
}

}  // namespace gfc::driver
