#include "languages/sbl/check/bodies.h"

#include "languages/sbl/check/statements.h"
#include "languages/sbl/codes.h"

namespace gfc::sbl {
namespace {

Body::Kind kind_of(const syntax::Function& function) {
  switch (function.kind) {
    case syntax::Function::Kind::action: return Body::Kind::action;
    case syntax::Function::Kind::state: return Body::Kind::state;
    case syntax::Function::Kind::handler: return Body::Kind::handler;
    default: return Body::Kind::function;
  }
}

/// Frees statements that have been lowered, unless an heir will lower them too.
void release(const Program& program, syntax::Block& statements, const Site& site) {
  if (program.drops_code && (site.layer == nullptr || !site.layer->has_heirs)) statements = syntax::Block();
}

void write_function(Program& program, const Callable& callable) {
  const syntax::Function& written = *callable.declaration;
  Body body(program, callable.site, kind_of(written), callable.name, written.name.span,
            callable.result.value_or(Type::none));
  body.has_known_result = callable.result.has_value();
  body.replaced_function = callable.replaced;
  body.keyword = written.span;
  std::vector<Operand> parameters;
  for (std::size_t i = 0; i < callable.parameters.size(); ++i) {
    const std::optional<Type> type = callable.parameters[i].type;
    const syntax::Word name = written.ignores_arguments ? syntax::Word() : written.parameters[i].name;
    if (type) parameters.push_back(body.out.parameter({*type, std::string(name.text)}));
    if (!written.ignores_arguments) body.declare(name, type ? Value(parameters.back()) : std::nullopt, false, nullptr);
  }
  for (const Operand& parameter : parameters) {
    const ir::Types& types = program.module.types;
    if (body.kind == Body::Kind::handler && types.has_names(types.innermost(parameter.type)))
      body.out.emit({ir::Op::check_range, {}, {parameter}});
  }
  Statements(body).block(*written.body);
  if (body.out.can_run() && body.out.result_type() != Type::none && !written.is_damaged) {
    body.report(codes::sbl::missing_return, written.name.span, "`{}` can reach its end without returning {}",
                written.name.text, program.describe(body.out.result_type()));
  }
  if (body.out.is_reachable() && body.out.result_type() != Type::none) {
    // The end after a fork that never ends needs no `return` in the source, but does in the IR.
    const Operand zero = body.out.local({body.out.result_type()});
    body.out.emit({ir::Op::zero, zero});
    body.out.emit({ir::Op::return_, {}, {zero}});
  }
  body.finish(*callable.id);
  release(program, *written.body, callable.site);
}

}  // namespace

void write_functions(Program& program) {
  for (; !program.unwritten.empty(); program.unwritten.pop_front()) write_function(program, *program.unwritten.front());
}

void write_guards(Program& program, syntax::Block& guards, const Site& site, const std::string& owner,
                  std::vector<ir::FunctionId>& functions) {
  for (const syntax::Statement& guard : guards) {
    Body body(program, site, Body::Kind::guard, formatted("{}.when.{}", owner, functions.size()),
              guard.span.through(guard.expressions.front().span));
    Statements(body).conditional(guard);
    body.finish(functions.emplace_back(program.module.add_function({})));
  }
  release(program, guards, site);
}

}  // namespace gfc::sbl
