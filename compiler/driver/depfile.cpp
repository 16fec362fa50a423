#include "driver/depfile.h"

#include "base/failure.h"
#include "base/format.h"

namespace gfc::driver {
namespace {

std::string escaped_for_make(const Path& path) {
  std::string escaped;
  std::size_t backslashes = 0;
  for (const char c : path.native()) {
    if (c == '\n' || c == '\r')
      throw Failure(formatted("a depfile cannot name `{}`, with its line end", path.string()));
    // Backslashes are special only before a character that needs one.
    if (c == ' ' || c == '\t' || c == '#' || c == ':') escaped.append(backslashes + 1, '\\');
    escaped.append(c == '$' ? 2 : 1, c);
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return escaped;
}

}  // namespace

std::string depfile_text(const std::vector<Path>& targets, const std::set<Path>& prerequisites) {
  std::string text;
  for (const Path& target : targets) text += (text.empty() ? "" : " ") + escaped_for_make(target);
  text += ':';
  // Without a rule of its own, a prerequisite that has been deleted would stop Make.
  std::string empty_rules;
  for (const Path& prerequisite : prerequisites) {
    const std::string name = escaped_for_make(prerequisite);
    text += " \\\n  " + name;
    empty_rules += name + ":\n";
  }
  return text + "\n\n" + empty_rules;
}

}  // namespace gfc::driver
