#include "scene/dump.h"

#include <algorithm>

#include <gfc/scene_stage.h>

#include "base/failure.h"
#include "base/json.h"
#include "base/text.h"
#include "scene/emit.h"
#include "scene/parse.h"

namespace gfc::scene {
namespace {

namespace sheep = runtime::sheep;

/// A function and its arguments, with every name and string in lower case.
using Call = std::vector<sheep::Value>;

Call call_of(std::string_view function, std::span<const sheep::Value> arguments) {
  Call call{std::string(function)};
  call.insert(call.end(), arguments.begin(), arguments.end());
  for (sheep::Value& part : call) {
    if (auto* text = std::get_if<std::string>(&part)) *text = lower_case(*text);
  }
  return call;
}

void assume(const std::string& assumption, std::map<Call, sheep::Value>& values) {
  const std::size_t equals = std::min(assumption.rfind('='), assumption.size());
  const SourceFile text("--assume", assumption.substr(0, equals));
  const std::string_view number = trimmed(std::string_view(assumption).substr(std::min(equals + 1, assumption.size())));
  ParseContext context;
  sheep::Condition call;
  for (syntax::Step& written : parse_condition(text.whole(), context)) call.push_back(std::move(written.step));
  const auto real = parse_number(number);
  if (call.empty() || call.back().op != sheep::Op::call || !real) {
    throw Failure(formatted(R"(`{}` is not a call and its value, such as GetFlag("x")=1)", assumption));
  }
  const auto whole = parse_integer(number);
  const bool is_int = whole && std::abs(*real) <= INT32_MAX;
  // Evaluating the call is the simplest way to learn its arguments.
  sheep::holds(call, [&](std::string_view function, std::span<const sheep::Value> arguments) {
    return values[call_of(function, arguments)] = is_int ? sheep::Value(static_cast<std::int32_t>(*whole)) : *real;
  });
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

std::string dump_stage(const std::vector<const Scene*>& scenes, std::string_view timeblock,
                       const std::vector<std::string>& assumptions) {
  std::map<Call, sheep::Value> values;
  for (const std::string& assumption : assumptions) assume(assumption, values);

  std::vector<runtime::scene::File> files;
  for (const Scene* scene : scenes) {
    const std::string bytes = write_scene(*scene);
    std::string error;
    auto file = runtime::scene::File::load(runtime::as_bytes(bytes), error);
    if (!file) throw Failure("cannot load the compiled scene: " + error);
    files.push_back(std::move(*file));
  }
  runtime::scene::Stage stage = runtime::scene::merge_stage(
      files, timeblock, [&](std::string_view function, std::span<const sheep::Value> arguments) {
        return values[call_of(function, arguments)];
      });

  Json json;
  for (const SectionSchema& section : sections()) {
    const std::string name = lower_case(section.name);
    json[name] = section.lines.size() > 1 ? general_of(section, stage) : list_of(stage[name]);
  }
  return json_document(json);
}

}  // namespace gfc::scene
