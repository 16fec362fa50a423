#pragma once

#include <map>

#include "project/project.h"
#include "support/json.h"

namespace gfc::preview {

/// The HTML that shows one kind of page, on either side of its data.
struct Program {
  std::string_view before;
  std::string_view after;
};

/// The program that was built from a folder of pages/, whose `data.ts` gives the shape of its view.
Program program_in(std::string_view folder);

/// All that a preview shows. It points into a project's sources, and must not outlive them.
class Page {
 public:
  /// Sources are named from `folder`, so that a page says nothing of where the game lies.
  Page(Program program, std::string title, Path folder)
      : program_(program), title_(std::move(title)), folder_(std::move(folder)) {}

  /// The index of a file among the page's sources, which it joins.
  std::size_t source(const SourceFile& file);
  /// Keeps alive sources that come from inside the subject, whatever the disk has at their paths.
  void hold_sources(std::shared_ptr<const void> owner) { sources_owner_ = std::move(owner); }
  /// What the page calls a file.
  std::string name_for(const Path& file) const;
  /// Null for a span without a file.
  Json place(Span span);
  /// For what is neither a mistake nor to be seen in the picture, such as why a part of it is left out.
  void note(std::string sentence) { notes_.push_back(std::move(sentence)); }
  void report(const std::vector<Diagnostic>& diagnostics);
  /// For an error that has no place in a source.
  void report_fault(std::string message) { fault_ = std::move(message); }
  /// Takes the unit's diagnostics, and gives its analysis if that can be shown.
  const Analysis* admit(const AnalysedUnit& unit);
  void show(Json view) { view_ = std::move(view); }

  /// Notes a file, or a dictionary's folder, that the user has named. See `require_within_bounds`.
  void add_subject(Path path) { subjects_.push_back(std::move(path)); }
  /// The bytes of a picture, a sound or a clip that is to be in the page.
  std::string embed(const Path& asset, Files& files);

  const std::vector<Path>& subjects() const { return subjects_; }
  /// The assets in it, and the sources that it shows. Some of those join it only in `json` or `html`.
  std::vector<Path> contents() const;
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  /// Empty if there is none.
  const std::string& fault() const { return fault_; }
  /// As `script_json` gives it.
  std::string json();
  std::string html();

 private:
  Json problems();

  Program program_;
  std::string title_;
  Path folder_;
  std::vector<Path> subjects_, assets_;
  std::vector<const SourceFile*> sources_;
  std::map<const SourceFile*, std::size_t> indices_;
  std::vector<std::string> notes_;
  std::vector<Diagnostic> diagnostics_;
  Json view_;
  std::string fault_;
  std::shared_ptr<const void> sources_owner_;
};

/// On one line, and fit to stand inside a script element.
std::string script_json(const Json& data);

/// To so many decimal places, and never -0, which keeps a recording short.
Json rounded(double number, int places);

}  // namespace gfc::preview
