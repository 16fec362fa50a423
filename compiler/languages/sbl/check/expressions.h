#pragma once

#include "languages/sbl/check/body.h"

namespace gfc::sbl {

/// Lowers expressions. The operand that it gives never changes afterwards, whatever is evaluated next.
class Expressions {
 public:
  explicit Expressions(Body& body) : body_(body), program_(body.program), out_(body.out) {}

  /// The result may be of type `none`. `hint` only guides the type of an array literal.
  Value any(const syntax::Expression& expression, std::optional<Type> hint = {});
  /// It must give a value, and if there is a `wanted` type, one that converts to it.
  Value value(const syntax::Expression& expression, std::optional<Type> wanted = {});
  Value constant(const syntax::Expression& expression, std::optional<Type> wanted, std::string_view what);

  /// Of a chain's first `count` operands.
  Value chain(const syntax::Expression& expression, std::size_t count);

  /// Where a value lies, with its indices evaluated and checked.
  struct Location {
    ir::Place place;
    /// The declaration that it is part of, if it has one.
    std::optional<Symbol> symbol;
  };
  std::optional<Location> locate(const syntax::Expression& expression);

 private:
  Value dispatch(const syntax::Expression& expression, std::optional<Type> hint);
  Value literal(const syntax::Expression& expression, bool is_negated);
  Value array(const syntax::Expression& expression, std::optional<Type> hint);
  Value short_circuit(const syntax::Word& op, Value left, const syntax::Expression& right);
  Value read(const std::optional<Location>& location);

  std::optional<Location> locate_name(const syntax::Word& name);
  std::optional<Location> locate_symbol(Symbol& symbol, Span use);
  bool is_ready(Symbol& variable, Span use);
  bool report_bare_member(const syntax::Word& name);
  Value builtin_value(const syntax::Word& name);
  Value enum_member(const NamedType& type, const syntax::Word& member);
  bool step_into(Location& location, const syntax::Expression& suffix);

  Body& body_;
  Program& program_;
  ir::Builder& out_;
};

/// For an array or a call that could do with fewer operands.
void warn_of_decimal_commas(Body& body, const syntax::Expression& list);

}  // namespace gfc::sbl
