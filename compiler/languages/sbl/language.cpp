#include "languages/sbl/language.h"

#include "core/knock_on_edits.h"
#include "ir/behaviour.h"
#include "languages/sbl/ide/ide.h"
#include "languages/sbl/maps/kept_places.h"
#include "languages/sbl/recordings/recording.h"
#include "languages/sbl/settings.h"
#include "languages/sbl/syntax/parse.h"
#include "languages/sbl/verify/event_uses.h"
#include "languages/sbl/verify/outside_uses.h"

namespace gfc::sbl {
namespace {

Compiled compile_file(const SourceFile& source, Context& context) {
  const Options options = options_in(context);
  Compiled compiled = compile(read_sources(source, context), options, context.diagnostics);
  if (compiled.is_cancelled()) return compiled;
  if (context.index != nullptr) index_program(compiled.program(), *context.index);
  std::vector<Diagnostic> found = context.diagnostics.take();
  drop_warnings_of_names_used_outside(found, compiled.program().sources.back(), options, context);
  for (Diagnostic& each : found) context.diagnostics.add(std::move(each));
  return compiled;
}

class SblAnalysis final : public ir::Behaviour {
 public:
  SblAnalysis(const SourceFile& source, Context& context)
      : Behaviour(source), compiled_(compile_file(source, context)) {}

  const Compiled& compiled() const { return compiled_; }
  const ir::Module& module() const override { return compiled_.built(); }
  std::optional<ir::Module> program() const override { return compiled_.without_tests(); }
  std::string recorded_sources() const override { return Bundle::of(compiled_).encode(); }
  std::unique_ptr<Interface> interface() const override { return events_of(compiled_, source()); }

 private:
  Compiled compiled_;
};

class SblLanguage final : public Language, public KnockOnEdits {
 public:
  std::vector<std::string_view> extensions() const override { return {".sbl"}; }
  std::vector<SettingKey> settings() const override { return {tick_rate_setting, prefix_setting, paths_setting}; }

  std::vector<Path> search_folders(const Settings& settings) const override { return module_folders(settings); }
  /// It has `test` blocks instead.
  bool takes_expectations(const Path& /*path*/) const override { return false; }

  void check_together(std::span<const Interface* const> units, std::span<Diagnostics> found) const override {
    check_events_between(units, found);
  }

  std::unique_ptr<Analysis> analyse(const Unit& unit, Context& context) const override {
    return std::make_unique<SblAnalysis>(*unit.front(), context);
  }

  ReadBack read_back() const override {
    return {{recording_extension}, {"json"}, [](const Path& output, const DumpRequest& /*request*/, Files& files) {
              return Recording::read(output, files).describe();
            }};
  }

  std::vector<Edit> format(const SourceFile& file, ParseContext& context) const override {
    return format_module(file, context);
  }

  Tokens tokens(const SourceFile& file) const override { return lex(file); }

  void suggest(const Cursor& cursor, Suggestions& suggestions) const override {
    sbl::suggest(cursor, options_in(cursor.context), suggestions);
  }

  std::vector<Edit> edits_after_rename(const SourceFile& file, const gfc::Symbol& renamed, const std::string& new_name,
                                       Context& context) const override {
    if (renamed.kind != SymbolKind::class_) return {};
    return keep_places_in_tests(*check(read_sources(file, context), options_in(context), context.diagnostics),
                                {renamed.declaration, new_name});
  }
};

}  // namespace

const Language& language() {
  static const SblLanguage instance;
  return instance;
}

const Compiled& compiled_of(const Analysis& analysis) { return dynamic_cast<const SblAnalysis&>(analysis).compiled(); }

}  // namespace gfc::sbl
