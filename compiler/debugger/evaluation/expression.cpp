#include <algorithm>

#include <gfc/sbl_values.h>

#include "debugger/evaluation/effects.h"
#include "debugger/evaluation/pure_code.h"
#include "languages/sbl/codes.h"
#include "languages/sbl/syntax/parse.h"
#include "support/text.h"

namespace gfc::debugger {
namespace {

constexpr std::string_view rule_on_effects = "the debugger evaluates only what has no effects";

/// Inside brackets, `=` only names an argument.
bool is_assignment(const Tokens& tokens) {
  int depth = 0;
  for (const Token& token : tokens) {
    if (token.kind != Token::Kind::punctuation) continue;
    const std::string_view text = token.text();
    if (text == "(" || text == ")") depth += text == "(" ? 1 : -1;
    if (depth == 0 && text.ends_with('=') && text.find_first_of("<>!") != 0 && text != "==") return true;
  }
  return false;
}

/// Why a statement that is sound, but is no expression, cannot be evaluated.
std::string refusal_of_statement(const Tokens& tokens) {
  if (is_assignment(tokens))
    return formatted("this assigns, and {}; compare with `==`, or set it in the list of variables", rule_on_effects);
  if (tokens.front().is("wait")) return formatted("this waits, and {}", rule_on_effects);
  return formatted("`{}` starts a statement, and the debugger evaluates only expressions", tokens.front().text());
}

/// Leaves out the line ends and the comments.
Tokens words_of(const SourceFile& text) {
  Tokens tokens = sbl::lex(text);
  std::erase_if(tokens, [](const Token& each) {
    return each.kind == Token::Kind::line_end || each.kind == Token::Kind::comment;
  });
  return tokens;
}

/// In brackets it is one expression, however many lines it has, and an `if` is the one that gives a value.
std::string in_brackets(std::string_view text) { return formatted("({}\n)", text); }

sbl::syntax::Expression parse_in_brackets(const SourceFile& bracketed, std::string_view text) {
  std::optional<sbl::syntax::Expression> parsed = sbl::parse_expression(bracketed.whole());
  if (parsed && parsed->is_parenthesised && parsed->span == bracketed.whole()) return std::move(*parsed);
  const SourceFile bare("expression", std::string(text));
  const Tokens tokens = words_of(bare);
  if (tokens.empty()) throw EvaluationError("there is nothing to evaluate");
  if (const std::optional<Diagnostic> mistake = sbl::first_mistake_in(bare.whole()))
    throw EvaluationError(mistake->message);
  if (sbl::parse_expression(bare.whole())) throw EvaluationError("the debugger evaluates one expression at a time");
  throw EvaluationError(refusal_of_statement(tokens));
}

const sbl::Monster* kind_named(const sbl::Program& program, std::string_view name) {
  const auto found = std::ranges::find(program.tables.monsters, name, &ir::Monster::name);
  return found == program.tables.monsters.end() ? nullptr : &program.monsters[found - program.tables.monsters.begin()];
}

/// The first is what the code at the place sees. Code outside the monster, such as a module's action, cannot name its
/// members, but a watch on one should go on working there, so those are tried second.
std::vector<sbl::Vantage> vantages_of(const sbl::Program& program, Span place, const sbl::Monster* running) {
  std::vector<sbl::Vantage> vantages;
  if (place.file != nullptr || running == nullptr) vantages.push_back(program.vantage_at(place, running));
  if (running != nullptr && (vantages.empty() || vantages.front().site.owner != running)) {
    vantages.push_back({{running->file, running, running}});
    if (vantages.size() > 1) {
      std::ranges::copy_if(vantages.front().locals, std::back_inserter(vantages.back().locals),
                           [](const sbl::Symbol* each) { return each->kind == sbl::Symbol::Kind::local; });
    }
  }
  // Without a body, `super` is refused: the version that it would call may never have been checked.
  for (sbl::Vantage& each : vantages) each.body = nullptr;
  return vantages;
}

PureCode compile_pure(sbl::Program& program, const EvaluationScope& scope, const SourceFile& bracketed,
                      std::string_view text, std::optional<ir::Type> wanted) {
  const sbl::syntax::Expression written = parse_in_brackets(bracketed, text);
  const sbl::Monster* running = kind_named(program, scope.monster);
  std::string mistake;
  bool lacks_name = true;
  for (const sbl::Vantage& vantage : vantages_of(program, scope.place, running)) {
    // As part of an action, what waits passes the checker, and is then refused like any other effect.
    const bool is_in_test = running != nullptr && running->test && vantage.site.owner == running;
    const sbl::CodeKind kind = is_in_test ? sbl::CodeKind::test : sbl::CodeKind::action;
    Diagnostics diagnostics;
    const sbl::typed::Expression checked = sbl::check_at(program, vantage, kind, written, wanted, diagnostics);
    const std::vector<Diagnostic> found = diagnostics.take();
    if (const auto error = std::ranges::find(found, Severity::error, &Diagnostic::severity); error != found.end()) {
      if (lacks_name) mistake = error->message;
      lacks_name = error->code == &codes::sbl::unknown_name;
      continue;
    }
    ir::Module module = sbl::lower_expression(program, vantage, kind, checked);
    if (const std::optional<std::string> effect = first_effect_in(module))
      throw EvaluationError(formatted("{}, and {}", *effect, rule_on_effects));
    if (checked.type == ir::Type::none) throw EvaluationError("this gives no value");
    return {std::move(module), vantage.locals};
  }
  throw EvaluationError(mistake);
}

}  // namespace

struct Expression::Code {
  Code(const sbl::Compiled& compiled, const EvaluationScope& scope, std::string_view written,
       std::optional<ir::Type> wanted)
      : text("expression", in_brackets(written)),
        pure(compile_pure(compiled.extensible_program(), scope, text, written, wanted)),
        type(pure.module().functions.front().result),
        gives_state(compiled.program().state_types.contains(type)) {}

