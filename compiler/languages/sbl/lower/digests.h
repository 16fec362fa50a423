#pragma once

#include "languages/sbl/syntax/comments.h"
#include "languages/sbl/typed/builtins.h"
#include "languages/sbl/typed/operators.h"
#include "languages/sbl/typed/program.h"
#include "support/hash.h"

/// The hashes of expressions that outline.cpp makes its nodes from.
namespace gfc::sbl {

/// The two hashes of a Node.
struct Digest {
  Hash shape, exact;

  Digest& add(const auto& part) {
    shape.add(part);
    exact.add(part);
    return *this;
  }
  Digest& add(const Digest& part) {
    shape.add(part.shape.value());
    exact.add(part.exact.value());
    return *this;
  }
};

inline Digest digest_of(std::string_view word) { return Digest().add(word); }

/// Whether it is a literal, perhaps with the minus or the conversion that tuning a number can add.
inline bool is_signed_literal(const typed::Expression& expression) {
  if (const auto* conversion = expression.as<typed::Conversion>()) return is_signed_literal(*conversion->operand);
  const auto* unary = expression.as<typed::Unary>();
  return (unary != nullptr && unary->is_negation ? *unary->operand : expression).as<typed::Literal>() != nullptr;
}

/// Hashes expressions, and collects the calls in them that can wait.
class ExpressionDigester {
 public:
  struct WaitingCall {
    const typed::Expression* call;
    Digest digest;
  };
  /// A condition without the `not` or the negated comparison at its top, so that an `if` can be turned round.
  struct Condition {
    Digest digest;
    bool is_negated;
  };

  ExpressionDigester(const Body& body, const ir::Types& types) : body_(body), types_(types) {}

  Digest of(const typed::Expression& expression) {
    return std::visit([&](const auto& form) { return of(form, expression); }, expression.form);
  }
  Digest of(const Box<typed::Expression>& expression) { return expression ? of(*expression) : Digest(); }

  Digest of_all(Digest digest, const std::vector<typed::Expression>& expressions) {
    for (const typed::Expression& expression : expressions) {
      if (expression.as<typed::Default>() == nullptr) digest.add(of(expression));
    }
    return digest;
  }

  Condition of_condition(const typed::Expression& condition) {
    static const std::map<std::string_view, std::string_view> opposites{{"!=", "=="}, {">=", "<"}, {"<=", ">"}};
    if (const auto* unary = condition.as<typed::Unary>()) {
      const Condition inner = of_condition(*unary->operand);
      return {inner.digest, !inner.is_negated};
    }
    const auto* chain = condition.as<typed::Chain>();
    const auto opposite =
        chain != nullptr ? opposites.find(chain->links.back().operation.op->spelling) : opposites.end();
    if (opposite == opposites.end()) return {of(condition), false};
    return {of_chain(*chain, opposite->second), true};
  }

  std::uint64_t name_of(const auto& member) {
    const auto [known, is_new] = names_.try_emplace(&member);
    if (is_new) {
      const std::vector<std::string> former = former_names_of(member);
      known->second = Hash().add(former.empty() ? member.declared_at().text() : former.front()).value();
    }
    return known->second;
  }

  /// In written order.
  std::vector<WaitingCall> waiting_calls;
  Hash wording;

 private:
  using Whole = const typed::Expression&;

  /// Zeros and defaults say nothing about which statement this is.
  static Digest of(const auto& /*form*/, Whole /*whole*/) { return {}; }

  Digest of(const typed::Literal& literal, Whole /*whole*/) {
    const auto [kind, type, bits] = literal.value;
    Digest digest = digest_of("literal");
    if (is_number(type)) {
      digest.exact.add(bits);
    } else if (type == Type::text) {
      digest.exact.add(types_[type].names[bits]);
      wording.add(types_[type].names[bits]);
    } else {
      types_.has_names(type) ? digest.add(types_[type].names[bits]) : digest.add(bits);
    }
    return digest;
  }

