#pragma once

#include <set>

#include <gfc/detail/population.h>

namespace gfc::runtime::sbl {

/// Keeps a program in memory while it exists.
class ProgramHold {
 public:
  explicit ProgramHold(const sbl_program& program) : program_(program) { retain(true); }
  ProgramHold(const ProgramHold&) = delete;
  ProgramHold& operator=(const ProgramHold&) = delete;
  ~ProgramHold() { retain(false); }

  const sbl_program& program() const { return program_; }
  std::span<const sbl_type* const> types() const { return {program_.types, program_.type_count}; }

 private:
  void retain(bool is_retained) const {
    if (program_.retain != nullptr) program_.retain(&program_, is_retained);
  }

  const sbl_program& program_;
};

}  // namespace gfc::runtime::sbl

/// The world of gfc/monsters.h.
struct sbl_world {
  sbl_world(const sbl_program& program, std::uint32_t seed, void* host);

  /// What a world does with a report if it has no listener.
  void log(const sbl_world_report& report);
  /// Whether the function that is named can be called now. If not, it reports that.
  bool is_idle(const char* function) const;
  gfc::runtime::sbl::Summary load(gfc::runtime::Bytes save, const sbl_program& program,
                                  gfc::runtime::sbl::Migration::Purpose purpose);

  std::unique_ptr<gfc::runtime::sbl::ProgramHold> hold;
  gfc::runtime::sbl::Population population;
  std::set<std::string> stray_events;
  /// It reads the monsters as it ends, so it comes after them.
  std::unique_ptr<gfc::runtime::sbl::Witness> recorder;
};
