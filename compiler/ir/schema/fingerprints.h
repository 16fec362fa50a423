#pragma once

#include "ir/lower/layout.h"
#include "support/hash.h"

namespace gfc::ir {

/// The hashes that a schema holds. Neither depends on where the source's lines lie.
class Fingerprints {
 public:
  Fingerprints(const Module& module, const CallGraph& graph, const Layout& layout);

  /// The layout hash of release 0.1.0, by which the structs that it saved are known. It must not change.
  std::uint64_t first_release_hash(std::size_t monster) const;
  /// By function: covers its frame, its instructions, and those of all that it calls.
  std::vector<std::uint64_t> of_code() const;

 private:
  std::uint64_t of_frame(FunctionId id) const;
  void add_operand(Hash& hash, const Operand& operand, const std::vector<std::uint64_t>& aggregates) const;
  std::uint64_t of_type(Type type) const { return types_[static_cast<std::size_t>(type)]; }

  const Module& module_;
  const CallGraph& graph_;
  const Layout& layout_;
  std::vector<std::uint64_t> types_;
  std::vector<std::uint64_t> frames_;
};

}  // namespace gfc::ir
