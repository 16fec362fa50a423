#include "ir/abi/interface.h"

#include <gfc/detail/interface.h>

#include "ir/abi/declarations.h"

namespace gfc::ir {

std::vector<Crossing> interface_of(const Module& flat, const std::function<bool(const Extern&)>& is_wanted) {
  std::vector<const Extern*> externs;
  for (const Extern& declared : flat.externs) {
    if (is_wanted(declared)) externs.push_back(&declared);
  }
  std::vector<Crossing> crossings;
  for (auto& [kind, index, name, signature, user] : bytecode::interface_of(FileDeclarations(flat, externs).file)) {
    using enum bytecode::Crossing::Kind;
    const Span span = kind == function   ? externs[index]->span
                      : kind == event    ? flat.events[index].span
                      : kind == variable ? flat.fields[flat.extern_variables[index]].span
                                         : flat.types[static_cast<Type>(index + 1)].span;
    crossings.push_back({std::move(name), std::move(signature), span, kind == function ? externs[index] : nullptr,
                         kind == enumeration ? crossings[user].span : Span()});
  }
  return crossings;
}

}  // namespace gfc::ir
