#include "project/workspace.h"

#include <algorithm>

#include "project/languages.h"
#include "project/report.h"
#include "project/walk.h"

namespace gfc {
namespace {

bool governs_others(const Path& file) {
  return file.filename() == configuration_file_name || file.filename() == ignore_file_name;
}

bool is_on_disk(const Path& file) {
  std::error_code absent;
  return is_regular_file(file, absent);
}

}  // namespace

Workspace::Workspace() { start_afresh(); }

void Workspace::start_afresh() {
  for (Unit& unit : units_) spoil(unit);
  units_.clear();
  homes_.clear();
  walked_.clear();
  has_placed_open_files_ = has_walked_ = false;
  watch_ = {};
  project_ = std::make_unique<Project>();
  project_->files().overlay(buffers_);
  project_->files().listen([this](const Path& path) {
    watch_.note(path);
    if (being_analysed_ != nullptr) being_analysed_->inputs.insert(path.native());
  });
}

void Workspace::add_folder(const Path& folder) {
  if (folders_.insert(folder).second) has_walked_ = false;
}

void Workspace::remove_folder(const Path& folder) {
  if (folders_.erase(folder) != 0) start_afresh();
}

void Workspace::set_buffer(const Path& path, std::string text) {
  news_.insert(path);
  const auto store = [&] { buffers_[path] = std::move(text); };
  if (buffers_.contains(path)) return change_text(path, store);
  has_placed_open_files_ = false;
  if (is_on_disk(path)) {
    // It may be so new that its folder is still listed without it.
    notice_changes_on_disk();
    return change_text(path, store);
  }
  store();
  start_afresh();
}

void Workspace::drop_buffer(const Path& path) {
  if (!buffers_.contains(path)) return;
  news_.insert(path);
  if (walked_.contains(path.native()) && is_on_disk(path)) return change_text(path, [&] { buffers_.erase(path); });
  buffers_.erase(path);
  start_afresh();
}

void Workspace::notice_changes_on_disk() {
  const DiskWatch::Changes changes = watch_.take_changes();
  if (changes.has_other_entries) return start_afresh();
  for (const Path& file : changes.files) {
    if (!buffers_.contains(file)) change_text(file, [] {});
  }
}

void Workspace::change_text(const Path& file, const std::function<void()>& change) {
  const bool was_claimed = is_claimed(file);
  for (Unit& unit : units_) {
    if (unit.inputs.contains(file.native())) spoil(unit);
  }
  change();
  project_->files().forget(file);
  // Some languages tell their files from other programs' by what they hold.
  if (governs_others(file) || is_claimed(file) != was_claimed) start_afresh();
}

void Workspace::spoil(Unit& unit) {
  news_.insert(unit.blamed.begin(), unit.blamed.end());
  unit = {.paths = std::move(unit.paths), .blamed = std::move(unit.blamed)};
}

bool Workspace::is_claimed(const Path& file) {
  const Language* language = language_of(file);
  bool is_claimed = false;
  if (language != nullptr) attempt([&] { is_claimed = language->claims(file, project_->files()); });
  return is_claimed;
}

void Workspace::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& failure) {
    failures_.emplace_back(failure.what());
  }
}

void Workspace::place(const Path& source) {
  if (homes_.contains(source.native())) return;
  attempt([&] {
    Unit& unit = units_.emplace_back(Unit{project_->unit_of(source)});
    for (const Path& path : unit.paths) homes_.emplace(path.native(), &unit);
  });
}

void Workspace::place_open_files() {
  if (std::exchange(has_placed_open_files_, true)) return;
  for (const auto& [path, text] : buffers_) {
    // A buffer that has never been saved cannot be another program's.
    if (is_claimed(path) || (language_of(path) != nullptr && !is_on_disk(path))) place(path);
  }
}

void Workspace::walk_folders() {
  if (std::exchange(has_walked_, true)) return;
  for (const Path& folder : folders_) {
    watch_.note(folder);
    attempt([&] {
      for (const Path& source : sources_under(*project_, folder)) {
        walked_.insert(source.native());
        place(source);
      }
    });
  }
}

void Workspace::analyse(Unit& unit, const std::stop_token& cancellation) {
  if (unit.is_analysed) return;
  being_analysed_ = &unit;
  const std::size_t earlier_failures = failures_.size();
  attempt([&] { unit.diagnostics = project_->analyse_unit(unit.paths, cancellation, &unit.index).diagnostics; });
  being_analysed_ = nullptr;
  if (cancellation.stop_requested()) {
    spoil(unit);
    throw Cancelled();
  }
  if (failures_.size() != earlier_failures) unit.index = {};
  unit.is_analysed = true;
  unit.blamed.clear();
  for (const Diagnostic& diagnostic : unit.diagnostics) unit.blamed.insert(diagnostic.span.file->path());
  news_.insert(unit.blamed.begin(), unit.blamed.end());
}

bool Workspace::has_work() const {
  return !has_placed_open_files_ || !has_walked_ || !std::ranges::all_of(units_, &Unit::is_analysed);
}

void Workspace::work(const std::stop_token& cancellation) {
  place_open_files();
  for (const auto& [path, text] : buffers_) {
    const auto home = homes_.find(path.native());
    if (home != homes_.end() && !home->second->is_analysed) return analyse(*home->second, cancellation);
  }
  if (!has_walked_) return walk_folders();
  const auto next = std::ranges::find(units_, false, &Unit::is_analysed);
  if (next != units_.end()) analyse(*next, cancellation);
}

std::vector<Path> Workspace::take_news() {
  const bool is_all_settled = !has_work();
  const auto is_settled = [&](const Path& file) {
    if (is_all_settled || !has_placed_open_files_ || !buffers_.contains(file)) return is_all_settled;
    const auto home = homes_.find(file.native());
    const auto may_blame_again = [&](const Unit& unit) { return !unit.is_analysed && unit.blamed.contains(file); };
    return home != homes_.end() && home->second->is_analysed && std::ranges::none_of(units_, may_blame_again);
  };
  std::vector<Path> settled;
  std::ranges::copy_if(news_, std::back_inserter(settled), is_settled);
  for (const Path& file : settled) news_.erase(file);
  return settled;
}

std::vector<Diagnostic> Workspace::diagnostics_in(const Path& file) const {
  std::vector<Diagnostic> found;
  for (const Unit& unit : units_) {
    if (!unit.blamed.contains(file)) continue;
    std::ranges::copy_if(unit.diagnostics, std::back_inserter(found),
                         [&](const Diagnostic& each) { return each.span.file->path().native() == file.native(); });
  }
  return Report(std::move(found), 1).shown;
}

const Workspace::Unit* Workspace::unit_of(const Path& file, const std::stop_token& cancellation) {
  place_open_files();
  if (!buffers_.contains(file)) walk_folders();
  const auto home = homes_.find(file.native());
  if (home == homes_.end()) return nullptr;
  analyse(*home->second, cancellation);
  return home->second;
}

std::vector<const Workspace::Unit*> Workspace::all_units(const std::stop_token& cancellation) {
  place_open_files();
  walk_folders();
  std::vector<const Unit*> all;
  for (Unit& unit : units_) {
    analyse(unit, cancellation);
    all.push_back(&unit);
  }
  return all;
}

std::vector<const Index*> Workspace::indices_of(const std::vector<const Unit*>& units) {
  std::vector<const Index*> indices;
  indices.reserve(units.size());
  for (const Unit* unit : units) indices.push_back(&unit->index);
  return indices;
}

}  // namespace gfc
