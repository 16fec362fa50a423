#pragma once

#include "ir/lower/flat_writer.h"
#include "ir/schema/schema.h"

namespace gfc::ir {

/// Gives the flat form of a function, and defines its walkers. One that waits becomes a stackless coroutine, and the
/// instructions that it can be resumed at are added to `resume_points`.
Function write_flat_function(const FlatPlan& plan, FunctionId id, ResumePoints& resume_points);

}  // namespace gfc::ir
