#pragma once

#include <memory>

#include <gfc/bytecode.h>
#include <gfc/detail/entry_points.h>
#include <gfc/program.h>

namespace gfc::runtime::bytecode {

/// The functions that a file's code calls. All that it uses must be set, but for `note`.
struct Host {
  /// For each of the file's externs. Only `call` and `context` are used.
  std::vector<sbl_extern> externs;
  void (*print)(void* host, sbl_monster* self, const sbl_value* values, std::uint32_t count) = nullptr;
  void (*note)(void* host, sbl_monster* self, std::uint32_t index, const sbl_value* values,
               std::uint32_t count) = nullptr;
  void (*send)(void* host, sbl_monster* self, sbl_entity target, const sbl_event* event,
               const void* arguments) = nullptr;
  sbl_entity (*spawn)(void* host, sbl_monster* self, const sbl_type* type, const sbl_value* parameters) = nullptr;
  void* (*find)(void* host, sbl_monster* self, sbl_entity who, std::uint32_t kind, std::uint32_t variable) = nullptr;
  /// For each run. Less than the limit can stop honest code, and is for trying many files quickly.
  std::int64_t fuel = fuel_limit;
  /// For code that this process has compiled. A test may then put another monster in a state.
  bool is_trusting = false;
};

/// Fills in `host.externs` from a game's table. Gives a line for each way in which the file breaks with the table.
std::string link(const File& file, const sbl_externs& table, Host& host);

struct Image;

/// A file that is ready to run on the virtual machine. Several threads may run its monsters at once.
class LoadedCode {
 public:
  /// The file must come from `read_file`.
  LoadedCode(File file, Host host, EntryPool pool);
  ~LoadedCode();

  const File& file() const;
  /// For each of the file's kinds.
  std::span<const sbl_type> types() const;
  std::span<const sbl_event> events() const;
  /// For sbl_program.log.
  decltype(sbl_program::log) log() const;

 private:
  std::unique_ptr<Image> image_;
  EntryLoan loan_;
};

}  // namespace gfc::runtime::bytecode
