#include "debugger/evaluation/evaluation.h"
#include "languages/sbl/syntax/parse.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::debugger {
namespace {

/// For a text that starts with a brace: where that is closed. Braces in the expression's texts do not count.
std::size_t closing_brace_in(std::string_view text) {
  const SourceFile file("message", std::string(text));
  std::size_t depth = 0;
  for (const Token& token : sbl::lex(file)) {
    if (token.is("{")) ++depth;
    if (token.is("}") && --depth == 0) return token.span.begin;
  }
  throw EvaluationError("a `{` in this message is not closed; for the brace itself, write `{{`");
}

}  // namespace

LogMessage::LogMessage(const sbl::Compiled& program, const EvaluationScope& scope, std::string_view text) {
  const std::string whole = well_formed(text);
  std::string plain;
  for (std::string_view rest = whole; !rest.empty();) {
    const bool is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
    if (is_doubled || rest.front() != '{') {
      plain += rest.front();
      rest.remove_prefix(is_doubled ? 2 : 1);
      continue;
    }
    const std::size_t end = closing_brace_in(rest);
    parts_.emplace_back(std::exchange(plain, {}));
    parts_.emplace_back(Expression::compile(program, scope, rest.substr(1, end - 1)));
    rest.remove_prefix(end + 1);
  }
  parts_.emplace_back(std::move(plain));
}

std::string LogMessage::write(const LiveValues& values,
                              const std::function<std::string(const EvaluatedValue&)>& show) const {
  std::string message;
  for (const auto& part : parts_) {
    try {
      const auto* expression = std::get_if<Expression>(&part);
      message += expression != nullptr ? show(expression->evaluate(values)) : std::get<std::string>(part);
    } catch (const EvaluationError& error) {
      message += formatted("<{}>", error.what());
    }
  }
  return message;
}

}  // namespace gfc::debugger
