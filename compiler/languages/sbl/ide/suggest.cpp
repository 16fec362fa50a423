// Completion and signature help.

#include <algorithm>

#include "languages/sbl/ide/descriptions.h"
#include "languages/sbl/ide/ide.h"
#include "languages/sbl/ide/keywords.h"
#include "languages/sbl/ide/offers.h"
#include "languages/sbl/ide/open_calls.h"
#include "languages/sbl/ide/surroundings.h"
#include "languages/sbl/syntax/parse.h"
#include "languages/sbl/syntax/spellings.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

using Block = Surroundings::Block;

/// Checks the file, asks the typed program what is in scope at the cursor, and picks from that by the tokens there.
class Suggester {
 public:
  Suggester(const Cursor& cursor, Suggestions& suggestions)
      : cursor_(cursor),
        around_(cursor),
        statement_(around_.statement()),
        parenthesis_(open_parenthesis(statement_)),
        out_(suggestions) {}

  void suggest(const Options& options) {
    const auto [text, offset] = around_.repaired();
    const SourceFile repaired(cursor_.file().path(), text);
    const std::unique_ptr<Program> program =
        check(read_sources(repaired, cursor_.context), options, cursor_.context.diagnostics);
    if (options.cancellation.stop_requested()) return;
    offset_ = offset;
    vantage_ = program->vantage_at(offset);
    suggest_from(*program);
    // They point into the repaired text.
    for (Completion& completion : out_.completions) completion.symbol.declaration = {};
  }

 private:
  void suggest_from(Program& program) {
    const Site& site = vantage_.site;
    const std::vector<OpenCommand> commands =
        is_declaring() ? std::vector<OpenCommand>() : open_commands(statement_, site);
    describe_call(program, site, commands);
    const bool is_number = cursor_.typed.text().find_first_of(".0123456789") == 0;
    if (cursor_.is_in_string || is_number || around_.block() == Block::enumeration) return;
    Offers offers(program, site, cursor_, out_);
    if (!offer_by_keyword(program, offers) && !offer_in_declaration(offers)) offer_in_code(offers, commands);
  }

  /// What can follow the dot that ends the statement: the fields of a value, or the members of a type.
  void offer_after_dot(Program& program, Offers& offers) const {
    const TokenRun receiver = last_value(statement_.first(statement_.size() - 1));
    if (receiver.empty()) return;
    const Span text = receiver.front().span.through(receiver.back().span);
    const std::optional<syntax::Expression> value = parse_expression(text);
    if (const std::optional<Type> type = value ? type_at(program, vantage_, *value) : std::nullopt) {
      offers.fields(*type);
    } else if (const NamedType* named = find_type(vantage_.site, text.text()).item) {
      offers.members(*named);
    }
  }

  bool starts_with(std::initializer_list<std::string_view> words) const {
    return !statement_.empty() && is_among(statement_.front().text(), words);
  }
  bool ends_with(std::initializer_list<std::string_view> words) const {
    return !statement_.empty() && is_among(statement_.back().text(), words);
  }
  bool is_only(std::initializer_list<std::string_view> words) const {
    return statement_.size() == 1 && starts_with(words);
  }
  bool is_sending() const { return starts_with({"send"}) && !parenthesis_; }

  bool is_in_spawn() const {
    return parenthesis_ && parenthesis_->before.size() > 1 && parenthesis_->before.last(2).front().is("spawn") &&
           ends_with({"(", ","});
  }

  /// Whether the cursor is in a declaration, and not in a value within it.
  bool is_declaring() const {
    const bool is_among_declarations = around_.block() == Block::file || around_.block() == Block::monster;
    if (is_among_declarations ? starts_with({"when"}) : !starts_with({"let", "var", "fn", "action", "on", "for"}))
      return false;
    const auto last = std::find_if(statement_.rbegin(), statement_.rend(), [&](const Token& token) {
      return is_among(token.text(), {"=", ";", "in", ":", "->"});
    });
    if (last == statement_.rend() || last->is(":") || last->is("->")) return true;
    // A comma after a default starts the next parameter, unless it is in brackets of the default's own.
    return parenthesis_ && ends_with({","}) && !starts_with({"let", "var", "const", "for"}) &&
           !open_parenthesis(parenthesis_->before);
  }

  void describe_call(const Program& program, const Site& site, const std::vector<OpenCommand>& commands) {
    for (const auto& [function, reached] : commands)
      out_.signatures.push_back(signature_of(*function, std::max<std::size_t>(reached, 1) - 1));
    if (!commands.empty() || !parenthesis_ || parenthesis_->before.empty() || is_declaring()) return;
    const auto [before, commas] = *parenthesis_;
    const std::string_view name = before.back().text();
    if (before.size() > 1 && before.last(2).front().is(".")) {
      if (const auto event = program.events.find(name); event != program.events.end())
        out_.signatures.push_back(signature_of(*event->second->declaration, commas));
    } else if (const Callable* function = find_function(site, name, "").item) {
      out_.signatures.push_back(signature_of(*function->declaration, commas));
    } else if (const Builtin* builtin = find_builtin(name)) {
      out_.signatures.push_back({std::string(name), std::string(builtin->documentation), {}, commas});
      out_.signatures.back().add_list("()", builtin->parameters);
    }
  }

