#include <algorithm>

#include <gfc/scene_stage.h>

#include "languages/scene/emit/emit.h"
#include "languages/scene/language.h"
#include "languages/scene/schema.h"
#include "languages/scene/stages/formulas.h"
#include "languages/scene/syntax/parse.h"
#include "support/failure.h"
#include "support/json.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

namespace sheep = runtime::sheep;

/// By the call's text in lower case.
using Assumptions = std::map<std::string, sheep::Value>;

std::optional<sheep::Value> literal_in(std::string_view text) {
  if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"')) return unquote(text);
  const auto real = parse_number(text);
  if (!real) return std::nullopt;
  const auto whole = parse_integer(text);
  return whole && std::abs(*real) <= INT32_MAX ? sheep::Value(static_cast<std::int32_t>(*whole)) : *real;
}

void assume(const std::string& assumption, Assumptions& values) {
  const std::size_t equals = std::min(assumption.rfind('='), assumption.size());
  const SourceFile text("--assume", assumption.substr(0, equals));
  const auto value = literal_in(trimmed(std::string_view(assumption).substr(std::min(equals + 1, assumption.size()))));
  ParseContext context;
  sheep::Condition call;
  for (syntax::Step& written : parse_condition(text.whole(), context)) call.push_back(std::move(written.step));
  if (call.empty() || call.back().op != sheep::Op::call || !value) {
    throw Failure(formatted(R"(`{}` is not a call and its value, such as GetFlag("x")=1)", assumption));
  }
  // Evaluating the call is the simplest way to learn its arguments.
  sheep::holds(call, [&](std::string_view function, std::span<const sheep::Value> arguments) {
    return values[lower_case(call_text(function, arguments))] = *value;
  });
}

sheep::Value answer(const Assumptions& values, std::string_view function, std::span<const sheep::Value> arguments) {
  if (const auto found = values.find(lower_case(call_text(function, arguments))); found != values.end())
    return found->second;
  const FunctionSchema* known = find_named(functions(), function);
  return known != nullptr && known->answer == Answer::text ? sheep::Value("") : sheep::Value(0);
}

Json fields_of(const runtime::scene::Entry& entry) {
  Json json = Json::object();
  for (const runtime::scene::Field& field : entry.fields) {
    std::visit([&](const auto& value) { json[field.key] = value; }, field.value);
  }
  return json;
}

Json general_of(const SectionSchema& section, runtime::scene::Stage& stage) {
  Json general = Json::object();
  for (const LineSchema& kind : section.lines) {
    const std::string name = lower_case(kind.name);
    if (name == "camerabounds") general[name] = Json::array();
    for (const runtime::scene::Entry& entry : stage[name]) {
      if (general.contains(name)) {
        general[name].push_back(fields_of(entry));
      } else if (kind.keys.size() == 1) {
        general.update(fields_of(entry));
      } else {
        general[name] = fields_of(entry);
      }
    }
  }
  return general;
}

Json list_of(const std::vector<runtime::scene::Entry>& entries) {
  Json list = Json::array();
  for (const runtime::scene::Entry& entry : entries) {
    list.push_back(fields_of(entry));
    list.back().update({{"file", entry.file}, {"line", entry.line}});
  }
  return list;
}

}  // namespace

std::string chosen_timeblock(const std::string& own, const Timeblocks& timeblocks,
                             const std::optional<std::string>& wanted) {
  if (!wanted) return own;
  std::string asked = lower_case(*wanted);
  if (!timeblocks.contains(asked)) {
    throw Failure(formatted("`{}` is not a timeblock; they are {}", asked, listed(timeblocks.all(), "and")));
  }
  if (!own.empty() && asked != own) throw Failure(formatted("this scene is for the timeblock {}, not {}", own, asked));
  return asked;
}

std::string dump_stage(runtime::scene::File file, const OtherFile& other_file, const Timeblocks& timeblocks,
                       const DumpRequest& request) {
  const std::string own = timeblocks.split(file.name).timeblock,
                    timeblock = chosen_timeblock(own, timeblocks, request.arguments.text(timeblock_option));
  Assumptions values;
  for (const std::string& assumption : request.arguments.texts(assume_option)) assume(assumption, values);

  std::vector<runtime::scene::File> files;
  files.push_back(std::move(file));
  if (auto other = timeblock.empty() ? std::nullopt : other_file(own.empty() ? timeblock : ""))
    files.insert(own.empty() ? files.end() : files.begin(), std::move(*other));
  runtime::scene::Stage stage = runtime::scene::merge_stage(
      files, timeblock, [&](std::string_view function, std::span<const sheep::Value> arguments) {
        return answer(values, function, arguments);
      });

  Json json;
  for (const SectionSchema& section : sections()) {
    const std::string name = lower_case(section.name);
    json[name] = section.lines.size() > 1 ? general_of(section, stage) : list_of(stage[name]);
  }
  return json_document(json);
}

}  // namespace gfc::scene
