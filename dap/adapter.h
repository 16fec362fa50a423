#pragma once

#include <string_view>

namespace gfc::dap {

/// The message of an error response starts with this if the fault is gfc's own.
inline constexpr std::string_view internal_error = "internal error: ";

/// Speaks the Debug Adapter Protocol on two file descriptors, until the client disconnects or is gone.
void serve(int input, int output);

}  // namespace gfc::dap