  /// The code's spans point into it.
  SourceFile text;
  PureCode pure;
  ir::Type type;
  bool gives_state;
  bool is_for_storing = false;
};

Expression Expression::compile(const sbl::Compiled& program, const EvaluationScope& scope, std::string_view text) {
  return Expression(std::make_shared<Code>(program, scope, text, std::nullopt));
}

Expression Expression::condition(const sbl::Compiled& program, const EvaluationScope& scope, std::string_view text) {
  return Expression(std::make_shared<Code>(program, scope, text, ir::Type::boolean));
}

Expression Expression::new_value(const sbl::Compiled& program, const EvaluationScope& scope, std::string_view text,
                                 ir::Type type) {
  if (static_cast<std::size_t>(type) >= program.program().tables.types.all().size())
    throw EvaluationError("SBL has no way to write a value of this type");
  auto code = std::make_shared<Code>(program, scope, text, type);
  code->is_for_storing = true;
  return Expression(std::move(code));
}

EvaluatedValue Expression::evaluate(const LiveValues& values) const {
  const ir::Module& module = code_->pure.module();
  LiveReader live(values, module, {code_, &module.types});
  EvaluatedValue value{.type = code_->type, .bytes = code_->pure.run(live)};
  value.types = live.types();
  if (code_->is_for_storing) live.export_texts(value.type, value.bytes.data());
  // Through its parent's handle, an heir may be in a state that only its own type can name.
  if (code_->gives_state &&
      runtime::sbl::read<std::uint32_t>({nullptr, value.bytes.data()}) >= module.types[value.type].names.size()) {
    if (code_->is_for_storing) throw EvaluationError("this is a state that only an heir has");
    if (live.last_state_type() != ir::Type::none) value.type = live.last_state_type();
  }
  return value;
}

bool Expression::holds(const LiveValues& values) const { return evaluate(values).bytes.front() != std::byte{0}; }

}  // namespace gfc::debugger
