#include <algorithm>
#include <set>
#include <utility>

#include "languages/scene/check/passes.h"
#include "languages/scene/ide/descriptions.h"
#include "languages/scene/ide/ide.h"
#include "languages/scene/timeblocks.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

const SectionSchema* section_at(TokenRun before) {
  for (std::size_t i = before.size(); i-- > 1;) {
    const bool starts_line = i == 1 || before[i - 2].kind == Token::Kind::line_end;
    if (starts_line && before[i - 1].is("[")) return find_named(sections(), before[i].text());
  }
  return nullptr;
}

/// Parts a line at the commas that are outside braces. There is at least one.
std::vector<TokenRun> items_of(TokenRun line) {
  std::vector<TokenRun> items;
  auto begin = line.begin();
  bool is_in_braces = false;
  for (auto token = line.begin(); token != line.end(); ++token) {
    is_in_braces = token->is("{") || (is_in_braces && !token->is("}"));
    if (token->is(",") && !is_in_braces) items.emplace_back(std::exchange(begin, token + 1), token);
  }
  items.emplace_back(begin, line.end());
  return items;
}

std::size_t commas_in(TokenRun tokens) {
  return std::ranges::count_if(tokens, [](const Token& token) { return token.is(","); });
}

std::string snippet_for(const KeySchema& key, std::string_view name) {
  if (key.type == Type::flag) return {};
  std::vector<std::string> numbers;
  for (const std::string& component : components_of(key)) numbers.push_back(placeholder(numbers.size() + 1, component));
  return numbers.empty() ? formatted("{}=$1", name) : formatted("{}={{{}\\}}", name, joined(numbers, ", "));
}

class Suggester {
 public:
  Suggester(const Cursor& cursor, Suggestions& suggestions)
      : cursor_(cursor), timeblocks_(cursor.context.settings), out_(suggestions) {}

  void suggest() {
    const TokenRun line = cursor_.line();
    if (!line.empty() && line.front().is("["))
      return line.size() == 1 ? offer_sections("") : suggest_in_condition(line);
    if (const SectionSchema* section = section_at(cursor_.before)) suggest_in_line(*section, items_of(line));
    if (line.empty() && cursor_.typed.empty() && cursor_.rest_of_line().empty()) offer_sections("[");
  }

 private:
  void offer_sections(std::string_view opening) {
    const bool is_closed = cursor_.rest_of_line().find(']') != std::string_view::npos;
    for (const SectionSchema& section : sections()) {
      Symbol symbol = describe(section);
      if (!opening.empty()) symbol.name = symbol.signature;
      out_.offer(std::move(symbol), is_closed || !opening.empty() ? "" : formatted("{}]", section.name));
    }
  }

  void suggest_in_condition(TokenRun line) {
    std::vector<TokenRun::iterator> open;
    bool is_in_braces = false;
    for (auto token = line.begin(); token != line.end(); ++token) {
      is_in_braces = token->is("{") || (is_in_braces && !token->is("}"));
      if (token->is("(")) open.push_back(token);
      if (token->is(")") && !open.empty()) open.pop_back();
    }
    if (!is_in_braces) return;
    if (const FunctionSchema* called = open.empty() ? nullptr : find_named(functions(), open.back()[-1].text()))
      return suggest_argument(*called, commas_in({open.back(), line.end()}));
    if (cursor_.is_in_string || line.back().kind != Token::Kind::punctuation || line.back().is(")")) return;
    for (const FunctionSchema& function : functions()) {
      std::vector<std::string> arguments;
      arguments.reserve(function.parameters.size());
      for (const Parameter& parameter : function.parameters) {
        const std::string name = placeholder(arguments.size() + 1, parameter.name);
        arguments.push_back(parameter.type == Parameter::Type::text ? formatted("\"{}\"", name) : name);
      }
      const bool has_arguments = cursor_.rest_of_line().starts_with('(');
      out_.offer(describe(function), has_arguments ? "" : formatted("{}({})", function.name, joined(arguments, ", ")));
    }
  }

  void suggest_argument(const FunctionSchema& function, std::size_t position) {
    out_.signatures.push_back({std::string(function.name), std::string(function.documentation), {}, position});
    out_.signatures.back().add_list("()", names_in(function.parameters));
    if (position >= function.parameters.size() || cursor_.before.back().kind != Token::Kind::punctuation) return;
    const std::string_view parameter = function.parameters[position].name;
    for (const Thing thing : things_named_by(parameter)) offer_names(thing);
    if (parameter == "timeblock") {
      for (const std::string& timeblock : timeblocks_.all()) out_.offer({timeblock, SymbolKind::choice, "timeblock"});
    }
    if (cursor_.is_in_string) return;
    for (Completion& completion : out_.completions) completion.symbol.name = quote(completion.symbol.name);
  }

