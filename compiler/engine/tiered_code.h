#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "engine/interpreter/interpreter.h"

namespace gfc::engine {

/// Runs a flat module on the virtual machine at once, and as machine code when another thread has compiled that. The
/// change can come between any two calls of an entry point, since both leave the same bytes in a monster.
///
/// The host sees one sbl_type for each monster throughout. Only its `crowd_code` ever changes, by an atomic store.
class TieredCode final : public ir::Executable {
 public:
  /// Gives null if the module is beyond the limits of the virtual machine, or if there is no thread to be had. The
  /// module must outlive the result.
  static std::unique_ptr<TieredCode> try_load(const ir::Module& flat, const ir::Externs& externs);

  const sbl_type& type_of(const ir::Monster& monster) override { return interpreter_.type_of(monster); }
  decltype(sbl_program::log) log() override { return interpreter_.log(); }

  bool is_compiling() const;
  /// Returns once the machine code has taken over. Throws whatever has kept it from being compiled.
  void wait();
  /// For code that is about to be replaced. It gives up compiling, but starts again if a monster is ticked.
  void postpone();

 private:
  /// What an sbl_type's `code` points to.
  struct Kind {
    TieredCode& owner;
    sbl_type& type;
    /// What the virtual machine had put in the type.
    decltype(sbl_type::run) interpret;
    const void* bytecode;
    /// Null until it has been compiled.
    std::atomic<const sbl_type*> native;
  };

  enum class Demand { postponed, wanted, awaited };

  TieredCode(const ir::Module& flat, const ir::Externs& externs);

  static void run(const void* code, std::uint32_t entry, void* monsters, std::size_t count, void* host,
                  const void* arguments);
  static void interpret(const Kind& kind, std::uint32_t entry, std::byte* monsters, std::size_t count, void* host,
                        const void* arguments);
  void raise_demand(Demand demand);

  /// These run on the other thread. The second gives false if it has given up.
  void serve(std::chrono::steady_clock::duration delay, const std::stop_token& end);
  bool compile(const std::stop_token& end);

  const ir::Module& flat_;
  ir::Externs externs_;
  Interpreter interpreter_;
  std::deque<Kind> kinds_;
  std::unique_ptr<ir::Executable> native_;

  /// It guards changes of the three after `changed_`.
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::atomic<Demand> demand_ = Demand::wanted;
  bool has_finished_ = false;
  std::exception_ptr failure_;
  /// It uses all the rest, so it must end first.
  std::jthread compiler_;
};

}  // namespace gfc::engine
