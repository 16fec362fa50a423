#pragma once

#include "core/language.h"
#include "languages/sbl/syntax/syntax.h"

namespace gfc::sbl {

/// One file of a program.
struct Source {
  syntax::File syntax;
  const SourceFile* file = nullptr;
  /// The indices of the sources that it names with `use`.
  std::vector<std::size_t> uses;
  /// One that it names could not be read, so any name might exist.
  bool lacks_modules = false;
  bool is_built_in = false;
};

inline constexpr SettingKey paths_setting{"sbl.paths", SettingKey::Kind::texts};

/// Where `use` looks, after the folder of the file that says it.
std::vector<Path> module_folders(const Settings& settings);

/// The folders above a file's own, as far as `top`. None if the file is not inside that.
std::vector<Path> folders_above(const SourceFile& file, const Path& top);

/// `ai/common.sbl`, for what follows a `use`.
Path module_path(Span use);

/// Those that a file could `use`.
std::vector<std::string> module_names(const SourceFile& user, Context& context);

/// Parses a file and every module that it comes to use. Each is after those that it uses, unless they use it too, so
/// the file itself is last.
std::vector<Source> read_sources(const SourceFile& file, Context& context);

/// Gives the module for a file's `use`, which has this number among that file's. Null after an error.
using ModuleFinder = std::function<const SourceFile*(const SourceFile& user, Span name, std::size_t number)>;
/// The same, for modules that are not on the disk.
std::vector<Source> read_sources(const SourceFile& file, ParseContext& context, const ModuleFinder& find);

/// The module that `use arena` names.
const SourceFile& arena_source();

}  // namespace gfc::sbl
