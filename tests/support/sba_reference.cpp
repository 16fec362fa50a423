#include "support/sba_reference.h"

#include "languages/sba/check/metadata.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::test {
namespace {

using sba::MetadataKey;

std::vector<std::string> as_code(const auto& words) {
  std::vector<std::string> all;
  all.reserve(words.size());
  for (const std::string_view word : words) all.push_back(formatted("`{}`", word));
  return all;
}

std::string values_of(const sba::Parameter& parameter) {
  std::vector<std::string> choices = as_code(parameter.words);
  switch (parameter.type) {
    case sba::Type::number: choices.insert(choices.begin(), "a number"); break;
    case sba::Type::positive: return "above 0";
    case sba::Type::not_negative: return "0 or more";
    case sba::Type::whole: return "a whole number";
    case sba::Type::depth: return "0 to 255";
    case sba::Type::sound: return "a sound";
    case sba::Type::image: return "a picture";
    case sba::Type::word: break;
  }
  return listed(choices, "or");
}

std::string values_of(const MetadataKey& key) {
  switch (key.kind) {
    case MetadataKey::Kind::type: return listed(as_code(sba::character_types), "or") + "; by default, the first";
    case MetadataKey::Kind::trait:
      return formatted("0 to {}; by default, {}", SBA_LEVELS - 1, runtime::sba::default_trait);
    case MetadataKey::Kind::picture: return "a picture, or `none`";
    case MetadataKey::Kind::pivot: return "x, y";
  }
  return {};
}

std::string section_for(const sba::MacroAction& action) {
  std::string text = formatted("\n### {}\n\n`{}`\n\n{}\n\nSeconds: {}.\n\n", action.name, action.usage(),
                               action.description, action.seconds);
  if (!action.parameters.empty()) text += "| Argument | Value | |\n|---|---|---|\n";
  for (const sba::Parameter& parameter : action.parameters)
    text += formatted("| {} | {} | {} |\n", parameter.name, values_of(parameter), parameter.description);
  return text + formatted("{}```sba\n{}:{}{}\n```\n", action.parameters.empty() ? "" : "\n", action.name,
                          action.example.empty() ? "" : " ", action.example);
}

}  // namespace

std::string sba_reference() {
  std::string text =
      "# Macro-actions and metadata\n\n"
      "`./x docs` writes this page from the tables that the checker uses. [Scripts](sba.md) has the rules of text and "
      "time, and\n[dictionaries](dictionaries.md) has where the files go.\n\n## Macro-actions\n\n"
      "An argument in brackets can be empty or left off. A name such as `weight` is a key of the character's "
      "[metadata](#metadata).\n";
  for (const sba::MacroAction& action : sba::macro_actions()) text += section_for(action);
  text += formatted(
      "\n## Sounds with variants\n\nEach of these stands for ten files, such as `laugh0.wav` to `laugh9.wav`, also "
      "where "
      "a script names it. `silly` picks the\nvariant of `{}`, and `weight` that of {}.\n",
      sba::sound_by_silly, listed(as_code(sba::sounds_by_weight()), "and"));
  text += "\n## Metadata\n\n| Key | Also written | Value | |\n|---|---|---|---|\n";
  for (const MetadataKey& key : sba::metadata_keys()) {
    text += formatted("| `{}` | {} | {} | {} |\n", key.name, joined(as_code(key.aliases), ", "), values_of(key),
                      key.description);
  }
  return text;
}

}  // namespace gfc::test