  Digest of(const typed::Variable& variable, Whole /*whole*/) {
    const Symbol& symbol = *variable.symbol;
    return symbol.kind == Symbol::Kind::local || symbol.kind == Symbol::Kind::argument ? digest_of(symbol.name.text())
                                                                                       : Digest().add(name_of(symbol));
  }

  static Digest of(const typed::Property& property, Whole /*whole*/) {
    return digest_of("property").add(static_cast<std::uint64_t>(property));
  }

  Digest of(const typed::Access& access, Whole /*whole*/) {
    Digest digest = of(access.base);
    for (const typed::Step& step : access.steps) {
      const auto* element = std::get_if<typed::Step::Index>(&step.form);
      element != nullptr ? digest.add(of(element->index)) : digest.add(step.span.text());
    }
    return digest;
  }

  Digest of(const typed::Array& array, Whole /*whole*/) { return of_all(digest_of("array"), array.elements); }
  Digest of(const typed::Conversion& conversion, Whole /*whole*/) { return of(conversion.operand); }
  Digest of(const typed::Chain& chain, Whole /*whole*/) {
    return of_chain(chain, chain.links.back().operation.op->spelling);
  }

  Digest of(const typed::Unary& unary, Whole whole) {
    Digest digest = of(unary.operand);
    if (!is_signed_literal(whole)) return digest.add(unary.is_negation ? "-" : "not");
    digest.exact.add("-");
    return digest;
  }

  Digest of(const typed::Call& call, Whole whole) {
    const Callable* callee = call.callee != nullptr ? call.callee : body_.replaced;
    // Only where an action is cancellable does a branch that has finished clear its resume word.
    if (!callee->declaration->cancellable.empty()) wording.add("cancellable");
    if (!callee->declaration->suspendable.empty()) wording.add("suspendable");
    const std::size_t place = waiting_calls.size();
    if (callee->declaration->can_wait()) waiting_calls.push_back({&whole});
    const Digest digest = of_all(Digest().add(name_of(*callee)).add(callee->first_label()), call.arguments);
    if (callee->declaration->can_wait()) waiting_calls[place].digest = digest;
    return digest;
  }

  Digest of(const typed::BuiltinCall& call, Whole /*whole*/) {
    if (call.builtin->takes == Builtin::Takes::array) wording.add(types_[call.arguments.front().type].length);
    return of_all(digest_of(call.builtin->name), call.arguments);
  }

  Digest of(const typed::ListChange& change, Whole whole) {
    Digest digest = digest_of(whole.span.text()).add(of(change.list));
    return digest.add(of(change.argument));
  }

  Digest of(const typed::Contains& test, Whole /*whole*/) {
    Digest digest = digest_of("in").add(of(test.element));
    return digest.add(of(test.items));
  }

  Digest of(const typed::Conditional& conditional, Whole /*whole*/) {
    return of_all(digest_of("if"), conditional.parts);
  }

  Digest of(const typed::KindTest& test, Whole whole) {
    return digest_of(whole.span.text()).add(of(test.entity)).add(test.kind->written->name.text());
  }

  Digest of(const typed::InGroup& test, Whole /*whole*/) {
    Digest digest = digest_of("in group").add(of(test.state));
    digest.exact.add(test.group);
    return digest;
  }

  Digest of(const typed::Spawn& spawn, Whole /*whole*/) {
    Digest digest = digest_of("spawn").add(spawn.kind != nullptr ? spawn.kind->written->name.text() : "");
    for (const auto& [variable, value] : spawn.settings)
      variable != nullptr ? digest.add(of(value)) : digest = of_all(digest, value.as<typed::Call>()->arguments);
    return digest;
  }

  Digest of_chain(const typed::Chain& chain, std::string_view last_operator) {
    Digest digest = of(chain.first);
    for (const typed::Link& link : chain.links)
      digest.add(&link == &chain.links.back() ? last_operator : link.operation.op->spelling).add(of(link.operand));
    return digest;
  }

  const Body& body_;
  const ir::Types& types_;
  /// By Symbol or Callable, the hash of the first name that it had.
  std::unordered_map<const void*, std::uint64_t> names_;
};

}  // namespace gfc::sbl
