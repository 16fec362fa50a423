#include "languages/sbl/syntax/parse_advice.h"

#include <algorithm>
#include <ranges>

#include "languages/sbl/syntax/parse.h"
#include "languages/sbl/syntax/spellings.h"
#include "syntax/antlr_tokens.h"

#include <SblLexer.h>

namespace gfc::sbl {
namespace {

/// Each error has the text around it read again, so only this much is.
constexpr std::uint32_t most_bytes_reread = 1000;

/// A mistake, known by the tokens of its line. In a pattern, `a|b` is either, `NAME` is any name, `TYPE` one that
/// starts with a capital, `NUMBER` any number, `ANY` any token, `END` the end of the line, and `…` any run of tokens.
struct Habit {
  /// What comes before the token at which the parser stumbles, and then that token with what follows it.
  std::string_view before, from;
  std::string_view advice;
  /// For that token, if that mends it.
  std::string_view replacement = {};
};

constexpr std::string_view struct_advice = "a struct is made like a call, as in `Threat(who = enemy)`";
constexpr std::string_view array_advice = "an array's type is written `[int; 8]`, and a list's `[int; ..8]`";
constexpr std::string_view choice_advice = "as a value, it is written `if condition { a } else { b }`";
constexpr std::string_view loop_advice = "a loop is written `for x in items { … }` or `for i in 0..n { … }`";
constexpr std::string_view field_advice = "a struct has only fields, as in `struct Threat { amount: float = 0 }`";
constexpr std::string_view use_advice = "a module is named without quotes or dots, as in `use ai/common`";
constexpr std::string_view wait_advice =
    "`wait for` takes one event; otherwise write `wait 2s`, `wait until condition`, or a `race` of several waits";

/// The first that matches is used.
constexpr auto habits = std::to_array<Habit>({
    {"wait for NAME ( …", ":", "the event declares the types, so give only names, as in `wait for hurt(amount)`"},
    {"wait for …", "ANY", wait_advice},
    {"wait", "while", "write `wait until not condition`", "until not"},
    {"wait NUMBER", "s|ms|sec|secs|second|seconds", "a time has its unit right after it, as in `2s` or `200ms`"},
    {"fn|action … )", ":", "a result is declared with `->`", " ->"},
    {"fn|action|on|state|event NAME ( … NAME", ",|)", "a parameter needs its type, as in `amount: int`"},
    {"event NAME", "{", "an event's parameters are in parentheses, as in `event hurt(amount: int)`"},
    {"event NAME …", "->", "an event gives nothing back; answer it with another"},
    {"group NAME", "(", "only a state has parameters"},
    {"start|final", "group", "only a state can be `start` or `final`"},
    {"param", "var|let|const", "a parameter is declared as in `param pace = 3.0`"},
    {"struct NAME …", "ANY", field_advice},
    {"extern", "struct|enum", "the game sees every type, so leave out `extern`"},
    {"NAME ( … NAME", ":", "an argument is named with `=`, as in `ring(spin = 2)`", " ="},
    {"=|(|,|return TYPE", "{", struct_advice},
    {"=|(|,|return", "{ NAME :|=", struct_advice},
    {"new", "NAME", "there is no `new`: write `Threat(…)` for a struct, and `spawn Grunt(…)` for a monster"},
    {"spawn NAME …", "ANY", "what a monster is given goes by name, as in `spawn Grunt(pace = 2)`"},
    {": NAME", "[|<", array_advice},
    {":|-> [ …", "]|,|..", array_advice},
    {"= [ ANY", ";", "for an array of zeros, give only its type, as in `var counts: [int; 8]`"},
    {"[ …", "..|:", "there are no slices; go through the elements with `for i in a..b`"},
    {"for NAME", "of|:", loop_advice, "in"},
    {"for NAME", ",", "to have the index too, write `for i in 0..len(items)`"},
    {"for … ..", "=", "a range stops before its end, so write `0..n + 1`"},
    {"for", "(", loop_advice},
    {"foreach", "ANY", loop_advice},
    {"", "not in", "write `not x in items`"},
    {"in …", "..", "only a `for` takes a range; write `x >= low and x < high`"},
    {"=|(|,|return if …", "ANY|END", choice_advice},
    {"NAME|NUMBER|)", "if", choice_advice},
    {"=|(|,|return", "match", "a `match` gives no value; assign in each arm, or use `if … { a } else { b }`"},
    {"if|while|when|until|assert|expect …", "=", "to compare, write `==`", "=="},
    {"elif|elsif|elseif", "ANY", "write `else if`"},
    {"", "else =>", "the arm for all other values is `_ => …`", "_"},
    {"NUMBER", ".. NUMBER =>", "an arm lists its values, as in `1, 2, 3 => …`"},
    {"", "switch", "write `match`", "match"},
    {"*", "*", "write `pow(x, y)`"},
    {"NAME -", "- END", "write `-= 1`"},
    {"NAME|)|]", ". END", "a name must follow the dot"},
    {"defer", "ANY", "`defer` takes a block, as in `defer { slots += 1 }`"},
    {"assert …", ",", "`assert` takes only a condition"},
    {"goto|interrupt NAME", "NAME|NUMBER", "a state's arguments are in parentheses, as in `goto fight(enemy)`"},
    {"emit|raise|trigger", "NAME", "an event is sent as in `send self.hurt(5)`"},
    {"", "int|float|bool|vec|vec3|entity NAME", "a variable is declared as in `var count: int = 0`"},
    {"int|float|bool|vec|vec3|entity", "NAME", "a name comes before its type, as in `count: int`"},
    {"", "const NAME", "inside a block, write `let`", "let"},
    {"param|state|group", "NAME", "this belongs in a monster, outside its states and functions"},
    {"", "param|state|group|start|final NAME", "this belongs in a monster"},
    {"", "struct|enum|event|extern NAME", "this belongs in the file, outside any monster"},
    {"", "defer {", "a `defer` belongs in a state, an action or a function"},
    {"use …", "ANY", use_advice},
    {"", "import|include|require ANY", use_advice},
});

bool is_token(const Token& token, std::string_view choices) {
  return std::ranges::any_of(std::views::split(choices, '|'), [&](const auto& each) {
    const std::string_view choice(each.begin(), each.end());
    if (token.kind == Token::Kind::line_end) return choice == "END";
    if (choice == "TYPE") return token.is_name() && token.text().front() <= 'Z';
    return choice == "ANY" || (choice == "NAME" && token.is_name()) ||
           (choice == "NUMBER" && token.kind == Token::Kind::number) || choice == token.text();
  });
}

std::vector<std::string_view> parts_of_pattern(std::string_view pattern) {
  std::vector<std::string_view> parts;
  for (const auto& part : std::views::split(pattern, ' ')) parts.emplace_back(part.begin(), part.end());
  return parts;
}

/// A run of tokens stays within its statement. The `;` of an array's type and the braces of an `if` or a struct are
/// part of that.
bool ends_with_pattern(TokenRun tokens, std::span<const std::string_view> pattern) {
  if (pattern.empty()) return true;
  const std::span rest = pattern.first(pattern.size() - 1);
  if (pattern.back() != "…")
    return !tokens.empty() && is_token(tokens.back(), pattern.back()) &&
           ends_with_pattern(tokens.first(tokens.size() - 1), rest);
  for (; !ends_with_pattern(tokens, rest); tokens = tokens.first(tokens.size() - 1)) {
    if (tokens.empty()) return false;
    const bool is_in_type = tokens.size() > 2 && tokens[tokens.size() - 3].is("[");
    const bool may_cross_braces = rest.back() == "if" || rest.front() == "struct";
    if ((tokens.back().is(";") && !is_in_type) || (!may_cross_braces && is_token(tokens.back(), "{|}"))) return false;
  }
  return true;
}

void add_advice(Diagnostic& error) {
  const Span line = error.span.file->line(error.span.file->line_of(error.span.begin));
  if (line.text().size() > most_bytes_reread) return;
  Tokens tokens = antlr::lex<grammar::SblLexer>(line);
  std::erase_if(tokens, [](const Token& token) { return token.kind == Token::Kind::comment; });
  tokens.push_back({Token::Kind::line_end, line.at_end()});
  const auto found =
      std::ranges::find_if(tokens, [&](const Token& token) { return token.span.begin >= error.span.begin; });
  const TokenRun before(tokens.begin(), found), from(found, tokens.end());
  for (const Habit& habit : habits) {
    const std::vector<std::string_view> ahead = parts_of_pattern(habit.from);
    if (ahead.size() > from.size() || !std::ranges::equal(from.first(ahead.size()), ahead, is_token) ||
        !ends_with_pattern(before, parts_of_pattern(habit.before)))
      continue;
    const std::size_t earlier_advice = error.message.find("; ");
    if (earlier_advice != std::string::npos && !habit.before.empty()) return;
    error.message = formatted("{}; {}", error.message.substr(0, earlier_advice), habit.advice);
    error.fixes.clear();
    if (!habit.replacement.empty()) {
      error.guess(formatted("write `{}`", trimmed(habit.replacement)), found->span, std::string(habit.replacement));
    }
    return;
  }
}

/// For an error at the `[` of an index or the `.` of a method, the text that is an expression by itself: the brackets,
/// or the call. Empty for any other.
Span brackets_after(Span error) {
  if (!is_among(error.text(), {"[", "."})) return {};
  const SourceFile& file = *error.file;
  const Span last_line = file.line(file.line_of(std::min(error.begin + most_bytes_reread, file.whole().end)));
  const Span window{&file, error.begin, last_line.end};
  if (window.text().size() > std::size_t{2} * most_bytes_reread) return {};
  const Tokens tokens = antlr::lex<grammar::SblLexer>(window);
  const std::size_t first = error.text() == "." ? 1 : 0;
  if (first == 1 && (tokens.size() < 3 || !tokens[1].is_name() || !tokens[2].is("("))) return {};
  int depth = 0;
  for (const Token& token : tokens) {
    if (token.is("(") || token.is("[")) ++depth;
    if ((token.is(")") || token.is("]")) && --depth == 0) return tokens[first].span.through(token.span);
  }
  return tokens[first].span.through(file.line(file.line_of(tokens[first].span.begin)));
}

}  // namespace

void improve_syntax_error(Diagnostic& error) {
  // The parser looks through such brackets before it enters them, and stops short if they hold a mistake.
  for (Span inner = brackets_after(error.span); !inner.empty(); inner = brackets_after(error.span)) {
    std::optional<Diagnostic> mistake = first_mistake_in(inner);
    if (!mistake || mistake->span.begin <= error.span.begin) break;
    error = std::move(*mistake);
  }
  add_advice(error);
}

}  // namespace gfc::sbl
