#include "backends/bindings/typescript_names.h"

#include <set>

#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {
namespace {

/// Those that a module of JavaScript cannot declare.
constexpr std::string_view javascript_words =
    " arguments await break case catch class const continue debugger default delete do else enum eval export extends"
    " false finally for function if implements import in instanceof interface let new null package private protected"
    " public return static super switch this throw true try typeof var void while with yield ";
/// Those that mean something else where a type is expected, and then those that the bindings declare.
constexpr std::string_view typescript_type_words =
    " abstract any as asserts bigint boolean globalThis infer intrinsic keyof never number object readonly satisfies"
    " string symbol undefined unique unknown"
    " gfc loadProgram Events Externs ExternVars Game InternalEvents Monster Program Report Settings World ";

/// A name that is not among the words stays as it is, even if it is another's with an underscore.
std::vector<std::string> names_avoiding(std::vector<std::string> names, std::string_view more_words) {
  const auto is_a_word = [&](const std::string& name) {
    const std::string spaced = formatted(" {} ", name);
    return javascript_words.find(spaced) != std::string_view::npos || more_words.find(spaced) != std::string_view::npos;
  };
  std::set<std::string> taken(names.begin(), names.end());
  for (std::string& name : names) {
    if (!is_a_word(name)) continue;
    while (!taken.insert(name).second) name += '_';
  }
  return names;
}

}  // namespace

std::map<std::string, std::string> typescript_type_names(const Module& flat) {
  std::vector<std::string> written = names_in(flat.monsters);
  for (const TypeInfo& type : flat.types.all()) {
    if ((type.kind == SBL_ENUM || type.kind == SBL_STRUCT) && type.name.find('.') == std::string::npos)
      written.push_back(type.name);
  }
  const std::vector<std::string> chosen = names_avoiding(written, typescript_type_words);
  std::map<std::string, std::string> names;
  for (std::size_t i = 0; i < written.size(); ++i) names.emplace(written[i], chosen[i]);
  return names;
}

std::vector<std::string> typescript_parameter_names(const Extern& declared) {
  return names_avoiding(names_in(declared.parameters), " self call ");
}

std::string typescript_property_name(std::string_view name) {
  return name.find('.') == std::string_view::npos ? std::string(name) : quote(name);
}

}  // namespace gfc::ir
