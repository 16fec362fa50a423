#include "report/formats.h"

#include <array>

#include "support/os/paths.h"

namespace gfc {
namespace {

constexpr int report_version = 1;

/// One that is the same on a terminal and off it.
struct PlainFormat {
  std::string_view name;
  std::string (*write)(const Report&);
};

constexpr std::array<PlainFormat, 6> plain_formats{{{"concise", concise_report},
                                                    {"json", json_report},
                                                    {"sarif", sarif_report},
                                                    {"github", github_report},
                                                    {"gitlab", gitlab_report},
                                                    {"junit", junit_report}}};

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

std::vector<std::string> report_formats() {
  std::vector<std::string> names = names_in(plain_formats);
  names.insert(names.begin(), "text");
  return names;
}

std::string report_in(std::string_view format, const Report& report, bool colour) {
  const PlainFormat* plain = find_named(plain_formats, format);
  return plain != nullptr ? plain->write(report) : text_report(report, colour);
}

}  // namespace gfc
