#pragma once

#include <deque>
#include <functional>

#include <gfc/bytecode.h>
#include <gfc/monsters.h>

namespace gfc::test {

namespace bytecode = runtime::bytecode;

/// A source as a program, as the runtime reads it. Throws if it has errors.
bytecode::File bytecode_of(const std::string& source);

/// The table of a game that was compiled against a file. Each extern reads all that it is given, as a trusting game
/// would, and fills all that it is to fill with ones. An action is done at its second poll.
class TrustingGame {
 public:
  explicit TrustingGame(bytecode::File file);
  TrustingGame(const TrustingGame&) = delete;
  TrustingGame& operator=(const TrustingGame&) = delete;
  ~TrustingGame();

  const sbl_externs& table() const { return table_; }

  /// Each call, as `sbl_name(argument, …)`.
  std::vector<std::string> calls;

 private:
  struct Callee;

  static void call(void* context, void* host, sbl_monster* self, const sbl_argument* arguments, sbl_argument* result);

  struct Declared;
  std::unique_ptr<Declared> declared_;
  sbl_externs table_{};
};

/// What sbl_program_load gives.
struct Mod {
  Mod(std::string_view bytes, const sbl_externs* table);

  /// Null if it was refused.
  std::unique_ptr<sbl_program, void (*)(sbl_program*)> program;
  std::string why;
};

}  // namespace gfc::test
