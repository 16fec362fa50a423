#include "sba/language.h"

#include "base/failure.h"
#include "base/text.h"
#include "ir/behaviour.h"
#include "ir/c_header.h"
#include "sba/check.h"
#include "sba/dump.h"
#include "sba/lower.h"

namespace gfc::sba {
namespace {

constexpr std::string_view script_extension = ".sba";
constexpr std::string_view metadata_extension = ".meta";
constexpr std::string_view scripts_folder = "Actions";
constexpr std::string_view metadata_folder = "Metadata";

/// Whether the file is in the folder `own` of a dictionary, which is known by having the folder `other` too.
bool is_in_dictionary(const Path& path, std::string_view own, std::string_view other, Files& files) {
  const Path folder = path.parent_path();
  if (!same_ignoring_case(folder.filename().string(), own)) return false;
  const Folder::Entry* sibling = files.folder(folder.parent_path()).find(other);
  return sibling != nullptr && sibling->is_folder;
}

class ScriptAnalysis final : public ir::Behaviour {
 public:
  ScriptAnalysis(const SourceFile& source, Script script) : Behaviour(source), script_(std::move(script)) {}

  /// Lowering cannot fail, so a check does without it.
  const ir::Module& module() const override { return module_ ? *module_ : module_.emplace(lower(script_, source())); }

  std::vector<Artifact> emit(Files& files) const override {
    if (is_in_dictionary(source().path(), scripts_folder, metadata_folder, files)) {
      throw Failure(formatted("`{}` is in a dictionary, and building one is not supported yet",
                              source().path().filename().string()));
    }
    return {{&source(), ".h", ir::write_descriptor_header(module().monsters)}};
  }

  std::vector<std::string> forms() const override {
    std::vector<std::string> all = Behaviour::forms();
    all.insert(all.begin(), "json");
    return all;
  }

  std::string dump(const DumpRequest& request) const override {
    return request.form == "json" ? write_json(script_) : Behaviour::dump(request);
  }

 private:
  Script script_;
  mutable std::optional<ir::Module> module_;
};

class SbaLanguage final : public Language {
 public:
  std::vector<std::string_view> extensions() const override { return {script_extension, metadata_extension}; }

  bool claims(const Path& path, Files& files) const override {
    // Unity puts a .meta beside every asset, named for the whole of the asset's name.
    return extension_of(path) == script_extension ||
           (is_in_dictionary(path, metadata_folder, scripts_folder, files) && !path.stem().has_extension());
  }

  std::unique_ptr<Analysis> analyse(const Unit& unit, Context& context) const override {
    const SourceFile& source = *unit.front();
    if (extension_of(source.path()) == script_extension) {
      return std::make_unique<ScriptAnalysis>(source, check(parse(source, context), context.diagnostics));
    }
    context.diagnostics.report(codes::unsupported, source.line(1),
                               "dictionaries and their .meta files are not supported yet");
    return std::make_unique<ScriptAnalysis>(source, Script());
  }
};

}  // namespace

const Language& language() {
  static const SbaLanguage instance;
  return instance;
}

}  // namespace gfc::sba
