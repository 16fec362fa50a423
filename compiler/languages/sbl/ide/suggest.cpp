// Completion and signature help.

#include <algorithm>

#include "languages/sbl/ide/descriptions.h"
#include "languages/sbl/ide/ide.h"
#include "languages/sbl/ide/keywords.h"
#include "languages/sbl/ide/offers.h"
#include "languages/sbl/ide/open_calls.h"
#include "languages/sbl/ide/surroundings.h"
#include "languages/sbl/syntax/spellings.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

using Block = Surroundings::Block;

/// Picks from what is in scope at the cursor, by the tokens there.
class Suggester {
 public:
  /// `offset` is that of the cursor's statement in the text that was checked.
  Suggester(const Cursor& cursor, const Surroundings& around, Program& program, std::uint32_t offset)
      : cursor_(cursor),
        around_(around),
        statement_(around.statement()),
        parenthesis_(open_parenthesis(statement_)),
        offset_(offset),
        standpoint_{program, program.vantage_at({program.sources.back().file, offset, offset})} {}

  void suggest(Suggestions& out) {
    if (!is_declaring()) commands_ = open_commands(statement_, standpoint_.site());
    if (!is_declaring() && parenthesis_) callee_ = callee_of(*parenthesis_, standpoint_);
    for (const auto& [function, reached] : commands_)
      out.signatures.push_back(signature_of(*function->declaration, std::max<std::size_t>(reached, 1) - 1));
    if (commands_.empty() && callee_) out.signatures.push_back(callee_->signature);
    const bool is_number = cursor_.typed.text().find_first_of(".0123456789") == 0;
    if (cursor_.is_in_string || is_number || around_.block() == Block::enumeration) return;
    Offers offers(standpoint_.program, standpoint_.site(), cursor_, wanted());
    if (!offer_by_keyword(offers) && !offer_in_declaration(offers)) offer_in_code(offers);
    out.completions = std::move(offers).ranked();
  }

 private:
  TokenRun before_last() const { return statement_.first(statement_.size() - 1); }

  /// After a dot or `spawn`, the value has begun already.
  WantedType wanted() const {
    const std::size_t begun = ends_with({"."}) ? 1 + last_value(before_last()).size() : ends_with({"spawn"}) ? 1 : 0;
    return is_sending() && begun > 0 ? WantedType()
                                     : wanted_after(statement_.first(statement_.size() - begun), around_, standpoint_);
  }

