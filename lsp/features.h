#pragma once

#include "lsp/session.h"

/// The answers to requests, by the file that has them.
namespace gfc::lsp {

// completion.cpp
Json complete(FileRequest& request);
Json help_with_signature(FileRequest& request);

// navigation.cpp
Json hover(FileRequest& request);
Json definition(FileRequest& request);
Json references(FileRequest& request);
Json highlights(FileRequest& request);
Json links(FileRequest& request);

// editing.cpp
Json code_actions(FileRequest& request);
Json prepare_rename(FileRequest& request);
Json rename(FileRequest& request);
Json format(FileRequest& request);

// structure.cpp
Json outline(FileRequest& request);
Json workspace_symbols(Request& request);
Json folding_ranges(FileRequest& request);

// decorations.cpp
Json semantic_tokens(FileRequest& request);
Json inlay_hints(FileRequest& request);

}  // namespace gfc::lsp
