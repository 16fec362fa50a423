#pragma once

#include <map>
#include <set>

#include "core/diagnostics.h"
#include "languages/sbl/typed/program.h"

/// Warnings of whole numbers where a fraction is meant.
namespace gfc::sbl {

/// Finds the divisions of ints whose results become floats. Whether one is meant depends on the code around it, so they
/// are gathered while the program is checked, and reported afterwards.
class IntDivisions {
 public:
  /// Notes any operator between two ints. `code` is the heading of the body that it is in.
  void add_operation(Span code, Span op, Span right);
  /// Says that an int becomes a float, or with `is_meant`, that the author asks for just that.
  void make_float(ir::Module& tables, const typed::Expression& value, bool is_meant = false);
  /// The same for the part of a chain that is on the left of an operator.
  void make_float(ir::Module& tables, const typed::Expression& first, std::span<const typed::Link> links,
                  bool is_meant = false);
  void report(Diagnostics& diagnostics) const;

 private:
  struct Division {
    Span code, op, divisor;
    bool is_suspect = false;
  };

  /// By the place of the operator.
  std::map<const char*, Division> divisions_;
  /// For each `%`, the place of its body and the text of its divisor.
  std::set<std::pair<const char*, std::string_view>> remainders_;
};

/// For the checked argument of `chance`, and its text.
void warn_of_certain_chance(ir::Module& tables, const typed::Expression& probability, const syntax::Expression& written,
                            Diagnostics& diagnostics);

}  // namespace gfc::sbl
