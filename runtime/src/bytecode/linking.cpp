// Compares a file with the table that a game was compiled with.

#include <algorithm>

#include <gfc/detail/interface.h>
#include <gfc/detail/loaded_code.h>

namespace gfc::runtime::bytecode {

std::string link(const File& file, const sbl_externs& table, Host& host) {
  constexpr std::string_view remedy = "build the game again";
  std::string why;
  const auto object = [&](const std::string& line) {
    why.append(why.empty() || line.empty() ? "" : "\n").append(line);
  };
  const std::span entries(table.entries, table.count);
  const std::vector<Crossing> crossings = interface_of(file);
  host.externs = std::vector<sbl_extern>(file.externs.size());
  for (const Crossing& crossing : crossings) {
    const auto entry = std::ranges::find(entries, crossing.name, &sbl_extern::name);
    const bool is_known = entry != entries.end() && entry->signature != nullptr;
    if (is_known) object(objection_to(crossing.name, entry->signature, crossing.signature, remedy));
    if (crossing.kind != Crossing::Kind::function) continue;
    if (is_known && entry->call != nullptr) {
      host.externs[crossing.index] = {.call = entry->call, .context = entry->context};
    } else {
      object(("the running game has no `" + crossing.name + "`; to add an extern, ").append(remedy));
    }
  }
  for (const sbl_extern& entry : entries) {
    if (entry.signature != nullptr && is_required(entry.name) &&
        std::ranges::count(crossings, std::string_view(entry.name), &Crossing::name) == 0)
      object(objection_to(entry.name, entry.signature, "", remedy));
  }
  return why;
}

}  // namespace gfc::runtime::bytecode