  void suggest_in_line(const SectionSchema& section, std::span<const TokenRun> items) {
    const auto key_of = [](TokenRun item) { return item.empty() ? "" : item.front().text(); };
    const TokenRun item = items.back();
    const LineSchema* line = &section.lines.front();
    if (section.lines.size() > 1) {
      if (items.size() == 1 && item.empty()) return offer_kinds_of_line(section);
      std::size_t head = items.size();
      while (head > 0 && find_named(section.lines, key_of(items[head - 1])) == nullptr) --head;
      if (head == 0) return;
      items = items.subspan(head - 1);
      line = find_named(section.lines, key_of(items.front()));
    }
    const bool is_head = items.size() == 1 && line->head != Head::none;
    if (item.size() > 1 && item[1].is("=")) {
      const bool is_first_key = is_head && line->head == Head::keyword_with_value;
      if (const KeySchema* key = is_first_key ? &line->keys.front() : find_named(line->keys, key_of(item)))
        suggest_value(*key, item.subspan(2));
    } else if (item.empty() && is_head) {
      suggest_value(line->keys.front(), item);
    } else if (item.empty()) {
      const bool has_unnamed_key = line->head == Head::label || line->head == Head::keyword_with_value;
      for (const KeySchema& key : std::span(line->keys).subspan(has_unnamed_key ? 1 : 0)) {
        const auto gives_key = [&](TokenRun other) { return same_ignoring_case(key_of(other), key.name); };
        if (key.type == Type::names && items.size() > 1) offer_names(Thing::model);
        if (key.type != Type::names && std::ranges::none_of(items, gives_key))
          out_.offer(describe(key), has_value() ? "" : snippet_for(key, key.name));
      }
    }
  }

  bool has_value() const { return trimmed(cursor_.rest_of_line()).starts_with('='); }

  void offer_kinds_of_line(const SectionSchema& section) {
    for (const LineSchema& line : section.lines)
      out_.offer(describe(line),
                 line.head == Head::keyword || has_value() ? "" : snippet_for(line.keys.front(), line.name));
  }

  void suggest_value(const KeySchema& key, TokenRun value) {
    if (is_vector(key.type) && (value.empty() || !value.back().is("}"))) {
      out_.signatures.push_back({formatted("{}=", key.name), std::string(key.documentation), {}, commas_in(value)});
      out_.signatures.back().add_list("{}", components_of(key));
    }
    if (!value.empty()) return;
    for (const std::string_view choice : key.choices) out_.offer(describe(key, choice));
    for (const Thing thing : key.refers_to) offer_names(thing);
    if (key.declares && !is_unique(*key.declares)) offer_names(*key.declares);
    if (!key.extensions.empty()) offer_assets(key);
  }

  /// Those that a stage with this file can have.
  void offer_names(Thing thing) {
    const auto is_generic = [&](const SourceFile& file) { return timeblocks_.split(file.path()).timeblock.empty(); };
    for (const Symbol& symbol : cursor_.index.symbols()) {
      const Span place = symbol.declaration;
      if (symbol.group != name_of(thing) || place.at_start() == cursor_.typed.at_start()) continue;
      const bool is_in_reach = place.file == &cursor_.file() || is_generic(*place.file) || is_generic(cursor_.file());
      if (is_in_reach && offered_.insert(lower_case(symbol.name)).second) out_.offer(symbol);
    }
  }

  /// A file that is a line's label is written with its extension.
  void offer_assets(const KeySchema& key) {
    for (const Folder* folder : asset_folders(cursor_.context)) {
      for (const Folder::Entry& file : folder->entries()) {
        for (const std::string_view extension : key.extensions) {
          if (!file.lowered.ends_with(extension)) continue;
          std::string name = file.name.substr(0, file.name.size() - (key.name == "label" ? 0 : extension.size()));
          if (offered_.insert(lower_case(name)).second) out_.offer({std::move(name), SymbolKind::file, file.name});
        }
      }
    }
  }

  const Cursor& cursor_;
  Timeblocks timeblocks_;
  Suggestions& out_;
  std::set<std::string> offered_;
};

}  // namespace

void suggest(const Cursor& cursor, Suggestions& suggestions) { Suggester(cursor, suggestions).suggest(); }

}  // namespace gfc::scene
