#pragma once

#include "ir/call_graph.h"
#include "ir/lower/frames.h"

namespace gfc::sbl {

/// By function: frames with only a size, which is no less than `lay_out_frame` would give. It is as if nothing shared
/// its bytes, which is quick to work out, and shows most monsters to be far below the limit.
/// Each call of an extern action is given room for a stand-in with a frame of `stand_in_size`.
std::vector<ir::Frame> frame_bounds(const ir::Module& module, const ir::CallGraph& graph,
                                    std::uint32_t stand_in_size = 0);

/// Scalar temporaries live in registers.
inline bool is_on_stack(const ir::Module& module, const ir::Local& local) {
  return !local.name.empty() || module.types.is_array(local.type);
}

/// Leaves a function only the instructions and the locals that count for frames, calls, sends and the stack.
void cut_down(const ir::Module& module, ir::Function& function);

}  // namespace gfc::sbl