  /// What can follow the dot that ends the statement: the parts of a value, the members of a type, or an event.
  void offer_after_dot(Offers& offers) const {
    const TokenRun receiver = last_value(before_last());
    const std::optional<Type> type = standpoint_.type_of(receiver);
    if (is_sending() && (!type || standpoint_.program.tables.types[*type].kind == SBL_ENTITY))
      offers.events(Offers::EventUse::sent);
    if (type) return offers.fields(*type);
    const NamedType* named =
        receiver.size() == 1 ? find_type(standpoint_.site(), receiver.front().text()).item : nullptr;
    if (named == nullptr) return;
    const bool follows_in = statement_.size() > 2 && statement_.last(3).front().is("in");
    follows_in && named->monster != nullptr ? offers.groups(*named->monster) : offers.members(*named);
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
  bool is_sending() const { return starts_with({"send"}) && !parenthesis_ && !open_square_bracket(statement_); }
  bool is_waiting_for_event() const {
    return statement_.size() > 1 && starts_with({"wait"}) && statement_[1].is("for");
  }

  /// For `is`, `as` and `in`, which are names unless a value stands before them.
  bool ends_with_operator(std::initializer_list<std::string_view> words) const {
    return statement_.size() > 1 && ends_with(words) && ends_value(before_last().back());
  }

  /// Whether only a name and its `=` can start the argument that comes next.
  bool needs_argument_name() const {
    return may_name_argument() && (callee_->takes == Callee::Takes::names || !parenthesis_->names.empty());
  }
  bool may_name_argument() const {
    return callee_ && callee_->takes != Callee::Takes::positions && parenthesis_->argument.empty();
  }

  /// Whether the cursor is in a declaration, and not in a value within it.
  bool is_declaring() const {
    const bool is_among_declarations =
        around_.block() == Block::file || around_.block() == Block::structure || around_.is_among_members();
    if (around_.block() == Block::outcome) return false;
    if (is_among_declarations ? starts_with({"when"}) : !starts_with({"let", "var", "fn", "action", "on", "for"}))
      return false;
    const auto last = std::find_if(statement_.rbegin(), statement_.rend(), [&](const Token& token) {
      return is_among(token.text(), {"=", ";", "in", ":", "->"});
    });
    if (last == statement_.rend() || last->is(":") || last->is("->")) return true;
    // A comma after a default starts the next parameter, unless it is in brackets of the default's own.
    return parenthesis_ && parenthesis_->argument.empty() && ends_with({","}) && around_.block() != Block::structure &&
           !starts_with({"let", "var", "const", "param", "for"}) && !open_parenthesis(parenthesis_->before);
  }

  /// Where the last token says what kind of name must follow. Gives whether it does.
  bool offer_by_keyword(Offers& offers) {
    const Monster* owner = standpoint_.site().owner;
    if (is_waiting_for_event()) {
      if (statement_.size() == 2) offers.events(Offers::EventUse::awaited);
      if (const auto* parameter = may_name_argument() ? callee_->parameter_at(*parenthesis_) : nullptr)
        offers.add(parameter->symbol);
    } else if (needs_argument_name()) {
      offers.argument_names(*callee_, *parenthesis_);
    } else if (const Monster* spawned = monster_given_a_state(statement_, standpoint_)) {
      offers.states_to_enter(*spawned);
      offers.add(describe(spawned->state_type));
    } else if (ends_with({"."})) {
      offer_after_dot(offers);
    } else if (is_only({"goto", "interrupt"})) {
      if (owner != nullptr) offers.states_to_enter(*owner);
    } else if (is_only({"on"})) {
      offers.events(Offers::EventUse::handled);
    } else if (ends_with({"extends", "spawn"}) || (ends_with_operator({"is", "as"}) && !is_declaring())) {
      offers.monsters(starts_with({"monster"}) ? statement_[1].text() : "");
      if (ends_with({"spawn"}) && around_.is_in_test()) offers.add(describe_built_in_type("entity"));
    } else {
      return false;
    }
    return true;
  }

  bool offer_in_declaration(Offers& offers) {
    if (statement_.empty() && around_.block() == Block::file) offers.keywords(Keyword::in_file);
    if (statement_.empty() && around_.block() == Block::monster) offers.keywords(Keyword::in_monster);
    if (statement_.empty() && around_.block() == Block::group) offers.keywords(Keyword::in_group);
    if (!is_declaring()) return false;
    if (is_only({"extern"})) offers.keywords(Keyword::after_extern);
    if (is_only({"start", "final"})) offers.keyword("state");
    if (around_.is_among_members() && ends_with({"state", "fn", "action", "const", "var", "param", "group"}))
      offers.inherited(statement_.back().text());
    if (statement_.size() == 2 && starts_with({"monster"})) offers.keyword("extends");
    if (statement_.size() == 2 && starts_with({"for"})) offers.keyword("in");
    if (ends_with({":", "->", "["})) {
      offers.types();
    } else if (starts_with({"extern"}) && statement_.size() > 1 && statement_[1].is("action") && !parenthesis_) {
      offer_marks(offers);
    }
    return true;
  }

  /// Those that an extern action does not have yet.
  void offer_marks(Offers& offers) const {
    const TokenRun tail(std::ranges::find(statement_, ")", &Token::text), statement_.end());
    for (const std::string_view mark : {"cancellable", "suspendable"}) {
      if (!tail.empty() && std::ranges::count(tail, mark, &Token::text) == 0) offers.keyword(mark);
    }
  }

  unsigned places_of_statement() const {
    // A syntax error can cost the whole body. Little is then safe to offer.
    const Vantage& vantage = standpoint_.vantage;
    const CodeKind cautious = vantage.site.owner != nullptr ? CodeKind::guard : CodeKind::function;
    const CodeKind kind = vantage.body != nullptr ? vantage.body->kind : cautious;
    const bool is_reaction = kind == CodeKind::guard || kind == CodeKind::handler;
    unsigned places = Keyword::in_code;
    if (around_.is_in_test()) places |= Keyword::in_test;
    if (around_.is_in_defer()) return places;
    places |= Keyword::where_code_can_leave;
    if (is_reaction) places |= Keyword::in_reaction;
    if (!is_reaction && kind != CodeKind::function) places |= Keyword::where_time_passes;
    if (around_.block() == Block::state) places |= Keyword::in_state;
    return places;
  }

  void offer_after_value(Offers& offers) const {
    for (const auto& [function, reached] : commands_) offers.labels(*function->declaration, reached);
    if (ends_with({"}"})) offers.keyword("else");
    if (commands_.empty() || commands_.front().reached != 0) offers.keywords(Keyword::after_value);
    const std::optional<Type> type = standpoint_.type_before_operator(statement_);
    if (!type || type == Type::none || type == Type::boolean) return;
    offers.keyword("in");
    if (standpoint_.program.tables.types[*type].kind != SBL_ENTITY) return;
    offers.keyword("is");
    offers.keyword("as");
  }

  /// The groups that an `in` can ask about, if it follows a state.
  void offer_groups(Offers& offers) const {
    const std::optional<Type> left = standpoint_.type_before_operator(before_last());
    const auto& owners = standpoint_.program.state_types;
    if (left && owners.contains(*left)) offers.groups(*owners.at(*left));
  }

  void offer_in_code(Offers& offers) {
    if (!statement_.empty() && (ends_value(statement_.back()) || (!commands_.empty() && commands_.back().reached == 0)))
      return offer_after_value(offers);
    if (ends_with({"else"})) return is_only({"else"}) ? offers.keyword("if") : offers.conditional();
    if (is_only({"wait"})) offers.keyword("until");
    if (is_only({"wait"}) && !around_.is_in_test()) offers.keyword("wait for");
    if (ends_with_operator({"in"})) offer_groups(offers);
    if (may_name_argument()) offers.argument_names(*callee_, *parenthesis_);
    const bool starts_statement = statement_.empty() && !around_.is_in_pattern() && around_.block() != Block::outcome;
    const auto last = std::find_if(cursor_.before.rbegin(), cursor_.before.rend(),
                                   [](const Token& token) { return token.kind != Token::Kind::line_end; });
    if (starts_statement && last != cursor_.before.rend() && last->is("}")) offers.keywords(Keyword::after_block);
    const Vantage& vantage = standpoint_.vantage;
    offers.values(vantage.locals, offset_);
    if (vantage.body != nullptr && vantage.body->replaced != nullptr) offers.keyword("super");
    offers.functions();
    if (starts_statement) return offers.keywords(places_of_statement());
    offers.keywords(Keyword::in_value);
    offers.conditional();
    if (vantage.site.owner != nullptr) offers.members(vantage.site.owner->state_type);
    offers.types_in_values();
    offers.qualified_members(around_.is_in_test());
  }

  const Cursor& cursor_;
  const Surroundings& around_;
  TokenRun statement_;
  std::optional<Parenthesis> parenthesis_;
  std::uint32_t offset_;
  Standpoint standpoint_;
  std::vector<OpenCommand> commands_;
  std::optional<Callee> callee_;
};

/// The folders that have been typed after a `use`. Absent unless a name can follow them.
std::optional<Path> folders_after_use(const Surroundings& around) {
  const TokenRun statement = around.statement();
  if (around.block() != Block::file || statement.size() % 2 == 0 || !statement.front().is("use")) return std::nullopt;
  Path folders;
  for (std::size_t i = 1; i < statement.size(); i += 2) {
    if (!statement[i].is_name() || !statement[i + 1].is("/")) return std::nullopt;
    folders /= statement[i].text();
  }
  return folders;
}

}  // namespace

void suggest(const Cursor& cursor, const Options& options, Suggestions& suggestions) {
  const Surroundings around(cursor);
  if (const std::optional<Path> folders = cursor.is_in_string ? std::nullopt : folders_after_use(around))
    return offer_modules(*folders, cursor, suggestions);
  const auto [text, offset] = around.repaired();
  const SourceFile repaired(cursor.file().path(), text);
  const std::unique_ptr<Program> program =
      check(read_sources(repaired, cursor.context), options, cursor.context.diagnostics);
  if (!options.cancellation.stop_requested()) Suggester(cursor, around, *program, offset).suggest(suggestions);
}

}  // namespace gfc::sbl
