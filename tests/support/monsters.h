#pragma once

#include "engine/world_session.h"
#include "support/analysed.h"

namespace gfc::test {

/// The last monster of an SBL source, JIT-run for some ticks.
class Ran {
 public:
  Ran(const std::string& source, std::uint32_t ticks, std::uint32_t count = 1, std::uint32_t seed = 0);

  /// Each print as "tick:text", with "|" between them.
  const std::string& log() const { return log_; }
  const std::vector<std::string>& prints() const { return prints_; }
  std::string variable(std::string_view name, std::uint32_t id = 0) const;
  std::string state() const { return type().states->names[crowd()[0].state]; }
  const runtime::sbl::World& crowd() const { return session_.world(); }
  const sbl_type& type() const { return crowd().type_of(0); }

 private:
  Analysed analysed_;
  std::string log_;
  std::vector<std::string> prints_;
  engine::WorldSession session_;
};

/// A monster whose one state is `body`, after these other members.
std::string monster(const std::string& body, const std::string& members = "");
/// What that body prints in its first tick, with "|" between prints.
std::string printed(const std::string& body, const std::string& members = "");

}  // namespace gfc::test
