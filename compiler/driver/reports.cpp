#include "driver/reports.h"

#include "project/disk.h"

namespace gfc::driver {
namespace {

constexpr int report_version = 1;

Json place_with(Span span, const char* key, const std::string& text) {
  Json json = json_of(span);
  json[key] = text;
  return json;
}

Json to_json(const Diagnostic& diagnostic) {
  Json json = json_of(diagnostic.span);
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

Json json_of(Span span) {
  const LineColumn start = span.start();
  const LineColumn end = span.at_end().start();
  return {{"file", display_path(span.file->path())},
          {"line", start.line},
          {"column", start.column},
          {"end_line", end.line},
          {"end_column", end.column}};
}

std::string json_report(const Report& report) {
  Json diagnostics = Json::array();
  for (const Diagnostic& diagnostic : report.shown) diagnostics.push_back(to_json(diagnostic));
  Json summary{{"files", report.files}, {"errors", report.errors}, {"warnings", report.warnings}};
  if (report.omitted != 0) summary["omitted"] = report.omitted;
  return json_document({{"version", report_version}, {"diagnostics", std::move(diagnostics)}, {"summary", summary}});
}

void print_report(const Report& report, std::string_view format, Stream stream) {
  if (stream == Stream::error && format == "text" && report.shown.empty()) return;
  const std::string text = format == "json"      ? json_report(report)
                           : format == "concise" ? concise_report(report)
                                                 : text_report(report, wants_colour(stream));
  (stream == Stream::output ? print : print_error)(text);
}

}  // namespace gfc::driver
