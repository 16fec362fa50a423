#include "ide/renaming.h"

#include <algorithm>
#include <list>

#include "core/diagnostics.h"
#include "core/knock_on_edits.h"
#include "ide/references.h"
#include "project/languages.h"
#include "support/text.h"

namespace gfc {
namespace {

using Units = std::vector<const Workspace::Unit*>;

std::string place_of(Span span) { return formatted("{}:{}", span.file->path().filename().string(), span.start().line); }

/// A mistake can hide a use, which would then keep the old name.
void require_all_understood(const Workspace::Unit& unit, std::string_view old_name, Files& files) {
  std::set<const SourceFile*> faulty;
  for (const Diagnostic& diagnostic : unit.diagnostics) {
    if (diagnostic.severity == Severity::error && diagnostic.code->about() == Code::About::form)
      faulty.insert(diagnostic.span.file);
  }
  for (const SourceFile* file : faulty) {
    const Language* language = language_of(file->path());
    if (language == nullptr || file != files.source(file->path())) continue;
    const Tokens tokens = language->tokens(*file);
    if (tokens.empty())
      throw Failure(formatted("`{}` has an error; mend that first", file->path().filename().string()));
    for (const Token& token : tokens) {
      if (token.is_name() && same_ignoring_case(token.text(), old_name) &&
          unit.index.in(*file).occurrences_at(token.span.begin).empty()) {
        throw Failure(formatted("an error hides what `{}` means at {}; mend that first", excerpt(token.text()),
                                place_of(token.span)));
      }
    }
  }
}

/// A file is known by its path, so the uses that reach it by another have not been found.
void require_one_path(const Units& units, const std::set<std::string>& edited) {
  std::error_code unsaved;
  std::set<Path> real;
  for (const std::string& file : edited) {
    if (const Path path = std::filesystem::canonical(file, unsaved); !unsaved) real.insert(path);
  }
  std::map<Path, const SourceFile*> seen;
  for (const Workspace::Unit* unit : units) {
    for (const auto& [file, lists] : unit->index.files()) {
      const Path path = canonical(file->path(), unsaved);
      if (!real.contains(path)) continue;
      if (const SourceFile* first = seen.emplace(path, file).first->second; first != file) {
        throw Failure(formatted("`{}` and `{}` are one file, and gfc cannot rename through a symbolic link",
                                display_path(first->path()), display_path(file->path())));
      }
    }
  }
}

/// The workspace's affected units, as they would be after the edits.
class Trial {
 public:
  /// `knock_ons` are those of the edits that do not replace the name.
  Trial(const Workspace& workspace, const std::vector<Edit>& edits, const std::vector<Edit>& knock_ons)
      : buffers_(workspace.buffers()) {
    for (std::span rest = edits; !rest.empty();) {
      const SourceFile& file = *rest.front().span.file;
      const std::span own(rest.begin(),
                          std::ranges::find_if(rest, [&](const Edit& each) { return each.span.file != &file; }));
      buffers_[file.path()] = edited_text(file.text(), own);
      std::size_t added = 0, removed = 0;
      for (const Edit& edit : own) {
        const auto begin = static_cast<std::uint32_t>(edit.span.begin + added - removed);
        if (std::ranges::count(knock_ons, edit.span, &Edit::span) != 0) {
          insertions_.push_back({file.path(), begin, begin + edit.text.size()});
        } else {
          expected_.push_back({file.path(), begin, edit.span});
        }
        added += edit.text.size();
        removed += edit.span.text().size();
      }
      rest = rest.subspan(own.size());
    }
    project_.files().overlay(buffers_);
  }

  void add(const Workspace::Unit& unit, const std::stop_token& cancellation) {
    const AnalysedUnit after =
        project_.analyse_unit(unit.paths, cancellation, &indices_.emplace_back(), Purpose::check, true);
    if (cancellation.stop_requested()) throw Workspace::Cancelled();
    const auto key = [](const Diagnostic& each) {
      return std::tuple(each.code, each.span.file->path(), each.span.start().line);
    };
    std::multiset<decltype(key(after.diagnostics.front()))> known;
    for (const Diagnostic& diagnostic : unit.diagnostics) known.insert(key(diagnostic));
    for (const Diagnostic& diagnostic : after.diagnostics) {
      if (diagnostic.severity == Severity::error && known.extract(key(diagnostic)).empty() && !new_error_)
        new_error_ = diagnostic;
    }
  }

