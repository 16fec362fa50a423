#include "languages/sba/check/check.h"

#include <algorithm>
#include <cmath>

#include "core/decimal_comma.h"
#include "languages/sba/codes.h"
#include "languages/sba/ide/ide.h"
#include "languages/sba/syntax/parse.h"
#include "support/text.h"

namespace gfc::sba {
namespace {

/// Within these, every formula stays finite in single precision.
constexpr double largest_number = 1e9;
constexpr double least_positive = 1e-9;
constexpr double deepest = 255;

/// What a number should have been; empty if it will do.
std::string range_fault(double number, Type type) {
  const bool is_whole = number >= 0 && number == std::floor(number);
  if (type == Type::positive && number < least_positive) return "above 0, or it would never finish";
  if (type == Type::not_negative && number < 0) return "0 or more";
  if (type == Type::whole && !is_whole) return "a whole number, 0 or more";
  if (type == Type::depth && (!is_whole || number > deepest))
    return formatted("a whole number from 0 (front) to {} (back)", deepest);
  return std::abs(number) > largest_number ? formatted("no larger than {:.0f}", largest_number) : "";
}

class StepChecker {
 public:
  StepChecker(const MacroAction& action, const Line& line, Diagnostics& diagnostics)
      : action_(action), line_(line), diagnostics_(diagnostics) {}

  std::optional<Step> check() {
    if (!has_right_count()) return std::nullopt;
    Step step{&action_, line_.name};
    step.arguments.reserve(action_.parameters.size());
    const std::size_t errors_before = diagnostics_.error_count();
    for (std::size_t i = 0; i < action_.parameters.size(); ++i) {
      step.arguments.push_back(is_given(i) ? read(action_.parameters[i], line_.arguments[i])
                                           : Argument{{}, line_.name});
    }
    if (diagnostics_.error_count() != errors_before) return std::nullopt;
    if (action_.name == "Burst" && step.arguments[2].value < step.arguments[1].value) {
      diagnostics_.report(codes::sba::out_of_range, step.arguments[2].span,
                          "a burst grows, so `to` cannot be less than `from`");
    }
    return step;
  }

 private:
  bool is_given(std::size_t index) const { return index < line_.arguments.size() && !line_.arguments[index].empty(); }

  bool has_right_count() {
    const std::vector<Parameter>& parameters = action_.parameters;
    for (std::size_t i = 0; i < std::max(parameters.size(), line_.arguments.size()); ++i) {
      if (i >= parameters.size() && is_given(i)) {
        diagnostics_.report(codes::sba::argument_count, line_.arguments[i], "this is one argument too many for `{}`",
                            action_.usage());
        return false;
      }
      if (i < parameters.size() && !is_given(i) && !parameters[i].is_optional) {
        diagnostics_.report(codes::sba::argument_count, line_.name, "`{}` is missing from `{}`", parameters[i].name,
                            action_.usage());
        return false;
      }
    }
    return true;
  }

  Argument read(const Parameter& parameter, Span span) {
    const std::string text = text_of(span);
    const auto number = parse_number(text);
    if (parameter.type == Type::sound || parameter.type == Type::image) {
      if (!number) return text.empty() ? Argument{{}, span} : Argument{text, span};
      diagnostics_.report(codes::sba::wrong_type, span, "`{}` is the name of a file, not a number; {}", parameter.name,
                          decimals_advice);
      return {};
    }
    for (const std::string_view word : parameter.words) {
      if (same_ignoring_case(word, text)) return {std::string(word), span};
    }
    if (!number || parameter.type == Type::word) {
      const std::vector<std::string> words(parameter.words.begin(), parameter.words.end());
      std::vector<std::string> choices = words;
      if (parameter.type != Type::word) choices.insert(choices.begin(), "a number");
      diagnostics_
          .report(codes::sba::wrong_type, span, "`{}` is {}, not `{}`", parameter.name, listed(choices, "or"),
                  excerpt(text))
          .suggest(words);
      return {};
    }
    if (const std::string fault = range_fault(*number, parameter.type); !fault.empty()) {
      diagnostics_.report(codes::sba::out_of_range, span, "`{}` must be {}", parameter.name, fault);
    }
    return {*number, span};
  }

  const MacroAction& action_;
  const Line& line_;
  Diagnostics& diagnostics_;
};

void report_unknown(Span name, Diagnostics& diagnostics) {
  const Span first_word = name.of(name.text().substr(0, name.text().find_first_of(" \t")));
  if (find_named(macro_actions(), first_word.text()) != nullptr) {
    diagnostics.report(codes::sba::syntax, first_word, "expected `:` after `{}`", first_word.text())
        .fix("add the colon", first_word.at_end(), ":");
  } else {
    diagnostics.report(codes::sba::unknown_action, name, "there is no macro-action `{}`", excerpt(name.text()))
        .suggest(names_in(macro_actions()));
  }
}

}  // namespace

Script check_script(const SourceFile& source, ParseContext& context) {
  Diagnostics& diagnostics = context.diagnostics;
  const std::size_t errors_before = diagnostics.error_count();
  Script script{&source};
  const std::vector<Line> lines = parse(source, context);
  script.steps.reserve(lines.size());
  for (const Line& line : lines) {
    const MacroAction* action = find_named(macro_actions(), line.name.text());
    if (action == nullptr) {
      report_unknown(line.name, diagnostics);
      continue;
    }
    std::optional<Step> step = StepChecker(*action, line, diagnostics).check();
    // Such a comma moves every later argument along, so the mistake shows somewhere else.
    const bool may_have_shifted = !step && diagnostics.last().message.find(decimals_advice) == std::string::npos;
    if (may_have_shifted) mention_decimal_comma(diagnostics.last(), line.name.through(diagnostics.last().span));
    if (context.index != nullptr) index_line(line, *action, step ? &*step : nullptr, *context.index);
    if (step) script.steps.push_back(std::move(*step));
  }
  script.has_errors = diagnostics.error_count() != errors_before;
  return script;
}

}  // namespace gfc::sba
