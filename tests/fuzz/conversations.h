#pragma once

#include <functional>

#include "support/json.h"
#include "support/scratch.h"

/// What the targets for the language server and the debug adapter share.
namespace gfc::test::fuzz {

/// Has `serve` read each line as a message, and gives the messages that it writes. A line that starts with `!` is sent
/// without a header, to try the framing. The streams are kept in the folder.
std::vector<Json> replies_to(const std::string& lines, const Scratch& folder,
                             const std::function<void(int input, int output)>& serve);

}  // namespace gfc::test::fuzz
