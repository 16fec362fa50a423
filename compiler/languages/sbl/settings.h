#pragma once

#include "core/language.h"
#include "languages/sbl/check/check.h"

namespace gfc::sbl {

inline constexpr SettingKey tick_rate_setting{"sbl.tick_rate", SettingKey::Kind::positive_integer};
inline constexpr SettingKey prefix_setting{"sbl.prefix", SettingKey::Kind::c_name};

inline Options options_in(const Context& context) {
  const Settings& settings = context.settings;
  Options options{.cancellation = context.cancellation};
  for (const Settings::Value& rate : settings[tick_rate_setting]) options.tick_rate = rate.integer;
  for (const Settings::Value& prefix : settings[prefix_setting]) options.extern_prefix = prefix.text;
  return options;
}

/// For a look at other files, whose diagnostics and comments are their own units' business.
inline Context apart_from(const Context& context) {
  return {{context.cancellation}, context.files, context.settings, context.is_enabled};
}

}  // namespace gfc::sbl
