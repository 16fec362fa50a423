#include "languages/sbl/syntax/sources.h"

#include <algorithm>
#include <map>

#include "core/allowed_paths.h"
#include "core/index.h"
#include "core/parse_context.h"
#include "languages/sbl/codes.h"
#include "languages/sbl/syntax/parse.h"
#include "support/limits.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

constexpr std::string_view extension = ".sbl";

std::vector<Path> folders_for(const SourceFile& user, const Settings& settings) {
  std::vector<Path> folders = module_folders(settings);
  folders.insert(folders.begin(), user.path().parent_path());
  return folders;
}

bool declares_event(const syntax::File& file, std::string_view name) {
  return std::ranges::any_of(file.events, [&](const syntax::Function& event) { return event.name.text() == name; });
}

/// One that gives a list does not count. It repeats the arena's, and is held to agree with that.
bool declares_extern(const syntax::File& file, std::string_view name) {
  const auto is_function = [&](const syntax::Function& function) {
    const bool gives_list =
        function.result && std::ranges::any_of(function.result->dimensions, &syntax::Type::Dimension::is_list);
    return !function.body && function.name.text() == name && function.first_label().empty() && !gives_list;
  };
  const auto is_value = [&](const syntax::Variable& value) { return value.name.text() == name; };
  return std::ranges::any_of(file.functions, is_function) || std::ranges::any_of(file.variables, is_value);
}

/// Many games have an extern or an event of their own by one of these names. The arena's gives way to that.
void withdraw_common_names(std::vector<Source>& sources) {
  const auto arena = std::ranges::find_if(sources, &Source::is_built_in);
  if (arena == sources.end()) return;
  const auto withdraw = [&](std::vector<syntax::Function>& list, std::string_view name, const auto& declares) {
    const auto has_own = [&](const Source& source) { return !source.is_built_in && declares(source.syntax, name); };
    if (std::ranges::any_of(sources, has_own))
      std::erase_if(list, [&](const syntax::Function& each) { return each.name.text() == name; });
  };
  withdraw(arena->syntax.functions, "nearby", declares_extern);
  withdraw(arena->syntax.functions, "corpses", declares_extern);
  withdraw(arena->syntax.events, "hurt_by", declares_event);
}

class SourceReader {
 public:
  SourceReader(ParseContext& context, const ModuleFinder& find) : context_(context), find_(find) {}

  /// Depth first, with a stack of our own, since a chain of modules can be of any length.
  std::vector<Source> read(const SourceFile& first) {
    for (open(first); !open_.empty();) {
      Reading& top = open_.back();
      if (top.used.size() == top.source.syntax.uses.size()) {
        indices_[top.source.file] = finished_.size();
        finished_.push_back(std::move(top));
        open_.pop_back();
        continue;
      }
      const Span name = top.source.syntax.uses[top.used.size()];
      const SourceFile* module = find_(*top.source.file, name, top.used.size());
      if (module != nullptr && context_.index != nullptr) context_.index->link(name, module->path());
      top.used.push_back(module);
      if (module != nullptr) open(*module);
    }
    std::vector<Source> sources;
    for (auto& [source, used] : finished_) {
      for (const SourceFile* module : used) {
        if (module != nullptr) source.uses.push_back(indices_.at(module));
      }
      source.lacks_modules = source.uses.size() < used.size() || source.syntax.abandoned.may_declare("use");
      sources.push_back(std::move(source));
    }
    withdraw_common_names(sources);
    return sources;
  }

 private:
  struct Reading {
    Source source;
    std::vector<const SourceFile*> used;
  };

  void open(const SourceFile& file) {
    if (!indices_.emplace(&file, 0).second) return;
    open_.push_back({{.syntax = parse(file, context_), .file = &file, .is_built_in = &file == &arena_source()}});
  }

  ParseContext& context_;
  const ModuleFinder& find_;
  std::vector<Reading> open_, finished_;
  std::map<const SourceFile*, std::size_t> indices_;
};

/// Looks on the disk for the modules of one program.
class ModuleSearch {
 public:
  ModuleSearch(const SourceFile& first, Context& context) : context_(context), first_(&first) {}

