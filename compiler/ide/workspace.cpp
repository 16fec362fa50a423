#include "ide/workspace.h"

#include <algorithm>

#include "project/git.h"
#include "project/languages.h"
#include "project/walk.h"
#include "report/report.h"

namespace gfc {
namespace {

bool governs_others(const Path& file) {
  return file.filename() == configuration_file_name || git::decides_what_is_ignored(file);
}

bool is_on_disk(const Path& file) {
  std::error_code absent;
  return is_regular_file(file, absent);
}

}  // namespace

Workspace::Workspace() { start_afresh(); }

void Workspace::add_folder(const Path& folder) {
  if (folders_.insert(folder).second) has_walked_ = false;
}

void Workspace::remove_folder(const Path& folder) {
  if (folders_.erase(folder) != 0) place_again();
}

Path Workspace::walked_name(const Path& file) const {
  if (std::ranges::any_of(folders_, [&](const Path& folder) { return lies_in(file, folder); })) return file;
  std::error_code error;
  const Path real = weakly_canonical(file, error);
  for (const Path& folder : folders_) {
    const Path root = canonical(folder, error);
    if (!error && lies_in(real, root)) return folder / real.lexically_relative(root);
  }
  return file;
}

void Workspace::open_buffer(const Path& path, std::string text, bool is_surely_ours) {
  // The file may be so new that its folder is still listed without it.
  notice_changes_on_disk();
  change_buffer(path, std::move(text));
  if (is_surely_ours) surely_ours_.insert(path);
  has_placed_open_files_ = false;
  if (is_on_disk(path)) return;
  forget(path.parent_path());
  place_again();
}

void Workspace::change_buffer(const Path& path, std::string text) {
  news_.insert(path);
  change_text(path, [&] { buffers_[path] = std::move(text); });
}

void Workspace::close_buffer(const Path& path) {
  news_.insert(path);
  surely_ours_.erase(path);
  change_text(path, [&] { buffers_.erase(path); });
  const bool exists = is_on_disk(path);
  if (!exists) forget(path.parent_path());
  if (!exists || !walked_.contains(path.native())) place_again();
}

void Workspace::notice_changes_on_disk() {
  const DiskWatch::Changes changes = watch_.take_changes();
  for (const Path& folder : changes.folders) forget(folder);
  if (!changes.folders.empty()) place_again();
  for (const Path& file : changes.files) change_text(file, [] {});
}

void Workspace::start_afresh() {
  for (auto& [paths, unit] : units_) spoil(unit);
  place_again();
  watch_ = {};
  project_ = std::make_unique<Project>();
  project_->files().overlay(buffers_);
  project_->files().listen([this](const Path& path) {
    watch_.note(path);
    if (being_analysed_ != nullptr && being_analysed_->inputs.insert(path.native()).second)
      readers_[path.native()].insert(being_analysed_);
  });
}

void Workspace::change_text(const Path& file, const std::function<void()>& change) {
  const bool was_claimed = is_claimed(file);
  const std::vector<Path> were_included = included_by(file);
  change();
  if (project_->files().is_current(file)) return;
  if (governs_others(file)) return start_afresh();
  spoil_part_around(file);
  forget(file);
  // Some languages tell their files from other programs' by what they hold.
  if (is_claimed(file) != was_claimed || included_by(file) != were_included) place_again();
}

void Workspace::forget(const Path& path) {
  std::vector<Path> gone = project_->forget(path);
  gone.push_back(path);
  for (const Path& each : gone) {
    for (Unit* unit : std::exchange(readers_[each.native()], {})) spoil(*unit);
  }
}

void Workspace::spoil(Unit& unit) {
  for (const std::string& input : std::exchange(unit.inputs, {})) readers_[input].erase(&unit);
  unit.is_analysed = false;
  unit.diagnostics.clear();
  unit.is_indexed = false;
  unit.is_separable = false;
  unit.edited_parts.clear();
  unfinished_.erase(&unit);
  spoiled_.insert(&unit);
}

std::vector<Path> Workspace::part_around(const Path& file) {
  const Language* language = language_of(file);
  try {
    return language->part_around(file, project_->files_for(language));
  } catch (const Failure&) {
    return {};  // Analysing the whole reports it.
  }
}

void Workspace::spoil_part_around(const Path& file) {
  const auto home = homes_.find(file.native());
  if (home == homes_.end() || !home->second->is_separable) return;
  Unit& unit = *home->second;
  std::vector<Path> part = part_around(file);
  if (part.empty()) return;
  std::erase_if(unit.diagnostics,
                [&](const Diagnostic& each) { return std::ranges::count(part, each.span.file->path()) != 0; });
  unit.edited_parts.insert(std::move(part));
  unit.is_analysed = false;
  unit.is_indexed = false;
  unit.inputs.erase(file.native());
  readers_[file.native()].erase(&unit);
  spoiled_.insert(&unit);
}

void Workspace::blame(Unit& unit, std::set<Path> files) {
  for (const Path& file : unit.blamed) blamers_[file.native()].erase(&unit);
  for (const Path& file : files) blamers_[file.native()].insert(&unit);
  news_.merge(std::exchange(unit.blamed, files));
  news_.merge(files);
}

void Workspace::place_again() {
  for (const auto& [path, unit] : homes_) unit->is_placed = false;
  homes_.clear();
  walked_.clear();
  has_placed_open_files_ = has_walked_ = false;
}

bool Workspace::is_claimed(const Path& file) {
  const Language* language = language_of(file);
  try {
    return language != nullptr && language->claims(file, project_->files());
  } catch (const Failure&) {
    return false;  // The walk reports it.
  }
}

std::vector<Path> Workspace::included_by(const Path& file) {
  const Language* language = language_of(file);
  if (language == nullptr || !language->can_be_included(file)) return {};
  try {
    return language->unit_of(file, project_->files(), project_->configuration_in(file.parent_path()).settings);
  } catch (const Failure&) {
    return {};  // Placing it reports that.
  }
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
    const std::vector<Path> paths = project_->unit_of(source);
    Unit& unit = units_.try_emplace(paths, Unit{paths}).first->second;
    unit.is_placed = true;
    if (!unit.is_analysed) spoiled_.insert(&unit);
    homes_.emplace(source.native(), &unit);
    for (const Path& path : paths) {
      Unit*& home = homes_.emplace(path.native(), &unit).first->second;
      // It was taken for a unit of its own, since its includer does not lie above it.
      const bool is_taken_in = home != &unit && home->paths.front() == path && home->paths.size() < paths.size();
      if (is_taken_in) home->is_placed = false;
      if (!home->is_placed) home = &unit;
    }
  });
}

