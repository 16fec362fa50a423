#pragma once

#include <functional>
#include <string>

#include "core/code.h"

namespace gfc::lsp {

struct Options {
  /// File descriptors.
  int input;
  int output;
  std::string version;
  /// A page of Markdown.
  std::function<std::string(const Code&)> explain;
};

/// Speaks LSP 3.17 until the client says `exit`, or is gone. Gives whether it asked for a `shutdown` first.
bool serve(const Options& options);

}  // namespace gfc::lsp
