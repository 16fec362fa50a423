// Fills in the editor's index from the typed program.

#include <algorithm>
#include <map>
#include <utility>

#include "languages/sbl/ide/descriptions.h"
#include "languages/sbl/ide/ide.h"
#include "languages/sbl/ide/keywords.h"
#include "languages/sbl/maps/legend_names.h"
#include "languages/sbl/syntax/durations.h"
#include "languages/sbl/syntax/parse.h"
#include "languages/sbl/syntax/spellings.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

using Role = Occurrence::Role;

class Indexer {
 public:
  Indexer(const Program& program, Index& index) : program_(program), index_(index) {}

  void add_names(std::span<const Reference> in_maps) {
    declare_types();
    for (const Callable& callable : program_.callables) declare(callable);
    for (const Symbol& symbol : program_.symbols) declare(symbol);
    for (const Reference& reference : program_.references) add(reference);
    for (const Reference& reference : in_maps) add(reference);
    for (const Reference& tie : ties_) add(tie);
  }

  void describe_main_file() {
    for (const auto& [argument, parameter] : program_.literal_arguments)
      index_.hint(argument, Hint::Kind::parameter, std::string(parameter.text()));
    const Source& file = program_.sources.back();
    const Tokens tokens = lex(*file.file);
    outline(file.syntax, tokens, index_);
    add_words(tokens);
  }

 private:
  void tie(Span declaration, Span original) { ties_.push_back({Reference::Kind::tie, declaration, original}); }

  /// Only the first time counts, which for inherited code is that of its own monster.
  bool declare(Span name, const auto& describe_it) {
    const auto [entry, is_new] = declared_.try_emplace(name.text().data());
    if (is_new) entry->second = index_.declare(describe_it());
    return is_new;
  }

  /// Several files may declare one extern.
  void tie_extern(Span name, std::string_view kind, std::string_view first_label = {}) {
    const auto [first, is_new] = externs_.try_emplace({name.text(), kind, first_label}, name);
    if (!is_new) tie(name, first->second);
  }

  void declare_types() {
    for (const NamedType& type : program_.enums) {
      declare(type.name, [&] { return describe(type); });
      for (std::uint32_t i = 0; i < type.member_names.size(); ++i)
        declare(type.member_names[i], [&] { return describe_member(type, i); });
    }
    for (const NamedType& type : program_.structs) declare(type.name, [&] { return describe(type); });
    for (const Monster& monster : program_.monsters) {
      if (monster.written == nullptr) continue;
      declare(monster.state_type.name, [&] { return describe(monster.state_type); });
      for (const syntax::Group& group : monster.written->groups)
        declare(group.name, [&] { return describe_group(group.name); });
    }
  }

  void declare(const Callable& callable) {
    const syntax::Function& written = *callable.declaration;
    for (const syntax::Parameter& parameter : written.parameters) {
      declare(parameter.name, [&] { return describe_parameter(written, parameter); });
    }
    if (written.kind == syntax::Function::Kind::handler) return;
    if (callable.replaced != nullptr) tie(callable.declared_at(), callable.replaced->declared_at());
    if (declare(written.name, [&] { return describe(written); }) && !written.body)
      tie_extern(written.name, written.start.text(), callable.first_label());
  }

  bool shows_its_type(const syntax::Expression& value, Type type) const {
    const auto* call = value.as<syntax::Call>();
    const ir::TypeInfo& info = program_.tables.types[type];
    return value.is_literal() || value.as<syntax::Spawn>() != nullptr ||
           (call != nullptr && info.kind == SBL_STRUCT && call->callee.text() == info.name);
  }

  void declare(const Symbol& symbol) {
    if (symbol.replaced != nullptr) tie(symbol.declared_at(), symbol.replaced->declared_at());
    if (!declare(symbol.name, [&] { return describe(program_, symbol); }) || symbol.declaration == nullptr) return;
    const syntax::Variable& written = *symbol.declaration;
    if (symbol.is_extern()) tie_extern(symbol.name, written.keyword.text());
    if (!written.type && symbol.type && !shows_its_type(*written.value, *symbol.type))
      index_.hint(symbol.name, Hint::Kind::type, program_.name_of(*symbol.type));
  }

