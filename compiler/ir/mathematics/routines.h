#pragma once

#include "ir/mathematics/term.h"

/// The formulas behind Library::Routine, which states their contracts. None branches, so each folds to a constant, and
/// each works out every case for every input before it chooses one.
namespace gfc::ir::mathematics {

Term round_down(Term x);
Term round_up(Term x);
Term round_to_nearest(Term x);
Term exact_remainder(Term x, Term y);

Term sine(Term degrees, int quarter_turns_ahead);
Term tangent(Term degrees);
Term arc_sine(Term x);
Term arc_cosine(Term x);
Term arc_tangent(Term y, Term x);

Term exponential(Term x);
Term logarithm(Term x);
Term power(Term x, Term y);

Term interpolate(Term from, Term to, Term fraction);

}  // namespace gfc::ir::mathematics
