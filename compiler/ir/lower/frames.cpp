#include "ir/lower/frames.h"

#include <algorithm>
#include <deque>

#include "ir/lower/lifetimes.h"

namespace gfc::ir {
namespace {

constexpr std::uint32_t word = 4;
/// Races of races can double a frame at each level.
constexpr std::uint64_t largest_frame = 1U << 30U;

/// Hands out the lowest bytes that are free.
class Allocator {
 public:
  std::uint64_t take(std::uint64_t size) {
    const auto hole = std::ranges::find_if(holes_, [&](const auto& free) { return free.second - free.first >= size; });
    const auto [start, end] = *hole;
    holes_.erase(hole);
    if (start + size < end) holes_.emplace(start + size, end);
    extent_ = std::max(extent_, start + size);
    return start;
  }

  void release(std::uint64_t start, std::uint64_t size) {
    std::uint64_t end = start + size;
    if (const auto after = holes_.extract(end)) end = after.mapped();
    const auto next = holes_.lower_bound(start);
    const bool joins_previous = next != holes_.begin() && std::prev(next)->second == start;
    holes_[joins_previous ? std::prev(next)->first : start] = end;
  }

  std::uint64_t extent() const { return extent_; }

 private:
  /// Start to end.
  std::map<std::uint64_t, std::uint64_t> holes_{{0, UINT64_MAX}};
  std::uint64_t extent_ = 0;
};

struct Strand;

/// Something that needs bytes for a while: a local, a callee's frame, or a whole branch.
struct Tenant {
  Interval life;
  std::uint64_t size;
  std::uint32_t* offset;
  Strand* branch = nullptr;
};

/// A function's main line of control, or one branch.
struct Strand {
  std::uint32_t header_size;
  std::vector<Tenant> tenants;
};

/// Sets each tenant's offset within the strand, and returns the strand's size.
std::uint64_t pack(Strand& strand) {
  Allocator bytes;
  bytes.take(strand.header_size);
  std::multimap<std::uint32_t, std::pair<std::uint64_t, std::uint64_t>> leases;
  std::ranges::stable_sort(strand.tenants, {}, [](const Tenant& tenant) { return tenant.life.first; });
  for (Tenant& tenant : strand.tenants) {
    for (; !leases.empty() && leases.begin()->first < tenant.life.first; leases.erase(leases.begin())) {
      bytes.release(leases.begin()->second.first, leases.begin()->second.second);
    }
    const std::uint64_t size = tenant.branch != nullptr ? pack(*tenant.branch) : (tenant.size + word - 1) / word * word;
    const std::uint64_t start = bytes.take(size);
    leases.emplace(tenant.life.last, std::pair(start, size));
    *tenant.offset = static_cast<std::uint32_t>(start);
  }
  return std::min(bytes.extent(), largest_frame);
}

void shift(const Strand& strand, std::uint32_t base) {
  for (const Tenant& tenant : strand.tenants) {
    *tenant.offset += base;
    if (tenant.branch != nullptr) shift(*tenant.branch, *tenant.offset);
  }
}

/// What a call keeps in its caller's frame while it waits. 0 for any other instruction.
std::uint64_t callee_size(const Module& module, const Instruction& instruction, const std::vector<Frame>& frames) {
  if (instruction.op == Op::call) return frames[instruction.target].size;
  return is_polled(module, instruction) ? sizeof(sbl_call) : 0;
}

bool can_wait(const Module& module, const Instruction& instruction, const std::vector<Frame>& frames) {
  return instruction.op == Op::wait || is_fork(instruction.op) || callee_size(module, instruction, frames) != 0;
}

/// For a function that waits.
class FrameBuilder {
 public:
  FrameBuilder(const Module& module, const Function& function, const std::vector<Frame>& frames)
      : module_(module), function_(function), frames_(frames), lifetimes_(module, function) {
    strands_.push_back({word});
    strand_starts_[0] = &strands_.front();
  }

  Frame build() {
    for (BlockId block = 0; block < function_.blocks.size(); ++block) {
      for (std::size_t i = 0; i < function_.blocks[block].size(); ++i) {
        visit(function_.blocks[block][i], lifetimes_.moment_of(block, i));
      }
    }
    for (LocalId id = 0; id < function_.locals.size(); ++id) {
      const Interval life = lifetimes_.locals[id];
      const auto next_wait = std::ranges::upper_bound(waits_, life.first);
      if (id < function_.parameter_count || (next_wait != waits_.end() && *next_wait < life.last)) {
        add({life, module_.types[function_.locals[id].type].size, &frame_.locals[id]});
      }
    }
    frame_.size = static_cast<std::uint32_t>(pack(strands_.front()));
    shift(strands_.front(), 0);
    return std::move(frame_);
  }

 private:
  Strand& strand_at(std::uint32_t moment) { return *std::prev(strand_starts_.upper_bound(moment))->second; }

  void add(const Tenant& tenant) { strand_at(tenant.life.first).tenants.push_back(tenant); }

  void visit(const Instruction& instruction, std::uint32_t moment) {
    if (!can_wait(module_, instruction, frames_)) return;
    waits_.push_back(moment);
    if (is_fork(instruction.op)) add_branches(instruction.successors, moment);
    if (const std::uint64_t size = callee_size(module_, instruction, frames_); size != 0)
      add({{moment, moment}, size, &frame_.calls[&instruction]});
  }

  void add_branches(const std::vector<BlockId>& successors, std::uint32_t moment) {
    Strand& parent = strand_at(moment);
    const std::uint32_t end = lifetimes_.block_starts[successors.back()];
    for (std::size_t i = 0; i + 1 < successors.size(); ++i) {
      Strand& branch = strands_.emplace_back(Strand{Frame::timer_offset + word});
      strand_starts_[lifetimes_.block_starts[successors[i]]] = &branch;
      parent.tenants.push_back({{moment, end - 1}, 0, &frame_.branches[successors[i]], &branch});
    }
    strand_starts_[end] = &parent;
  }

  const Module& module_;
  const Function& function_;
  const std::vector<Frame>& frames_;
  Lifetimes lifetimes_;
  Frame frame_;
  std::deque<Strand> strands_;
  /// Which strand runs from each of these moments on.
  std::map<std::uint32_t, Strand*> strand_starts_;
  std::vector<std::uint32_t> waits_;
};

}  // namespace

Frame lay_out_frame(const Module& module, const Function& function, const std::vector<Frame>& frames) {
  bool waits = false;
  for_each_instruction(function, [&](const Instruction& each) { waits = waits || can_wait(module, each, frames); });
  return waits ? FrameBuilder(module, function, frames).build() : Frame();
}

}  // namespace gfc::ir
