#include "sbl/language.h"

#include "ir/behaviour.h"
#include "ir/c_header.h"
#include "sbl/check.h"
#include "sbl/parse.h"

namespace gfc::sbl {
namespace {

constexpr SettingKey tick_rate_setting{"sbl.tick_rate", SettingKey::Kind::positive_integer};
constexpr SettingKey prefix_setting{"sbl.prefix", SettingKey::Kind::c_name};

Options options_in(const Settings& settings) {
  Options options;
  for (const Settings::Value& rate : settings[tick_rate_setting]) options.tick_rate = rate.integer;
  for (const Settings::Value& prefix : settings[prefix_setting]) options.extern_prefix = prefix.text;
  return options;
}

class SblAnalysis final : public ir::Behaviour {
 public:
  SblAnalysis(const SourceFile& source, Context& context)
      : Behaviour(source), module_(check(parse(source, context), options_in(context.settings), context.diagnostics)) {}

  const ir::Module& module() const override { return module_; }
  std::vector<Artifact> emit(Files& /*files*/) const override { return {{&source(), ".h", ir::write_header(flat())}}; }

 private:
  ir::Module module_;
};

class SblLanguage final : public Language {
 public:
  std::vector<std::string_view> extensions() const override { return {".sbl"}; }
  std::vector<SettingKey> settings() const override { return {tick_rate_setting, prefix_setting}; }

  std::unique_ptr<Analysis> analyse(const Unit& unit, Context& context) const override {
    return std::make_unique<SblAnalysis>(*unit.front(), context);
  }
};

}  // namespace

const Language& language() {
  static const SblLanguage instance;
  return instance;
}

}  // namespace gfc::sbl
