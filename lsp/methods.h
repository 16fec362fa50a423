#pragma once

#include "lsp/session.h"

namespace gfc::lsp {

/// The answer to `initialize`.
Json capabilities_for(const Session& session);

/// Answers any request that is not about the life of the server. Throws Error for a method that it does not know.
Json answer(const std::string& method, Request& request);

}  // namespace gfc::lsp
