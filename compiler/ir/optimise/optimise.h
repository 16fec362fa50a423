#pragma once

#include "ir/pieces/linkage.h"

/// What is done to a flat module before LLVM or the interpreter gets it. The interpreter needs all of it. LLVM gains
/// what it would not find: it does not thread jumps round a loop, and a tick's changes of state are one.
namespace gfc::ir {

/// Only puts a function in the form that the passes and the back ends take.
void normalise(const Module& flat, Function& function);

/// The same behaviour, down to each byte of a monster and each call of the host, in fewer instructions. Functions and
/// monsters keep their indices, but a function that nothing calls any more is left empty.
Module optimised(Module flat);

/// The same for the module of a piece. It inlines no linked function, and leaves none empty.
void optimise_piece(Module& piece, const std::vector<Linkage>& linkage);

}  // namespace gfc::ir