  /// Where the last token says what kind of name must follow. Gives whether it does.
  bool offer_by_keyword(Program& program, Offers& offers) {
    if (is_in_spawn()) {
      const NamedType* spawned = find_type(vantage_.site, parenthesis_->before.back().text()).item;
      if (spawned != nullptr && spawned->monster != nullptr && around_.is_in_test())
        offers.variables_of(*spawned->monster, true);
    } else if (ends_with({"."})) {
      is_sending() ? offers.events(false) : offer_after_dot(program, offers);
    } else if (is_only({"goto", "interrupt"})) {
      offers.states();
    } else if (is_only({"on"})) {
      offers.events(true);
    } else if (is_only({"use"})) {
      offers.modules();
    } else if (ends_with({"extends", "spawn"})) {
      offers.monsters(starts_with({"monster"}) ? statement_[1].text() : "");
    } else {
      return false;
    }
    return true;
  }

  bool offer_in_declaration(Offers& offers) {
    if (statement_.empty() && around_.block() == Block::file) offers.keywords(Keyword::in_file);
    if (statement_.empty() && around_.block() == Block::monster) offers.keywords(Keyword::in_monster);
    if (!is_declaring()) return false;
    if (is_only({"extern"})) offers.keywords(Keyword::after_extern);
    if (is_only({"start", "final"})) offers.keyword("state");
    if (around_.block() == Block::monster && ends_with({"state", "fn", "action", "const", "var"}))
      offers.inherited(statement_.back().text());
    if (statement_.size() == 2 && starts_with({"monster"})) offers.keyword("extends");
    if (statement_.size() == 2 && starts_with({"for"})) offers.keyword("in");
    if (starts_with({"extern"}) && ends_with({")"}) && statement_[1].is("action")) offers.keyword("cancellable");
    if (ends_with({":", "->", "["})) offers.types(around_.is_in_test());
    return true;
  }

  unsigned places_of_statement() const {
    // A syntax error can cost the whole body. Little is then safe to offer.
    const CodeKind cautious = vantage_.site.owner != nullptr ? CodeKind::guard : CodeKind::function;
    const CodeKind kind = vantage_.body != nullptr ? vantage_.body->kind : cautious;
    const bool is_reaction = kind == CodeKind::guard || kind == CodeKind::handler;
    unsigned places = Keyword::in_code;
    if (is_reaction) places |= Keyword::in_reaction;
    if (!is_reaction && kind != CodeKind::function) places |= Keyword::where_time_passes;
    if (around_.block() == Block::state) places |= Keyword::in_state;
    if (around_.is_in_test()) places |= Keyword::in_test;
    return places;
  }

  void offer_in_code(Offers& offers, const std::vector<OpenCommand>& commands) {
    if (!statement_.empty() && (ends_value(statement_.back()) || (!commands.empty() && commands.back().reached == 0))) {
      for (const auto& [function, reached] : commands) offers.labels(*function, reached);
      if (commands.empty() || commands.front().reached != 0) offers.keywords(Keyword::after_value);
      return;
    }
    if (is_only({"else"})) return offers.keyword("if");
    if (is_only({"wait"})) offers.keyword("until");
    const bool starts_statement = statement_.empty() && !around_.is_in_pattern();
    const auto last = std::find_if(cursor_.before.rbegin(), cursor_.before.rend(),
                                   [](const Token& token) { return token.kind != Token::Kind::line_end; });
    if (starts_statement && last != cursor_.before.rend() && last->is("}")) offers.keywords(Keyword::after_block);
    offers.values(vantage_.locals, offset_);
    if (vantage_.body != nullptr && vantage_.body->replaced != nullptr) offers.keyword("super");
    offers.functions();
    if (starts_statement) {
      offers.keywords(places_of_statement());
    } else {
      offers.keywords(Keyword::in_value);
      if (around_.is_in_test()) offers.keyword("spawn");
      offers.states();
      offers.enums(around_.is_in_test());
      offers.qualified_members(around_.is_in_test());
    }
  }

  const Cursor& cursor_;
  Surroundings around_;
  TokenRun statement_;
  std::optional<Parenthesis> parenthesis_;
  Suggestions& out_;
  /// Of the cursor's statement in the repaired text, and what is in scope there.
  std::uint32_t offset_ = 0;
  Vantage vantage_;
};

}  // namespace

void suggest(const Cursor& cursor, const Options& options, Suggestions& suggestions) {
  Suggester(cursor, suggestions).suggest(options);
}

}  // namespace gfc::sbl
