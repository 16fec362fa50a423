#include "languages/sbl/ide/symbols.h"

#include <algorithm>
#include <set>
#include <utility>

#include "languages/sbl/check/body.h"
#include "languages/sbl/ide/descriptions.h"
#include "languages/sbl/ide/keywords.h"
#include "languages/sbl/ide/outline.h"
#include "languages/sbl/syntax/durations.h"
#include "languages/sbl/syntax/parse.h"
#include "languages/sbl/syntax/spellings.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

using Role = Occurrence::Role;
using Form = syntax::Expression::Kind;

bool is_literal(const syntax::Expression& value) {
  return value.kind <= Form::text || (value.kind == Form::unary && is_literal(value.operands.front()));
}

/// A name can be used before it is declared, and has its type only later, so all is settled at the end.
class Indexer final : public Observer {
 public:
  explicit Indexer(Index& index) : index_(index) {}

  void refer(Span use, Span declaration) override { mentions_.push_back({use, Role::use, declaration}); }
  void stand_in(Span declaration, Span original) override { mentions_.push_back({declaration, Role::tie, original}); }
  void declare_local(const Symbol& local) override { locals_.push_back(local); }
  void seek_field(Type of, const syntax::Word& name) override { fields_.emplace_back(of, name); }

  void call_built_in(const syntax::Word& name) override {
    const BuiltinFunction* function = find_builtin_function(name.text);
    index_.use_built_in(name.span, function, [&] { return describe(*function); });
  }

  void pass_by_position(const syntax::Expression& argument, const syntax::Variable& parameter) override {
    if (is_literal(argument)) index_.hint(argument.span, Hint::Kind::parameter, std::string(parameter.name.text));
  }

  void seek_value(Body& body, const syntax::Word& name) override {
    if (body.monster() != nullptr && body.site.owner->states.members.contains(name.text))
      return seek_member(body.site.owner->states, name);
    use_built_in_value(name);
  }

  void seek_member(const NamedType& of, const syntax::Word& name) override {
    if (const auto member = of.members.find(name.text); member != of.members.end())
      refer(name.span, of.member_spans[member->second]);
  }

  void finish(Program& program) override {
    declare_types(program);
    for (const Callable& callable : program.callables) declare(callable);
    for (const Symbol& symbol : program.symbols) declare(program, symbol);
    for (const Symbol& local : locals_) declare(program, local);
    for (const auto& [type, name] : fields_) use_field(program, type, name);
    for (const auto& [span, role, declaration] : mentions_) {
      if (const auto symbol = declared_.find(declaration.text().data()); symbol != declared_.end())
        index_.add(span, role, symbol->second);
    }
    const Source& file = *program.files.back().source;
    const Tokens tokens = lex(*file.file);
    outline(file.syntax, tokens, index_);
    add_words(tokens, program);
  }

 private:
  struct Mention {
    Span span;
    Role role;
    Span declaration;
  };

  /// Only the first time counts, which for inherited code is that of its own monster.
  bool declare(Span name, const auto& describe_it) {
    const auto [entry, is_new] = declared_.try_emplace(name.text().data());
    if (is_new) entry->second = index_.declare(describe_it());
    return is_new;
  }

  /// Several files may declare one extern.
  void tie_extern(Span name, std::string_view kind, std::string_view first_label = {}) {
    const auto [first, is_new] = externs_.try_emplace({name.text(), kind, first_label}, name);
    if (!is_new) stand_in(name, first->second);
  }

  void declare_types(const Program& program) {
    for (const NamedType& type : program.enums) {
      declare(type.span, [&] { return describe(type); });
      for (std::uint32_t i = 0; i < type.member_spans.size(); ++i)
        declare(type.member_spans[i], [&] { return describe_member(type, i); });
    }
    for (const MemberScope& monster : program.monsters) {
      if (monster.written != nullptr) declare(monster.states.span, [&] { return describe(monster.states); });
    }
  }

