#include "debugger/stacks.h"

#include <algorithm>

#include "support/text.h"

namespace gfc::debugger {
namespace {

class StackReader {
 public:
  StackReader(const Moment& moment, const Moment::Monster& monster)
      : code_(moment.code()),
        monster_(monster),
        data_(*monster.subject.data),
        kind_(*monster.subject.kind),
        running_(moment.calls().calls_of(data_.id)),
        has_ticked_(moment.calls().has_ticked(monster.subject)) {}

  std::vector<StackRow> read() {
    const Routine& current = *kind_.bodies[data_.state];
    const std::optional<std::uint32_t> set_aside = kind_.state_set_aside(data_);
    const Routine* paused = set_aside ? kind_.bodies[*set_aside] : nullptr;
    if (!running_.empty() && !is_running(current) && (paused == nullptr || !is_running(*paused)))
      read_call(running_.front(), running_, {});
    const std::size_t rows_before = rows_.size();
    read_body(current, {.sleep = code_.read(data_, ir::builtin::sleep) + (has_ticked_ ? 1 : 0)});
    if (rows_.size() == rows_before) add_idle_state(current, false);
    if (paused == nullptr || (data_.status != SBL_RUNNING && !is_running(*paused))) return std::move(rows_);
    const std::size_t rows_above = rows_.size();
    read_body(*paused, {.sleep = word_at(bytes_of(data_), kind_.layout.set_aside_sleep()), .is_set_aside = true});
    if (rows_.size() == rows_above) add_idle_state(*paused, true);
    return std::move(rows_);
  }

 private:
  using Running = std::span<const Activation>;

  /// What the calls in one branch, or outside any, have in common.
  struct Strand {
    /// In how many ticks it is next stepped.
    std::uint32_t sleep = 0;
    bool is_set_aside = false;
    std::string branch;
  };

  bool is_running(const Routine& root) const { return !running_.empty() && running_.front().routine == &root; }

  void read_body(const Routine& body, const Strand& strand) {
    if (is_running(body)) {
      read_call(running_.front(), running_, {.is_set_aside = strand.is_set_aside});
    } else if (data_.status == SBL_RUNNING && body.frame->waits()) {
      read_call({.routine = &body, .frame = kind_.frame_of(body, data_)}, {}, strand);
    }
  }

  /// `running` is this call and those inside it, or else empty.
  void read_call(const Activation& call, Running running, const Strand& strand) {
    calls_.push_back(call);
    read_strand(code_.flat().functions[call.routine->id].resume_map, running, strand);
    calls_.pop_back();
  }

  void read_strand(const ir::ResumeMap& map, Running running, const Strand& strand) {
    if (running.empty()) return read_waiting(map, strand);
    const Activation& call = running.front();
    for (const ir::ResumeMap::Point& point : map.points) {
      const std::vector<ir::BlockId>& starts = (*call.routine->function)[point.instruction].successors;
      if (!point.branches.empty() && starts.front() <= call.at.block && call.at.block < starts.back())
        return read_fork(point, running, strand);
    }
    calls_.back() = call;
    if (running.size() > 1) read_call(running[1], running.subspan(1), strand);
    add_row(strand);
  }

  void read_waiting(const ir::ResumeMap& map, const Strand& strand) {
    const std::uint32_t resume = word_at(bytes_of(data_), calls_.back().frame + map.offset);
    if (resume == 0 || resume > map.points.size()) return;
    const ir::ResumeMap::Point& point = map.points[resume - 1];
    if (!point.branches.empty()) return read_fork(point, {}, strand);
    move_to(point.instruction);
    const Activation call = calls_.back();
    if (const Routine* callee = point.callee ? code_.routine(*point.callee) : nullptr)
      read_call({.routine = callee, .frame = call.frame + point.callee_frame}, {}, strand);
    const bool has_length = (*call.routine->function)[call.at].op == ir::Op::wait &&
                            call.statement->kind != ir::Mark::Kind::polling_statement;
    add_row(strand, has_length ? std::optional(strand.sleep) : std::nullopt);
  }

  void read_fork(const ir::ResumeMap::Point& point, Running running, const Strand& strand) {
    const ir::Instruction& fork = (*calls_.back().routine->function)[point.instruction];
    const auto read_branch = [&](std::size_t i, Running its_calls, std::uint32_t timer) {
      const std::string label = formatted("branch {} of the {}", i + 1, ir::name_of(fork.op));
      read_strand(point.branches[i], its_calls, {strand.sleep + timer, strand.is_set_aside, label});
    };
    std::optional<std::size_t> first;
    if (!running.empty()) {
      first = std::ranges::upper_bound(fork.successors, running.front().at.block) - fork.successors.begin() - 1;
      read_branch(*first, running, 0);
    }
    for (std::size_t i = 0; i < point.branches.size(); ++i) {
      const std::uint32_t start = calls_.back().frame + point.branches[i].offset - ir::Frame::resume_offset;
      const std::uint32_t timer = word_at(bytes_of(data_), start + ir::Frame::timer_offset);
      const bool has_ended = static_cast<std::int32_t>(timer) < 0;
      if (i != first && !has_ended) read_branch(i, {}, timer);
    }
    move_to(point.instruction);
    add_row(strand);
  }

  void move_to(ir::InstructionId at) {
    calls_.back().at = at;
    calls_.back().statement = calls_.back().routine->statement_at(at);
  }

  void add_row(const Strand& strand, std::optional<std::uint32_t> ticks_left = {}) {
    std::vector<std::string> remarks;
    if (strand.is_set_aside) remarks.emplace_back("set aside");
    if (!strand.branch.empty()) remarks.push_back(strand.branch);
    if (ticks_left) remarks.push_back(counted(*ticks_left, "tick") + " left");
    std::string name = calls_.back().routine->name;
    if (!remarks.empty()) name += formatted(" ({})", joined(remarks, ", "));
    rows_.push_back({{std::move(name), calls_.back().place(), strand.is_set_aside, ticks_left}, calls_});
  }

  void add_idle_state(const Routine& body, bool is_set_aside) {
    StackFrame frame{body.name, body.function->span, is_set_aside};
    if (is_set_aside) frame.name += " (set aside)";
    if (data_.status != SBL_RUNNING) frame.name += formatted(" ({})", engine::status_of(data_));
    if (monster_.trap.file != nullptr && running_.empty()) frame.place = monster_.trap;
    rows_.push_back({std::move(frame)});
  }

  const CodeMap& code_;
  const Moment::Monster& monster_;
  const sbl_monster& data_;
  const MonsterKind& kind_;
  Running running_;
  bool has_ticked_;
  /// Those that lead to the one that is being read.
  std::vector<Activation> calls_;
  std::vector<StackRow> rows_;
};

}  // namespace

std::vector<StackRow> stack_of(const Moment& moment, const Moment::Monster& monster) {
  return StackReader(moment, monster).read();
}

}  // namespace gfc::debugger
