// Checks what can be written only in a test: `expect` and `map`.

#include <algorithm>

#include "languages/sbl/check/body_checker.h"

namespace gfc::sbl {
namespace {

/// Splits the condition of an `expect` into claims, one for each side of an `and`.
class ClaimChecker {
 public:
  explicit ClaimChecker(BodyChecker& body) : body_(body) {}

  void add(const syntax::Expression& condition) {
    if (const auto* chain = condition.as<syntax::Chain>()) return add(*chain, chain->links.size());
    claims.push_back({condition.span, check_value(body_, condition, Type::boolean)});
  }

  std::vector<typed::Expect::Claim> claims;

 private:
  /// Of a chain's first operand and its first `count` links.
  void add(const syntax::Chain& chain, std::size_t count) {
    if (count == 0) return add(*chain.first);
    const auto op_before = [&](std::size_t end) { return end > 0 ? chain.links[end - 1].op.text() : ""; };
    if (op_before(count) == "and") {
      std::size_t first = count;
      while (op_before(first) == "and") --first;
      add(chain, first);
      for (std::size_t i = first; i < count; ++i) add(chain.links[i].operand);
      return;
    }
    const syntax::Link& last = chain.links[count - 1];
    const Span span = chain.first->span.through(last.operand.span);
    if (!is_comparison(op_before(count)) || is_comparison(op_before(count - 1))) {
      claims.push_back({span, convert(body_, check_chain(body_, chain, count), Type::boolean, span)});
      return;
    }
    typed::Expression left = check_chain(body_, chain, count - 1),
                      right = check_operand(body_, last.operand, type_of(left));
    const auto [operation, result] =
        check_operation(body_, *find_operator(last.op.text()), last.op, type_of(left), type_of(right));
    if (result) {
      claims.push_back({span, std::move(left), typed::Link{operation, std::move(right)}});
    } else {
      claims.push_back({span, error_with(std::move(left), std::move(right))});
    }
  }

  BodyChecker& body_;
};

/// The rows must all be texts.
void read_map(BodyChecker& body, const syntax::Call& call) {
  std::vector<std::string_view> lines;
  lines.reserve(call.arguments.size());
  for (const syntax::Argument& row : call.arguments) lines.push_back(row.value.as<syntax::Text>()->value);
  TestBlock& test = *body.test();
  test.map_call = &call;
  try {
    test.map = runtime::sbl::ArenaMap::read(lines);
  } catch (const runtime::sbl::MapError& error) {
    body.report(codes::sbl::bad_map, test.span_of(error.place), "{}", error.what());
  }
}

}  // namespace

typed::Statement::Form check_expect(BodyChecker& body, const syntax::Expect& expect, Span keyword) {
  if (body.test() == nullptr) {
    body.report(codes::sbl::misplaced, keyword, "`expect` belongs in a `test`; in a monster, write `assert`")
        .guess("write `assert`", keyword, "assert");
    return typed::Nothing{};
  }
  ClaimChecker checker(body);
  checker.add(expect.condition);
  return typed::Expect{std::move(checker.claims)};
}

bool check_map(BodyChecker& body, const syntax::Expression& statement) {
  const auto* call = statement.as<syntax::Call>();
  if (body.test() == nullptr || call == nullptr || call->is_command() || call->callee.text() != "map" ||
      find_function(body.site, "map", "").item != nullptr)
    return false;

  const std::vector<syntax::Argument>& rows = call->arguments;
  const auto is_arena = [](const FileScope* file) { return file->source->is_built_in || file->source->lacks_modules; };
  const auto odd =
      std::ranges::find_if(rows, [](const syntax::Argument& row) { return row.value.as<syntax::Text>() == nullptr; });
  if (std::ranges::none_of(body.site.file->visible(), is_arena)) {
    body.report(codes::sbl::misplaced, call->callee, "a `map` is the arena's, so this file needs `use arena`");
  } else if (body.kind != CodeKind::test || !body.is_at_top() || body.test()->map) {
    body.report(codes::sbl::misplaced, call->callee, "a test has one `map`, outside any block");
  } else if (rows.empty() || odd != rows.end()) {
    body.report(codes::sbl::wrong_arguments, rows.empty() ? statement.span : odd->value.span,
                "`map` takes its lines, each in quotes");
  } else {
    read_map(body, *call);
  }
  return true;
}

}  // namespace gfc::sbl
