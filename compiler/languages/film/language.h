#pragma once

#include "core/language.h"
#include "languages/film/model.h"

namespace gfc::film {

struct Verdict;

const Language& language();

/// Any may be null. Unless they make a whole film they are only checked. A KiCad netlist needs no cross-reference.
struct DrawingFiles {
  const SourceFile* axi;
  const SourceFile* netlist;
  const SourceFile* cross_reference;
};

std::unique_ptr<Analysis> analyse_drawing(const DrawingFiles& files, Context& context);
std::unique_ptr<Analysis> analyse_master_list(const SourceFile& file, Context& context);

/// Whether it is just what gfc would write for the film in it, with no comment or other sign of a person's hand.
bool is_generated(const SourceFile& master_list);

/// The film in an analysis by this language. Throws Failure where its files did not make a whole one.
const Film& film_of(const Analysis& analysis);
const Verdict& verdict_of(const Analysis& analysis);

}  // namespace gfc::film
