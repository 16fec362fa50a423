#include "ide/fixing.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/diagnostics.h"
#include "project/languages.h"
#include "project/output/source_writing.h"
#include "support/text.h"

namespace gfc {
namespace {

/// Fixes that go on for this many rounds without leaving fewer diagnostics are taken to be going in circles.
constexpr int most_idle_rounds = 16;

/// The fixes of one file that can be applied together.
class Batch {
 public:
  /// One that touches an earlier fix waits for the next round, which shows whether it is still needed.
  void add(const Fix& fix) {
    if (std::ranges::any_of(fix.edits, [&](const Edit& edit) { return touches(edit.span); })) return;
    for (const Edit& edit : fix.edits) edits_.emplace(edit.span.begin, edit);
    const Span place = fix.edits.front().span;
    notes_ += printable(formatted("fixed {}:{}: {}", display_path(place.file->path()), place.start().line, fix.title));
    notes_ += '\n';
  }

  std::vector<Edit> edits() const {
    const auto in_order = std::views::values(edits_);
    return {in_order.begin(), in_order.end()};
  }
  const std::string& notes() const { return notes_; }

 private:
  bool touches(Span span) const {
    const auto after = edits_.upper_bound(span.end);
    return after != edits_.begin() && std::prev(after)->second.span.end >= span.begin;
  }

  std::multimap<std::uint32_t, Edit> edits_;
  std::string notes_;
};

bool is_configuration(const SourceFile& file) { return file.path().filename() == configuration_file_name; }

/// Not a file that only came along with those asked for, one that a program writes, or one that broken settings may
/// have been meant to exclude.
bool is_ours_to_fix(const SourceFile& file, const CheckedSources& checked, Project& project) {
  const Path& path = file.path();
  if (is_configuration(file)) return checked.covers(path);
  if (!checked.roots.contains(path) || has_errors(project.configuration_in(path.parent_path()).diagnostics))
    return false;
  const Language& language = *language_of(path);
  return !language.is_product(path, project.files()) && !language.tokens(file).empty();
}

/// Fixes the sources in memory, round after round, so that each file is written once.
class Fixer {
 public:
  explicit Fixer(std::function<CheckedSources(Project&)> check) : check_(std::move(check)) {}

  Fixing run() {
    for (bool has_changed = true; has_changed;) has_changed = fix_once();
    for (const auto& [path, text] : drafts_) {
      try {
        const History& history = histories_.at(path);
        replace_source(path, history.first_text, text, history.encoding);
        result_.notes += history.notes;
      } catch (const Failure& failure) {
        give_up_on(path, failure);
      }
    }
    return result_;
  }

 private:
  struct History {
    std::string first_text;
    std::string encoding;
    std::string notes;
    std::size_t fewest_diagnostics = SIZE_MAX;
    int idle_rounds = 0;
  };

  void give_up_on(const Path& path, const Failure& failure) {
    result_.failures.emplace_back(failure.what());
    given_up_.insert(path);
  }

  bool fix_once() {
    Project project;
    project.files().overlay(drafts_);
    const CheckedSources checked = check_(project);
    std::map<const SourceFile*, Batch> batches;
    std::map<const SourceFile*, std::size_t> counts;
    for (const Diagnostic& diagnostic : diagnostics_of(checked.units)) {
      ++counts[diagnostic.span.file];
      if (const Fix* fix = diagnostic.evident_fix()) batches[fix->edits.front().span.file].add(*fix);
    }
    const auto files = std::views::keys(batches);
    std::erase_if(batches, [&](const auto& each) {
      return given_up_.contains(each.first->path()) || !is_ours_to_fix(*each.first, checked, project);
    });
    // Settings go first, since they decide which files are ours, and what is wrong with them.
    if (std::ranges::any_of(files, [](const SourceFile* file) { return is_configuration(*file); }))
      std::erase_if(batches, [](const auto& each) { return !is_configuration(*each.first); });
    for (const auto& [file, batch] : batches) apply(*file, batch, counts[file]);
    return !batches.empty();
  }

  void apply(const SourceFile& file, const Batch& batch, std::size_t diagnostic_count) {
    History& history =
        histories_.try_emplace(file.path(), History{std::string(file.text()), file.decoded().encoding}).first->second;
    history.idle_rounds = diagnostic_count < history.fewest_diagnostics ? 0 : history.idle_rounds + 1;
    history.fewest_diagnostics = std::min(history.fewest_diagnostics, diagnostic_count);
    history.notes += batch.notes();
    if (history.idle_rounds <= most_idle_rounds) {
      drafts_.insert_or_assign(file.path(), edited_text(file.text(), batch.edits()));
      return;
    }
    drafts_.erase(file.path());
    give_up_on(file.path(),
               Failure(formatted("cannot fix `{}`: each fix calls for another", display_path(file.path()))));
  }

  std::function<CheckedSources(Project&)> check_;
  Fixing result_;
  Buffers drafts_;
  std::map<Path, History> histories_;
  std::set<Path> given_up_;
};

}  // namespace

Fixing fix_sources(const std::function<CheckedSources(Project&)>& check) { return Fixer(check).run(); }

}  // namespace gfc