  /// Of the reasons to refuse, it gives the one that says most.
  void require_same_meaning(const std::string& new_name) {
    std::vector<const Index*> indices;
    indices.reserve(indices_.size());
    for (const Index& index : indices_) indices.push_back(&index);
    const auto span_of = [&](const Expected& place) {
      return Span{project_.files().source(place.file), place.begin,
                  place.begin + static_cast<std::uint32_t>(new_name.size())};
    };
    std::vector<Reference> found = find_references(indices, span_of(expected_.front())).places;
    std::erase_if(found, [&](const Reference& each) { return is_inserted(each.span); });
    const auto [other, lost] = std::ranges::mismatch(found, expected_, {}, &Reference::span, span_of);
    const std::string name = excerpt(new_name);
    if (found.size() > expected_.size())
      throw Failure(formatted("that would clash with the `{}` at {}", name, place_of(other->span)));
    if (new_error_) {
      throw Failure(
          formatted("`{}` would cause an error at {}: {}", name, place_of(new_error_->span), new_error_->message));
    }
    if (found.empty()) throw Failure(formatted("`{}` cannot be a name here", name));
    if (lost != expected_.end())
      throw Failure(formatted("`{}` would mean something else at {}", name, place_of(lost->before)));
  }

 private:
  struct Expected {
    Path file;
    std::uint32_t begin;
    Span before;
  };

  struct Insertion {
    Path file;
    std::size_t begin;
    std::size_t end;
  };

  bool is_inserted(Span span) const {
    return std::ranges::any_of(insertions_, [&](const Insertion& each) {
      return each.begin <= span.begin && span.end <= each.end && each.file == span.file->path();
    });
  }

  Buffers buffers_;
  Project project_;
  std::list<Index> indices_;
  std::vector<Expected> expected_;
  std::vector<Insertion> insertions_;
  std::optional<Diagnostic> new_error_;
};

std::vector<Edit> knock_on_edits(const Workspace::Unit& unit, const Symbol& renamed, const std::string& new_name,
                                 Project& project, const std::stop_token& cancellation) {
  const Path& path = unit.paths.front();
  const auto* language = dynamic_cast<const KnockOnEdits*>(language_of(path));
  const SourceFile* file = language != nullptr ? project.files().source(path) : nullptr;
  if (file == nullptr) return {};
  Context context = project.context_for(path, cancellation);
  std::vector<Edit> edits = language->edits_after_rename(*file, renamed, new_name, context);
  if (cancellation.stop_requested()) throw Workspace::Cancelled();
  return edits;
}

}  // namespace

void require_renamable(const Symbol& symbol) {
  const SourceFile* home = symbol.declaration.file;
  std::string_view reason = symbol.is_fixed_because;
  if (home == nullptr || is_built_in(home->path()))
    reason = symbol.kind == SymbolKind::file ? "it is the name of a file" : "it is built in";
  if (!reason.empty()) throw Failure(formatted("`{}` cannot be renamed, because {}", excerpt(symbol.name), reason));
}

std::vector<Edit> rename(Workspace& workspace, Span name, const std::string& new_name,
                         const std::stop_token& cancellation) {
  if (new_name.empty()) throw Failure("a name cannot be empty");
  const Units units = workspace.all_units(cancellation);
  const References references = find_references(Workspace::indices_of(units), name);
  if (references.places.empty()) throw Failure("there is nothing here to rename");
  for (const Symbol* symbol : references.symbols) require_renamable(*symbol);
  std::vector<Edit> edits;
  std::set<std::string> edited;
  for (const Reference& place : references.places) {
    edits.push_back({place.span, new_name});
    edited.insert(place.span.file->path());
  }

  require_one_path(units, edited);
  Units affected;
  std::vector<Edit> knock_ons;
  for (const Workspace::Unit* unit : units) {
    if (std::ranges::none_of(edited, [&](const std::string& file) { return unit->inputs.contains(file); })) continue;
    affected.push_back(unit);
    require_all_understood(*unit, name.text(), workspace.project().files());
    std::ranges::move(knock_on_edits(*unit, *references.symbols.front(), new_name, workspace.project(), cancellation),
                      std::back_inserter(knock_ons));
  }
  edits.insert(edits.end(), knock_ons.begin(), knock_ons.end());
  std::ranges::stable_sort(edits, {},
                           [](const Edit& edit) { return std::tie(edit.span.file->path().native(), edit.span.begin); });
  Trial trial(workspace, edits, knock_ons);
  for (const Workspace::Unit* unit : affected) trial.add(*unit, cancellation);
  trial.require_same_meaning(new_name);
  return edits;
}

}  // namespace gfc
