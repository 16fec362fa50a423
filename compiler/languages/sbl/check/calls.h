#pragma once

#include "languages/sbl/check/body.h"

namespace gfc::sbl {

/// Lowers a call or a command, of a declared function or a built-in one.
Value lower_call(Body& body, const syntax::Expression& call);

void lower_send(Body& body, const syntax::Statement& send);

/// How a function of this name is called, such as `look for target [within range]`; absent if there is none.
std::optional<std::string> usage_of(const Body& body, std::string_view name);

}  // namespace gfc::sbl
