#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/files.h"
#include "core/parse_context.h"
#include "core/settings.h"
#include "core/tokens.h"
#include "options/options.h"

namespace gfc {

struct Cursor;
struct Suggestions;

/// The files that are analysed together: a film, a location, a module.
using Unit = std::vector<const SourceFile*>;

enum class Purpose {
  /// The Analysis is wanted.
  use,
  /// Only the diagnostics and the index are, so a language need not keep what would serve for outputs.
  check,
  /// The same, for what `Language::part_around` gave.
  check_part,
};

/// Everything that analysing a unit may look at or add to.
struct Context : ParseContext {
  Files& files;
  const Settings& settings;
  /// Whether a code is reported in a file. It spares the work of a check that is off by default.
  std::function<bool(const Code&, const SourceFile&)> is_enabled;
  Purpose purpose = Purpose::use;
  /// How many a unit of many files may use.
  unsigned threads = 1;
  /// Set by a language that has found something which the unit's parts, each checked alone, would report otherwise.
  bool is_entangled = false;
  /// An editor wants the diagnostics that come quickly first. If any work is put off, it asks again without hurry.
  bool is_hurried = false;
  bool has_put_off_work = false;

  /// For a language that is about to do something slow. If this is true, it leaves that work undone.
  bool puts_off_slow_work() { return has_put_off_work = is_hurried; }
};

/// An output, to be named for its source's stem.
struct Artifact {
  /// It may stand in for a folder around the unit's files, and then the output takes that folder's whole name.
  const SourceFile* source;
  /// What follows the stem: `.map.json`.
  std::string suffix;
  std::string bytes;
};

struct DumpRequest {
  /// Null for an output.
  const SourceFile* file;
  std::string form;
  /// Those of the language's own options that were given.
  Arguments arguments;
};

/// What a unit shows to the other units of its game, such as the events that it sends. It outlives the analysis.
class Interface {
 public:
  virtual ~Interface() = default;
};

/// A unit's typed model. Its methods are for a unit without errors, and throw Failure for a request that cannot be met.
class Analysis {
 public:
  virtual ~Analysis() = default;

  /// The outputs that the language writes by itself. Code and headers come from the back ends.
  virtual std::vector<Artifact> emit(Files& /*files*/) const { return {}; }
  /// For `Language::check_together`. Null if there is nothing to compare.
  virtual std::unique_ptr<Interface> interface() const { return nullptr; }
  /// The folders in which a new file could change what is emitted.
  virtual std::vector<Path> open_folders(Files& /*files*/) const { return {}; }
  /// The values of `DumpRequest::form` that `dump` takes.
  virtual std::vector<std::string> forms() const = 0;
  virtual std::string dump(const DumpRequest& request) const = 0;
};

/// How a language shows what its outputs hold.
struct ReadBack {
  /// In lower case, with the dot.
  std::vector<std::string_view> extensions;
  std::vector<std::string> forms;
  /// Throws Failure for a file that is damaged, or a request that cannot be met.
  std::string (*dump)(const Path& output, const DumpRequest& request, Files& files);
};

/// A language's front end: all that a project and an editor know of it. What the commands need besides is in its
/// registry entry. Implementations hold no state, and never print, exit or write.
class Language {
 public:
  virtual ~Language() = default;

  /// In lower case, with the dot.
  virtual std::vector<std::string_view> extensions() const = 0;
  virtual std::vector<SettingKey> settings() const { return {}; }
  /// Whether a folder walk should take this file, which has one of our extensions. Other programs use them too.
  virtual bool claims(const Path& /*path*/, Files& /*files*/) const { return true; }
  /// Whether this file was generated from the sources beside it, so that they are built and fixed in its place.
  virtual bool is_product(const Path& /*path*/, Files& /*files*/) const { return false; }
  /// The unit that `path` belongs to. Each of its files gives the same list.
  virtual std::vector<Path> unit_of(const Path& path, Files& /*files*/, const Settings& /*settings*/) const {
    return {path};
  }
  /// Whether another file's unit can take this file in. It then has no unit of its own, whatever `unit_of` gives.
  virtual bool can_be_included(const Path& /*path*/) const { return false; }
  /// Whether `analyse` also takes any part of a unit, so that one file can be shown or run whatever the rest holds.
  virtual bool can_analyse_parts() const { return false; }
  /// In a unit of many files, the few whose diagnostics an edit of this one can change, in the unit's order. Checking
  /// them alone gives just those diagnostics, unless `Context::is_entangled`. Empty where it takes the whole unit.
  virtual std::vector<Path> part_around(const Path& /*path*/, Files& /*files*/) const { return {}; }
  /// The folder that stands for the file's project where there is no gfc.toml.
  virtual Path home_of(const Path& path, Files& /*files*/) const { return path.parent_path(); }
  /// The folders that the settings let sources be read from, besides the project's own.
  virtual std::vector<Path> search_folders(const Settings& /*settings*/) const { return {}; }
  /// Whether the file may hold `gfc: test` comments.
  virtual bool takes_expectations(const Path& /*path*/) const { return true; }

  /// Takes any text at all. The result is never null.
  virtual std::unique_ptr<Analysis> analyse(const Unit& unit, Context& context) const = 0;
  /// Finds where units that are built apart, but linked into one game, disagree. `found` has an element for each.
  virtual void check_together(std::span<const Interface* const> /*units*/, std::span<Diagnostics> /*found*/) const {}
  virtual ReadBack read_back() const { return {}; }

  /// Empty for a file that other programs write, and people do not edit.
  virtual Tokens tokens(const SourceFile& file) const = 0;
  /// The changes of white space that lay a file out, in order. They count for nothing if it reports an error.
  virtual std::vector<Edit> format(const SourceFile& /*file*/, ParseContext& /*context*/) const { return {}; }
  /// Says what may be typed at a place in any text at all.
  virtual void suggest(const Cursor& /*cursor*/, Suggestions& /*suggestions*/) const {}
};

}  // namespace gfc
