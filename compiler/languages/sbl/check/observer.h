#pragma once

#include "languages/sbl/check/scopes.h"

namespace gfc::sbl {

class Body;
class Program;

/// Is told what the checker makes of each name, so that an editor needs no second copy of the rules of scope.
/// Inherited code is checked once for each heir, so the same may be told again. As it is, it does nothing.
class Observer {
 public:
  virtual ~Observer() = default;

  /// A declaration is known by the span of its name.
  virtual void refer(Span /*use*/, Span /*declaration*/) {}
  /// One declaration takes the place of another because of its name.
  virtual void stand_in(Span /*declaration*/, Span /*original*/) {}
  virtual void call_built_in(const syntax::Word& /*name*/) {}
  virtual void declare_local(const Symbol& /*local*/) {}
  virtual void pass_by_position(const syntax::Expression& /*argument*/, const syntax::Variable& /*parameter*/) {}

  /// A value's name that is no variable's or constant's, and so is a state, is built in, or is wrong.
  virtual void seek_value(Body& /*body*/, const syntax::Word& /*name*/) {}
  /// What follows a dot after a value, or after the name of a type.
  virtual void seek_field(Type /*of*/, const syntax::Word& /*name*/) {}
  virtual void seek_member(const NamedType& /*of*/, const syntax::Word& /*name*/) {}

  /// Comes last. Nothing that it was told of outlives this call.
  virtual void finish(Program& /*program*/) {}
};

}  // namespace gfc::sbl
