#include "languages/scene/check/conditions.h"

#include <algorithm>
#include <span>

#include "languages/scene/codes.h"
#include "languages/scene/functions.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

using runtime::sheep::Op;

struct Operand {
  /// A function that we do not know may give either.
  enum class Type { number, text, unknown } type;
  const syntax::Step* origin;
};

void check_argument(const FunctionSchema& function, const Parameter& parameter, const Operand& argument,
                    const Timeblocks& timeblocks, Diagnostics& diagnostics) {
  const auto& [step, span] = *argument.origin;
  const bool takes_text = parameter.type == Parameter::Type::text;
  if (argument.type == (takes_text ? Operand::Type::number : Operand::Type::text)) {
    diagnostics.report(codes::sif::wrong_type, span, "the {} that `{}` takes is {}", parameter.name, function.name,
                       takes_text ? "a string in quotes" : "a number");
  } else if (parameter.name == "timeblock" && step.op == Op::text && !timeblocks.contains(step.text)) {
    diagnostics.report(codes::sif::unknown_timeblock, span,
                       "`{}` is not a timeblock, so the call is never true; they are {}", excerpt(step.text),
                       listed(timeblocks.all(), "and"));
  }
}

Operand::Type check_call(const syntax::Step& call, std::span<const Operand> arguments, const Timeblocks& timeblocks,
                         Diagnostics& diagnostics) {
  const FunctionSchema* function = find_named(functions(), call.step.text);
  if (function == nullptr) {
    diagnostics
        .report(codes::sif::unknown_function, call.span, "`{}` is not a known Sheep function", excerpt(call.step.text))
        .suggest(names_in(functions()));
    return Operand::Type::unknown;
  }
  if (arguments.size() == function->parameters.size()) {
    for (std::size_t i = 0; i < arguments.size(); ++i)
      check_argument(*function, function->parameters[i], arguments[i], timeblocks, diagnostics);
  } else {
    diagnostics.report(codes::sif::wrong_type, call.span, "`{}` takes {}, but is given {}", function->signature(),
                       counted(function->parameters.size(), "argument"), arguments.size());
  }
  return function->answer == Answer::text ? Operand::Type::text : Operand::Type::number;
}

void require_number(const Operand& operand, Diagnostics& diagnostics) {
  if (operand.type != Operand::Type::text) return;
  diagnostics.report(codes::sif::wrong_type, operand.origin->span,
                     "a string can only be given to a function, or compared with another by `==` or `!=`");
}

}  // namespace

void check_condition(const syntax::Section& header, const Timeblocks& timeblocks, Section& section,
                     Diagnostics& diagnostics) {
  const std::size_t reported = diagnostics.count();
  // A call of a function that is like none that we know may be just as it was meant.
  std::size_t strangers = 0;
  std::vector<Operand> stack;
  section.condition.reserve(header.condition.size());
  for (const syntax::Step& written : header.condition) {
    const Op op = written.step.op;
    const std::span<const Operand> operands = std::span(stack).last(runtime::sheep::operand_count(written.step));
    Operand::Type type = op == Op::text ? Operand::Type::text : Operand::Type::number;
    if (op == Op::call) {
      type = check_call(written, operands, timeblocks, diagnostics);
      if (type == Operand::Type::unknown && diagnostics.last().fixes.empty()) ++strangers;
    } else if (op == Op::integer && written.step.number > INT32_MAX) {
      diagnostics.report(codes::sif::wrong_type, written.span, "a whole number can be at most {}", INT32_MAX);
    } else if ((op != Op::equal && op != Op::not_equal) ||
               std::ranges::count(operands, Operand::Type::number, &Operand::type) != 0) {
      for (const Operand& operand : operands) require_number(operand, diagnostics);
    }
    stack.resize(stack.size() - operands.size());
    stack.push_back({type, &written});
    section.condition.push_back(written.step);
  }
  if (!stack.empty()) require_number(stack.back(), diagnostics);
  section.is_in_doubt = diagnostics.count() != reported + strangers || (header.condition_text && stack.empty());
}

}  // namespace gfc::scene
