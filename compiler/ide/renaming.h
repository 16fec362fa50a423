#pragma once

#include "ide/workspace.h"

namespace gfc {

/// Throws Failure, with the reason, if the symbol can have no other name.
void require_renamable(const Symbol& symbol);

/// The edits that give another name to what the text at `name` stands for, in the order of paths and positions. They
/// include those that a language adds as KnockOnEdits.
///
/// No language has to say which names are allowed, or how its scopes work. The edits are tried on a copy, and this
/// throws Failure, with the reason, unless just the same places then name the symbol and there is no new error.
std::vector<Edit> rename(Workspace& workspace, Span name, const std::string& new_name,
                         const std::stop_token& cancellation);

}  // namespace gfc
