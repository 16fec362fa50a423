#include "base/json.h"
#include "driver/report.h"
#include "project/disk.h"

namespace gfc::driver {
namespace {

constexpr int report_version = 1;

Json place(Span span) {
  const LineColumn start = span.start();
  const LineColumn end = span.at_end().start();
  return {{"file", display_path(span.file->path())},
          {"line", start.line},
          {"column", start.column},
          {"end_line", end.line},
          {"end_column", end.column}};
}

Json place_with(Span span, const char* key, const std::string& text) {
  Json json = place(span);
  json[key] = text;
  return json;
}

Json to_json(const Diagnostic& diagnostic) {
  Json json = place(diagnostic.span);
  json["severity"] = name_of(diagnostic.severity);
  json["code"] = diagnostic.code->name();
  json["message"] = diagnostic.message;
  json["related"] = Json::array();
  for (const RelatedPlace& related : diagnostic.related) {
    json["related"].push_back(place_with(related.span, "message", related.message));
  }
  json["fixes"] = Json::array();
  for (const Fix& fix : diagnostic.fixes) {
    Json edits = Json::array();
    for (const Edit& edit : fix.edits) edits.push_back(place_with(edit.span, "text", edit.text));
    json["fixes"].push_back({{"title", fix.title}, {"edits", std::move(edits)}});
  }
  return json;
}

}  // namespace

std::string json_report(const Report& report) {
  Json diagnostics = Json::array();
  for (const Diagnostic& diagnostic : report.shown) diagnostics.push_back(to_json(diagnostic));
  Json summary{{"files", report.files}, {"errors", report.errors}, {"warnings", report.warnings}};
  if (report.omitted != 0) summary["omitted"] = report.omitted;
  return json_document({{"version", report_version}, {"diagnostics", std::move(diagnostics)}, {"summary", summary}});
}

}  // namespace gfc::driver
