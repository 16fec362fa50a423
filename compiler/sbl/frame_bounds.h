#pragma once

#include "ir/call_graph.h"
#include "ir/frames.h"

namespace gfc::sbl {

/// By function: frames with only a size, which is no less than `lay_out_frame` would give. It is as if nothing shared
/// its bytes, which is quick to work out, and shows most monsters to be far below the limit.
std::vector<ir::Frame> frame_bounds(const ir::Module& module, const ir::CallGraph& graph);

/// Leaves a function its locals, and only the instructions that `frame_bounds` and a CallGraph look at.
void cut_down(ir::Function& function);

}  // namespace gfc::sbl
