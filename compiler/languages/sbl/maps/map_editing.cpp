#include "languages/sbl/maps/map_editing.h"

#include <algorithm>

#include "languages/sbl/ide/descriptions.h"
#include "languages/sbl/ide/open_calls.h"
#include "languages/sbl/maps/legend_names.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

/// The first of some text that starts with no blank.
Token first_map_token(Span rest) {
  const std::string_view text = rest.text();
  std::size_t size = 1;
  const auto take_while = [&](const auto& belongs) {
    while (size < text.size() && belongs(text[size])) ++size;
  };
  Token::Kind kind = Token::Kind::punctuation;
  if (text.front() == '"') {
    kind = Token::Kind::string;
    while (size < text.size() && text[size] != '"') size += text[size] == '\\' ? 2 : 1;
    ++size;
  } else if (is_digit(text.front())) {
    kind = Token::Kind::number;
    take_while([](char c) { return is_in_name(c) || c == '.'; });
  } else if (is_in_name(text.front())) {
    kind = Token::Kind::word;
    take_while(is_in_name);
  } else {
    take_while([](char c) { return !starts_code_point(c); });
  }
  return {kind, rest.of(text.substr(0, size))};
}

void lex_map_line(Span line, Tokens& tokens) {
  const std::size_t comment = line.text().find("//");
  std::string_view rest = trimmed(line.text().substr(0, comment));
  const bool is_order = !rest.empty() && rest.front() >= 'a' && rest.front() <= 'z';
  if (!rest.empty() && !is_order && rest.find('=') == std::string_view::npos)
    tokens.push_back({Token::Kind::punctuation, line.of(std::exchange(rest, {}))});
  for (bool is_first = true; !rest.empty(); is_first = false) {
    Token& token = tokens.emplace_back(first_map_token(line.of(rest)));
    if (is_first && is_order) token.kind = Token::Kind::keyword;
    rest = trimmed(rest.substr(token.text().size()));
  }
  if (comment != std::string_view::npos) tokens.push_back({Token::Kind::comment, line.of(line.text().substr(comment))});
}

/// What can be given by name in the brackets after a monster's or a struct's name.
std::vector<std::pair<gfc::Symbol, std::optional<Type>>> parts_of(const Program& program, const Parenthesis& open) {
  std::vector<std::pair<gfc::Symbol, std::optional<Type>>> parts;
  const std::string_view name = open.before.empty() ? "" : open.before.back().text();
  const auto structure =
      std::ranges::find(program.structs, name, [](const NamedType& each) { return each.name.text(); });
  if (const Monster* monster = monster_in_legend(program, name)) {
    for (const Symbol* member : monster->value_slots) {
      if (member->is_parameter()) parts.emplace_back(describe(program, *member), member->type);
    }
  } else if (structure != program.structs.end()) {
    const Callable& constructor = *structure->constructor;
    for (std::size_t i = 0; i < constructor.parameters.size(); ++i) {
      parts.emplace_back(describe_parameter(*constructor.declaration, constructor.declaration->parameters[i]),
                         constructor.parameters[i].type);
    }
  }
  return parts;
}

/// For an array or a list, those of its elements.
void offer_map_values(const Program& program, Type wanted, bool is_after_dot, Suggestions& out) {
  const ir::Types& types = program.tables.types;
  while (types.is_array(wanted) || types.is_list(wanted)) wanted = types[wanted].element;
  const auto offer_type = [&](const NamedType& type) {
    for (std::uint32_t i = 0; i < type.member_names.size(); ++i) out.offer(describe_member(type, i));
    if (!is_after_dot) out.offer(describe(type));
  };
  for (const auto* named : {&program.enums, &program.structs}) {
    if (const auto type = std::ranges::find(*named, wanted, &NamedType::type); type != named->end()) offer_type(*type);
  }
  if (program.state_types.contains(wanted)) offer_type(program.state_types.at(wanted)->state_type);
  if (ir::Types::is_vector(wanted)) out.offer(describe_built_in_type(program.name_of(wanted)));
  const auto offer_words = [&](std::initializer_list<const char*> words) {
    for (const char* word : words) out.offer({word, SymbolKind::constant});
  };
  if (wanted == Type::boolean) offer_words({"true", "false"});
  if (types[wanted].kind == SBL_ENTITY) offer_words({"player", "none"});
}

}  // namespace

Tokens lex_map(const SourceFile& file) {
  Tokens tokens;
  for (std::uint32_t number = 1; number <= file.line_count(); ++number) {
    const Span line = file.line(number);
    lex_map_line(line, tokens);
    if (number < file.line_count())
      tokens.push_back({Token::Kind::line_end, {&file, line.end, file.line(number + 1).begin}});
  }
  return tokens;
}

void suggest_in_map(const Cursor& cursor, const Program& program, Suggestions& suggestions) {
  const TokenRun line = cursor.line();
  if (cursor.is_in_string || line.size() < 2 || !line[1].is("=")) return;
  for (const Monster* monster : program.parents_first) {
    if (line.size() == 2) suggestions.offer(describe(monster->state_type));
  }
  const std::optional<Parenthesis> open = open_parenthesis(line);
  if (!open || ends_value(line.back())) return;
  const bool takes_positions = open->before.size() > 3 && open->names.empty();
  std::size_t position = 0;
  for (auto& [symbol, type] : parts_of(program, *open)) {
    const bool is_meant =
        open->name().empty() ? takes_positions && position == open->commas : symbol.name == open->name();
    ++position;
    if (is_meant && type) offer_map_values(program, *type, line.back().is("."), suggestions);
    if (!open->argument.empty() || std::ranges::count(open->names, symbol.name) != 0) continue;
    std::string snippet = cursor.has_room("),") ? symbol.name + " = $1" : "";
    suggestions.offer(std::move(symbol), std::move(snippet));
  }
}

}  // namespace gfc::sbl