  /// Null after an error.
  const SourceFile* find(Span name, const SourceFile& user) {
    const Path wanted = module_path(name);
    const std::string file_name = wanted.string();
    const bool is_arena = wanted == arena_source().path();
    std::vector<Path> folders = folders_for(user, context_.settings);
    const Path& root = context_.settings.root;
    if (!is_arena)
      std::ranges::copy(folders_above(user, root.empty() ? first_->path().parent_path() : root),
                        std::back_inserter(folders));
    for (const Path& folder : folders) {
      const std::optional<Path> found = file_in(folder, wanted);
      if (found && (!is_arena || found != user.path())) return load(*found, name);
    }
    if (is_arena) return &arena_source();

    context_.diagnostics
        .report(codes::sbl::unknown_module, name, "there is no `{}` beside this file, or in `[sbl] paths`",
                excerpt(file_name))
        .suggest_declared(context_.diagnostics.is_flooded() ? std::vector<std::string>()
                                                            : module_names(user, context_));
    return nullptr;
  }

 private:
  /// The letter case of each name must match, and that of the extension need not.
  std::optional<Path> file_in(Path folder, const Path& wanted) {
    for (const Path& part : wanted) {
      const Folder::Entry* entry = context_.files.folder(folder).find(part.string());
      if (entry == nullptr || entry->is_folder == part.has_extension() ||
          !entry->name.starts_with(part.stem().string()))
        return std::nullopt;
      folder /= entry->name;
    }
    return folder;
  }

  /// Only a link can lead out, and only a gfc.toml says where a project of several folders ends.
  bool is_outside(const Path& module) {
    if (context_.settings.root.empty() || context_.files.real_path(module) == module) return false;
    if (!bounds_) {
      bounds_.emplace(first_->path().parent_path(), context_.settings, context_.files).add_origin_of(first_->path());
      for (const Path& folder : module_folders(context_.settings)) bounds_->add_folder(folder);
    }
    return !bounds_->hold(module);
  }

  const SourceFile* load(const Path& path, Span name) {
    if (is_outside(path)) {
      context_.diagnostics.report(codes::outside_project, name, "`{}` {}", excerpt(path.filename().string()),
                                  bounds_->objection(paths_setting.name));
      return nullptr;
    }
    const SourceFile* file = context_.files.source(path);
    if (file != nullptr && file->is_plain_text()) return require_text(*file, context_.diagnostics) ? file : nullptr;
    context_.diagnostics.report(
        codes::sbl::unknown_module, name, "`{}` is {}", path.filename().string(),
        file != nullptr ? "not text"
                        : formatted("larger than the limit of {} MiB", limits::source_bytes / limits::mebibyte));
    return nullptr;
  }

  Context& context_;
  const SourceFile* first_;
  std::optional<AllowedPaths> bounds_;
};

}  // namespace

const SourceFile& arena_source() {
  static const SourceFile source("arena.sbl",
#include "arena_sbl.inc"
  );
  return source;
}

std::vector<Path> module_folders(const Settings& settings) {
  std::vector<Path> folders;
  for (const Settings::Value& path : settings[paths_setting])
    folders.push_back((settings.root / path.text / "").lexically_normal().parent_path());
  return folders;
}

std::vector<Path> folders_above(const SourceFile& file, const Path& top) {
  std::vector<Path> folders;
  for (Path folder = file.path().parent_path(); !top.empty() && folder != top; folder = folder.parent_path()) {
    if (folder == folder.parent_path()) return {};
    folders.push_back(folder.parent_path());
  }
  return folders;
}

Path module_path(Span use) {
  std::string text(use.text());
  std::erase_if(text, [](char c) { return !is_in_name(c) && c != '/'; });
  return text.append(extension);
}

std::vector<std::string> module_names(const SourceFile& user, Context& context) {
  std::vector<std::string> names{arena_source().path().stem()};
  for (const Path& folder : folders_for(user, context.settings)) {
    for (const Folder::Entry& entry : context.files.folder(folder).entries()) {
      if (extension_of(entry.name) == extension && folder / entry.name != user.path())
        names.push_back(Path(entry.name).stem());
    }
  }
  return names;
}

std::vector<Source> read_sources(const SourceFile& file, Context& context) {
  ModuleSearch search(file, context);
  return read_sources(file, context, [&](const SourceFile& user, Span name, std::size_t /*number*/) {
    return search.find(name, user);
  });
}

std::vector<Source> read_sources(const SourceFile& file, ParseContext& context, const ModuleFinder& find) {
  return SourceReader(context, find).read(file);
}

}  // namespace gfc::sbl
