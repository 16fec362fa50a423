// SARIF 2.1.0. The section numbers are those of the OASIS standard.

#include <algorithm>
#include <map>
#include <numeric>

#include "report/explanations.h"
#include "report/formats.h"
#include "support/os/paths.h"

namespace gfc {
namespace {

constexpr const char* schema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
constexpr const char* working_folder_id = "%SRCROOT%";
/// GitHub refuses a whole report that has more than these. A result's own location is one of its thousand.
constexpr std::size_t most_results = 25'000;
constexpr std::size_t most_related_locations = 999;

/// Braces would be placeholders (3.11.5), and `[text](target)` a link (3.11.6).
Json message(std::string_view text) {
  const bool looks_linked = text.find("](") != std::string_view::npos;
  std::string escaped;
  for (const char c : text) {
    if (c == '{' || c == '}') escaped += c;
    if (looks_linked && (c == '[' || c == ']' || c == '\\')) escaped += '\\';
    escaped += c;
  }
  return {{"text", escaped}};
}

Json artifact_location(const SourceFile& file) {
  const Path path = display_path(file.path());
  Json json{{"uri", uri_of(path)}};
  if (path.is_relative()) json["uriBaseId"] = working_folder_id;
  return json;
}

Json region(Span span) {
  const LineColumn start = span.start(), end = span.at_end().start();
  return {{"startLine", start.line}, {"startColumn", start.column}, {"endLine", end.line}, {"endColumn", end.column}};
}

Json location(Span span) {
  return {{"physicalLocation", {{"artifactLocation", artifact_location(*span.file)}, {"region", region(span)}}}};
}

Json rule(const Code& code) {
  const std::string introduction = introduction_to(code);
  const bool is_off = code.default_severity() == Severity::allow;
  return {
      {"id", code.name()},
      {"shortDescription", message(summary_of(code))},
      {"fullDescription", message(introduction)},
      {"help", message(formatted("{} For examples, run `gfc explain {}`.", introduction, code.name()))},
      {"defaultConfiguration", is_off ? Json{{"enabled", false}} : Json{{"level", name_of(code.default_severity())}}}};
}

/// A fix's edits are all of one file.
Json fix_json(const Fix& fix) {
  Json replacements = Json::array();
  for (const Edit& edit : fix.edits)
    replacements.push_back({{"deletedRegion", region(edit.span)}, {"insertedContent", {{"text", edit.text}}}});
  const Json change{{"artifactLocation", artifact_location(*fix.edits.front().span.file)},
                    {"replacements", std::move(replacements)}};
  return {{"description", message(fix.title)}, {"artifactChanges", Json::array({change})}};
}

/// A source that is compiled into gfc has no place that a viewer could open, and GitHub refuses a location without one.
/// So a note on such a source joins the message.
Json result(const Diagnostic& diagnostic, std::size_t rule_index, const std::string& fingerprint) {
  std::string text = diagnostic.message;
  Json places = Json::array();
  for (const RelatedPlace& related : diagnostic.related) {
    if (is_built_in(related.span.file->path())) {
      text += formatted("\n{}: note: {}", place_text(related.span), related.message);
    } else if (places.size() < most_related_locations) {
      Json place = location(related.span);
      place["id"] = places.size();
      place["message"] = message(related.message);
      places.push_back(std::move(place));
    }
  }
  Json json{{"ruleId", diagnostic.code->name()},
            {"ruleIndex", rule_index},
            {"level", name_of(diagnostic.severity)},
            {"message", message(text)},
            {"locations", Json::array({location(diagnostic.span)})},
            {"partialFingerprints", {{"gfc/v1", fingerprint}}}};
  if (!places.empty()) json["relatedLocations"] = std::move(places);
  for (const Fix& fix : diagnostic.fixes) {
    if (!is_built_in(fix.edits.front().span.file->path())) json["fixes"].push_back(fix_json(fix));
  }
  return json;
}

/// The indices of the diagnostics that there is room for, in order. Errors have the first claim.
std::vector<std::size_t> within_limit(const std::vector<Diagnostic>& diagnostics) {
  std::vector<std::size_t> indices(diagnostics.size());
  std::iota(indices.begin(), indices.end(), 0);
  std::ranges::stable_partition(indices, [&](std::size_t i) { return diagnostics[i].severity == Severity::error; });
  indices.resize(std::min(indices.size(), most_results));
  std::ranges::sort(indices);
  return indices;
}

}  // namespace

std::string sarif_report(const Report& report) {
  const std::vector<std::string> fingerprints = fingerprints_of(report);
  Json rules = Json::array(), results = Json::array();
  std::map<const Code*, std::size_t> rule_indices;
  for (const std::size_t index : within_limit(report.shown)) {
    const Diagnostic& diagnostic = report.shown[index];
    const auto [known, is_new] = rule_indices.emplace(diagnostic.code, rules.size());
    if (is_new) rules.push_back(rule(*diagnostic.code));
    results.push_back(result(diagnostic, known->second, fingerprints[index]));
  }
  Json invocation{{"executionSuccessful", true}};
  const auto notify = [&](const std::string& text) {
    invocation["toolExecutionNotifications"].push_back({{"level", "warning"}, {"message", message(text)}});
  };
  if (report.omitted != 0) notify(report.totals());
  if (results.size() < report.shown.size()) {
    notify(formatted("{} of {} results are left out, since GitHub accepts at most {}",
                     report.shown.size() - results.size(), report.shown.size(), most_results));
  }
  Json run{{"tool", {{"driver", {{"name", "gfc"}, {"version", GFC_VERSION}, {"rules", std::move(rules)}}}}},
           {"invocations", Json::array({invocation})},
           {"originalUriBaseIds", {{working_folder_id, {{"uri", uri_of(std::filesystem::current_path() / "")}}}}},
           {"columnKind", "unicodeCodePoints"},
           {"newlineSequences", Json::array({"\r\r\n", "\r\n", "\n", "\r"})},
           {"results", std::move(results)}};
  return json_document({{"$schema", schema}, {"version", "2.1.0"}, {"runs", Json::array({std::move(run)})}});
}

}  // namespace gfc
