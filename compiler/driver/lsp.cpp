#include <unistd.h>

#include "driver/commands.h"
#include "driver/explanations.h"
#include "lsp/server.h"

namespace gfc::driver {

Status serve_editor() {
  return lsp::serve({STDIN_FILENO, STDOUT_FILENO, GFC_VERSION, explanation_page}) ? Status::done : Status::errors;
}

}  // namespace gfc::driver
