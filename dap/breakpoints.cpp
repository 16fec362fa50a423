#include "dap/breakpoints.h"

namespace gfc::dap {
namespace {

constexpr std::string_view trap_filter = "trap", expect_filter = "expect";

Json filter_named(std::string_view name, std::string_view label, std::string_view description) {
  return {{"filter", name},
          {"label", label},
          {"description", description},
          {"default", true},
          {"supportsCondition", true},
          {"conditionDescription", "SBL that gives a bool"}};
}

Json unverified(std::uint32_t id, std::string_view reason, const std::string& message) {
  return {{"id", id}, {"verified", false}, {"reason", reason}, {"message", message}};
}

bool has_same_line(const Sources::Match& match, std::uint32_t line) {
  const SourceFile* other = match.other_version;
  return other == nullptr || (line <= other->line_count() && other->line(line).text() == match.file->line(line).text());
}

}  // namespace

Json exception_filters() {
  return Json::array({filter_named(trap_filter, "Traps", "Stop where a monster or a test traps"),
                      filter_named(expect_filter, "Failed expects", "Stop where a test's `expect` is false")});
}

std::string_view filter_behind(debugger::Stop::Reason reason) {
  return reason == debugger::Stop::Reason::trap ? trap_filter : expect_filter;
}

Breakpoints::Entry Breakpoints::entry_for(const Fields& given, decltype(debugger::Breakpoint::trigger) trigger) {
  return {
      {++last_id_, std::move(trigger), given.text("condition"), given.text("hitCondition"), given.text("logMessage")}};
}

Json Breakpoints::set_on_lines(const Fields& arguments) {
  const SourceName source(arguments.object("source"));
  Group entries;
  for (const Fields& given : arguments.objects("breakpoints")) {
    Entry& entry = entries.emplace_back(entry_for(given, debugger::AtLine()));
    entry.line = given.required_number("line");
    entry.column = given.number("column");
  }
  if (debugger_ != nullptr) locate(entries, source);
  return replace(on_lines_[source], std::move(entries));
}

Json Breakpoints::set_on_states(const Fields& arguments) {
  Group entries;
  for (const Fields& given : arguments.objects("breakpoints"))
    entries.push_back(entry_for(given, debugger::OnState{std::string(trimmed(given.required_text("name")))}));
  return replace(on_states_, std::move(entries));
}

Json Breakpoints::set_on_changes(const Fields& arguments) {
  Group entries;
  for (const Fields& given : arguments.objects("breakpoints")) {
    Entry& entry = entries.emplace_back(entry_for(given, debugger::OnChange{given.required_text("dataId")}));
    if (given.has("accessType") && given.text("accessType") != "write")
      entry.fault = "a data breakpoint can stop only when the variable changes";
  }
  return replace(on_changes_, std::move(entries));
}

Json Breakpoints::set_on_failures(const Fields& arguments) {
  Group entries;
  const auto add = [&](const std::string& filter, const Fields& options) {
    Entry& entry = entries.emplace_back(entry_for(options, debugger::OnTrap()));
    if (filter == expect_filter) {
      entry.breakpoint.trigger = debugger::OnFailedExpect();
    } else if (filter != trap_filter) {
      entry.fault =
          formatted("there is no filter `{}`, only `{}` and `{}`", excerpt(filter), trap_filter, expect_filter);
    }
  };
  const Json no_options;
  for (const std::string& filter : arguments.texts("filters")) add(filter, Fields(no_options));
  for (const Fields& options : arguments.objects("filterOptions")) add(options.required_text("filterId"), options);
  return replace(on_failures_, std::move(entries));
}

Json Breakpoints::replace(Group& group, Group entries) {
  group = std::move(entries);
  if (debugger_ != nullptr) apply();
  Json reports = Json::array();
  for (Entry& entry : group) {
    if (debugger_ == nullptr) entry.report = unverified(entry.breakpoint.id, "pending", "nothing is being debugged");
    reports.push_back(entry.report);
  }
  return {{"breakpoints", std::move(reports)}};
}

void Breakpoints::bind_to(debugger::Debugger& debugger, Sources& sources) {
  debugger_ = &debugger;
  sources_ = &sources;
  for (auto& [source, group] : on_lines_) locate(group, source);
  apply();
}

void Breakpoints::locate(Group& group, const SourceName& source) {
  const std::optional<Sources::Match> match = sources_->find(source);
  for (Entry& entry : group) {
    const auto offset = match ? sources_->offset_in(*match->file, entry.line, entry.column) : std::nullopt;
    if (!offset) {
      entry.fault =
          match ? "the source has no such line" : "this file is no part of the program that is being debugged";
      continue;
    }
    const LineColumn place = match->file->locate(*offset);
    entry.breakpoint.trigger = debugger::AtLine{match->file->path(), place.line, entry.column ? place.column : 0};
    if (!has_same_line(*match, place.line))
      entry.fault = "this line has changed since the recording; set the breakpoint in the recording's own source";
  }
}

std::vector<Breakpoints::Entry*> Breakpoints::all_entries() {
  std::vector<Group*> groups{&on_states_, &on_changes_, &on_failures_};
  for (auto& [source, group] : on_lines_) groups.push_back(&group);
  std::vector<Entry*> entries;
  for (Group* group : groups) {
    for (Entry& entry : *group) entries.push_back(&entry);
  }
  return entries;
}

void Breakpoints::apply() {
  const std::vector<Entry*> entries = all_entries();
  std::vector<debugger::Breakpoint> sound;
  for (const Entry* entry : entries) {
    if (entry->fault.empty()) sound.push_back(entry->breakpoint);
  }
  const std::vector<debugger::Placement> placements = debugger_->set_breakpoints(sound);
  auto next_placement = placements.begin();
  for (Entry* entry : entries) {
    const debugger::Placement placement = entry->fault.empty() ? *next_placement++ : debugger::Placement{entry->fault};
    Json report = unverified(entry->breakpoint.id, "failed", placement.problem);
    if (placement.problem.empty()) {
      report = sources_->place_of(placement.place);
      report["id"] = entry->breakpoint.id;
      report["verified"] = true;
      if (std::holds_alternative<debugger::AtLine>(entry->breakpoint.trigger)) {
        // An editor would move the user's breakpoint to another source, and draw one with a column inside the line.
        if (report["source"].contains("sourceReference")) report.erase("source");
        if (!entry->column) report.erase("column");
      }
    }
    // One that has no report yet is about to get it in a response.
    if (!entry->report.is_null() && entry->report != report)
      connection_.announce("breakpoint", {{"reason", "changed"}, {"breakpoint", report}});
    entry->report = std::move(report);
  }
}

Json breakpoint_locations(const Fields& arguments, const debugger::Debugger& debugger, Sources& sources) {
  const std::optional<Sources::Match> match = sources.find(SourceName(arguments.object("source")));
  const std::pair first(arguments.required_number("line"), arguments.number("column").value_or(0));
  const std::pair last(arguments.number("endLine").value_or(first.first),
                       arguments.number("endColumn").value_or(UINT32_MAX));
  Json locations = Json::array();
  for (const Span place : match ? debugger.breakpoint_places(match->file->path()) : std::vector<Span>()) {
    if (place.file != match->file || !has_same_line(*match, place.start().line)) continue;
    Json range = sources.range_of(place);
    const std::pair start(range["line"].get<std::uint32_t>(), range["column"].get<std::uint32_t>());
    if (first <= start && start <= last) locations.push_back({{"line", start.first}, {"column", start.second}});
  }
  return {{"breakpoints", std::move(locations)}};
}

}  // namespace gfc::dap