  void add(const Reference& reference) {
    const std::string_view name = reference.name.text();
    if (reference.kind == Reference::Kind::built_in_function) {
      const Builtin* function = find_builtin(name);
      index_.use_built_in(reference.name, function, [&] { return describe(*function); });
    } else if (reference.kind == Reference::Kind::built_in_value) {
      const auto value = std::ranges::find(builtin_values(), name, &BuiltinValue::name);
      if (value != builtin_values().end())
        index_.use_built_in(reference.name, &*value, [&] { return value->describe(); });
    } else if (reference.kind == Reference::Kind::built_in_field) {
      const auto* field = find_named(program_.tables.types[Type::vector3].fields, name);
      index_.use_built_in(reference.name, field, [&] { return describe_vec_field(name); });
    } else if (reference.kind == Reference::Kind::built_in_method) {
      const ListMethod* method = find_named(list_methods(), name);
      index_.use_built_in(reference.name, method, [&] { return method->describe(); });
    } else if (const auto symbol = declared_.find(reference.declaration.text().data()); symbol != declared_.end()) {
      index_.add(reference.name, reference.kind == Reference::Kind::tie ? Role::tie : Role::use, symbol->second);
    }
  }

  /// Few keywords are reserved, so a word is one only where it is nothing else.
  void add_words(TokenRun tokens) {
    if (tokens.empty()) return;
    // The end of each name, by its start. A module's path has several tokens.
    std::map<std::uint32_t, std::uint32_t> known{{0, 0}};
    for (const Occurrence& occurrence : index_.in(*tokens.front().span.file).occurrences)
      known[occurrence.span.begin] = occurrence.span.end;
    std::string_view previous;
    for (const Token& token : tokens) {
      const std::string_view text = token.text();
      if (token.kind == Token::Kind::number) explain_duration(token.span, program_.tick_rate);
      const std::string_view before = std::exchange(previous, token.kind == Token::Kind::line_end ? ";" : text);
      const bool is_label = text == "for" && !is_among(before, {";", "{", "=>", "wait"});
      const bool is_known = token.span.begin < std::prev(known.upper_bound(token.span.begin))->second;
      if (!token.is_name() || is_label || is_known) continue;
      const std::string_view word = text == "for" && before == "wait" ? "wait for" : text;
      if (const auto keyword = std::ranges::find(keywords(), word, &Keyword::name); keyword != keywords().end())
        index_.use_built_in(token.span, &*keyword, [&] { return keyword->describe(); });
      if (const auto type = built_in_types().find(text); type != built_in_types().end())
        index_.use_built_in(token.span, &*type, [&] { return describe_built_in_type(text); });
    }
  }

  void explain_duration(Span number, std::int64_t tick_rate) {
    if (!number.text().ends_with('s')) return;
    index_.annotate(number, formatted("In ticks, {:.0f}: there are {} a second.",
                                      ticks_in(seconds_in(number.text()), tick_rate), tick_rate));
  }

  const Program& program_;
  Index& index_;
  std::vector<Reference> ties_;
  /// By the address of the name.
  std::unordered_map<const char*, SymbolId> declared_;
  std::map<std::array<std::string_view, 3>, Span> externs_;
};

}  // namespace

void index_program(const Program& program, Index& index) {
  std::vector<Reference> in_maps;
  for (const Monster& monster : program.monsters) {
    if (monster.test && monster.test->map)
      add_legend_references(program, *monster.test->map, std::bind_front(&TestBlock::span_of, &*monster.test), in_maps);
  }
  Indexer indexer(program, index);
  indexer.add_names(in_maps);
  indexer.describe_main_file();
}

void index_names(const Program& program, std::span<const Reference> in_map, Index& index) {
  Indexer(program, index).add_names(in_map);
}

}  // namespace gfc::sbl
