#pragma once

#include <unordered_set>

#include "ir/lower/layout.h"

namespace gfc::ir {

/// The waits, calls and forks of a module that its flat code can be resumed at.
using ResumePoints = std::unordered_set<const Instruction*>;

/// Gives each monster of the flat module its layout hash, and its schema (gfc/schema.h) if the module has those.
void add_schemas(const Module& source, const CallGraph& graph, const Layout& layout, const ResumePoints& resume_points,
                 Module& flat);

}  // namespace gfc::ir