  void declare(const Callable& callable) {
    const syntax::Function& written = *callable.declaration;
    for (const syntax::Variable& parameter : written.parameters) {
      declare(parameter.name.span, [&] { return describe_parameter(parameter); });
    }
    if (written.kind == syntax::Function::Kind::handler) return;
    if (callable.replaced != nullptr) stand_in(callable.declared_at(), callable.replaced->declared_at());
    if (declare(written.name.span, [&] { return describe(written); }) && !written.body)
      tie_extern(written.name.span, written.span.text(), callable.first_label());
  }

  void declare(const Program& program, const Symbol& symbol) {
    if (symbol.replaced != nullptr) stand_in(symbol.declared_at(), symbol.replaced->declared_at());
    if (!declare(symbol.name.span, [&] { return describe(program, symbol); }) || symbol.declaration == nullptr) return;
    const syntax::Variable& written = *symbol.declaration;
    if (symbol.site.file != nullptr && symbol.site.owner == nullptr && symbol.kind != Symbol::Kind::constant)
      tie_extern(symbol.name.span, written.keyword.text);
    if (!written.type && symbol.value && !is_literal(*written.value) && written.value->kind != Form::spawn)
      index_.hint(symbol.name.span, Hint::Kind::type, program.name_of(symbol.value->type));
  }

  void use_built_in_value(const syntax::Word& name) {
    const auto value = std::ranges::find(builtin_values(), name.text, &BuiltinValue::name);
    if (value != builtin_values().end()) index_.use_built_in(name.span, &*value, [&] { return value->describe(); });
  }

  void use_field(const Program& program, Type type, const syntax::Word& name) {
    static constexpr std::array<std::string_view, 2> axes{"x", "y"};
    if (const auto* axis = std::ranges::find(axes, name.text); type == Type::vector && axis != axes.end())
      index_.use_built_in(name.span, axis, [&] { return describe_axis(*axis); });
    if (!program.handles.contains(type)) return;
    const Symbol* member = find_member(*program.handles.at(type), name.text);
    member != nullptr ? refer(name.span, member->declared_at()) : use_built_in_value(name);
  }

  /// Few keywords are reserved, so a word is one only where it is nothing else.
  void add_words(TokenRun tokens, const Program& program) {
    if (tokens.empty()) return;
    std::set<std::uint32_t> known;
    for (const Occurrence& occurrence : index_.in(*tokens.front().span.file).occurrences)
      known.insert(occurrence.span.begin);
    std::string_view previous;
    for (const Token& token : tokens) {
      const std::string_view text = token.text();
      if (token.kind == Token::Kind::number) explain_duration(token.span, program.options.tick_rate);
      const std::string_view before = std::exchange(previous, token.kind == Token::Kind::line_end ? ";" : text);
      const bool is_label = text == "for" && !is_among(before, {";", "{", "=>"});
      if (!token.is_name() || is_label || known.contains(token.span.begin)) continue;
      if (const auto keyword = std::ranges::find(keywords(), text, &Keyword::name); keyword != keywords().end())
        index_.use_built_in(token.span, &*keyword, [&] { return keyword->describe(); });
      if (const auto type = Program::built_in_types().find(text); type != Program::built_in_types().end())
        index_.use_built_in(token.span, &*type, [&] { return describe_built_in_type(text); });
    }
  }

  void explain_duration(Span number, std::int64_t tick_rate) {
    if (!number.text().ends_with('s')) return;
    index_.annotate(number, formatted("In ticks, {:.0f}: there are {} a second.",
                                      ticks_in(seconds_in(number.text()), tick_rate), tick_rate));
  }

  Index& index_;
  std::vector<Mention> mentions_;
  std::vector<Symbol> locals_;
  std::vector<std::pair<Type, syntax::Word>> fields_;
  /// By the address of the name.
  std::unordered_map<const char*, SymbolId> declared_;
  std::map<std::array<std::string_view, 3>, Span> externs_;
};

}  // namespace

std::unique_ptr<Observer> make_indexer(Index& index) { return std::make_unique<Indexer>(index); }

}  // namespace gfc::sbl