void Workspace::place_open_files() {
  if (std::exchange(has_placed_open_files_, true)) return;
  for (const auto& [path, text] : buffers_) {
    if (is_claimed(path) || surely_ours_.contains(path)) place(path);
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
  for (auto& [paths, unit] : units_) {
    if (unit.is_placed) continue;
    spoil(unit);
    blame(unit, {});
    spoiled_.erase(&unit);
  }
  std::erase_if(units_, [](const auto& entry) { return !entry.second.is_placed; });
}

std::optional<AnalysedUnit> Workspace::check(Unit& unit, const std::vector<Path>& paths, Purpose purpose,
                                             const std::stop_token& cancellation, Index* index, bool is_hurried) {
  std::optional<AnalysedUnit> checked;
  if (index != nullptr) *index = {};
  being_analysed_ = &unit;
  attempt([&] { checked = project_->analyse_unit(paths, cancellation, index, purpose, is_hurried); });
  being_analysed_ = nullptr;
  if (cancellation.stop_requested()) throw Cancelled();
  if (!checked && index != nullptr) *index = {};
  return checked;
}

bool Workspace::analyse_edited_parts(Unit& unit, const std::stop_token& cancellation) {
  if (!unit.is_separable) return false;
  for (auto& parts = unit.edited_parts; !parts.empty(); parts.erase(parts.begin())) {
    std::optional<AnalysedUnit> checked = check(unit, *parts.begin(), Purpose::check_part, cancellation);
    unit.is_separable = checked && !checked->is_entangled;
    if (!unit.is_separable) return false;
    std::ranges::move(checked->diagnostics, std::back_inserter(unit.diagnostics));
    sort_diagnostics(unit.diagnostics);
  }
  return unit.diagnostics.size() <= Diagnostics::flood;
}

void Workspace::analyse(Unit& unit, const std::stop_token& cancellation, bool wants_index) {
  const bool needs_index = wants_index && !unit.is_indexed;
  if (unit.is_analysed && !needs_index) return;
  if (needs_index || !analyse_edited_parts(unit, cancellation)) {
    std::optional<AnalysedUnit> checked =
        check(unit, unit.paths, Purpose::check, cancellation, needs_index ? &unit.index : nullptr);
    unit.is_indexed = needs_index;
    if (unit.is_analysed) return;
    unit.is_separable = checked && !checked->is_entangled;
    unit.edited_parts.clear();
    if (checked && checked->has_put_off_work) unfinished_.insert(&unit);
    unit.diagnostics = checked ? std::move(checked->diagnostics) : std::vector<Diagnostic>();
  }
  unit.is_analysed = true;
  spoiled_.erase(&unit);
  blame_by_diagnostics(unit);
}

void Workspace::finish(Unit& unit, const std::stop_token& cancellation) {
  std::optional<AnalysedUnit> checked = check(unit, unit.paths, Purpose::check, cancellation, nullptr, false);
  unfinished_.erase(&unit);
  if (checked) unit.diagnostics = std::move(checked->diagnostics);
  blame_by_diagnostics(unit);
}

void Workspace::blame_by_diagnostics(Unit& unit) {
  std::set<Path> blamed;
  for (const Diagnostic& diagnostic : unit.diagnostics) blamed.insert(diagnostic.span.file->path());
  blame(unit, std::move(blamed));
}

Workspace::Unit* Workspace::next_open_unit() const {
  for (const auto& [path, text] : buffers_) {
    const auto home = homes_.find(path.native());
    if (home != homes_.end() && !home->second->is_analysed) return home->second;
  }
  return nullptr;
}

void Workspace::work(const std::stop_token& cancellation) {
  place_open_files();
  if (Unit* unit = next_open_unit()) return analyse(*unit, cancellation);
  if (!has_walked_) return walk_folders();
  if (!spoiled_.empty()) return analyse(**spoiled_.begin(), cancellation);
  if (!unfinished_.empty()) finish(**unfinished_.begin(), cancellation);
}

/// A unit that has not blamed the file before is not waited for.
bool Workspace::is_settled(const Path& open_file) const {
  const auto home = homes_.find(open_file.native());
  const auto blamers = blamers_.find(open_file.native());
  const auto is_done = [](const Unit* unit) { return unit->is_placed && unit->is_analysed; };
  return home != homes_.end() && is_done(home->second) &&
         (blamers == blamers_.end() || std::ranges::all_of(blamers->second, is_done));
}

std::vector<Path> Workspace::take_news() {
  std::vector<Path> settled;
  if (!has_quick_work()) {
    settled.assign(news_.begin(), news_.end());
    news_.clear();
  }
  for (const auto& [file, text] : buffers_) {
    if (news_.contains(file) && is_settled(file)) settled.push_back(news_.extract(file).value());
  }
  return settled;
}

std::vector<Diagnostic> Workspace::diagnostics_in(const Path& file) const {
  std::vector<Diagnostic> found;
  const auto blamers = blamers_.find(file.native());
  if (blamers == blamers_.end()) return found;
  for (const Unit* unit : blamers->second) {
    std::ranges::copy_if(unit->diagnostics, std::back_inserter(found),
                         [&](const Diagnostic& each) { return each.span.file->path().native() == file.native(); });
  }
  return Report(std::move(found), 1).shown;
}

const Index* Workspace::index_of(const Path& file, const std::stop_token& cancellation) {
  place_open_files();
  if (!buffers_.contains(file)) walk_folders();
  const auto home = homes_.find(file.native());
  if (home == homes_.end()) return nullptr;
  Unit& unit = *home->second;
  const std::vector<Path> part = unit.is_indexed ? std::vector<Path>() : part_around(file);
  analyse(unit, cancellation, part.empty());
  if (part.empty()) return &unit.index;
  check(unit, part, Purpose::check_part, cancellation, &part_index_);
  return &part_index_;
}

std::vector<const Workspace::Unit*> Workspace::all_units(const std::stop_token& cancellation) {
  place_open_files();
  walk_folders();
  std::vector<const Unit*> all;
  all.reserve(units_.size());
  for (auto& [paths, unit] : units_) {
    analyse(unit, cancellation, true);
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
