#include "ir/pieces/plan.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "ir/call_graph.h"
#include "ir/pieces/linkage.h"
#include "ir/pieces/spelling.h"
#include "support/format.h"
#include "support/hash.h"

namespace gfc::ir {
namespace {

/// All in flat instructions. A function's *weight* is its size, with the weights of its callees that are not linked.
///
/// Monsters share a function above the first weight, unless their code is so little that each can have its own.
constexpr std::size_t heaviest_always_copied = 100, most_code_without_sharing = 2'000;
/// A monster above the first size has its functions above that weight compiled apart.
constexpr std::size_t largest_undivided_monster = 4'000, heaviest_undivided_function = 300;
/// A piece costs a few milliseconds however little it holds, so light members share one.
constexpr std::size_t usual_piece_weight = 800;
/// The back end makes several copies of a monster's tick.
constexpr std::size_t monster_weight_factor = 4;

/// By function: the first that has the same place in the source and the same code, as a parent has for its heirs.
std::vector<FunctionId> first_twins(const Module& flat, const CallGraph& graph) {
  const auto place_of = [&](FunctionId id) {
    const Span span = flat.functions[id].span;
    return std::tuple(span.file, span.begin, span.end);
  };
  std::vector<FunctionId> twins(flat.functions.size());
  std::iota(twins.begin(), twins.end(), 0);
  struct Seen {
    std::size_t count = 0;
    std::map<std::string, FunctionId> by_spelling;
  };
  std::map<decltype(place_of(0)), Seen> places;
  for (const FunctionId id : graph.callees_first) ++places[place_of(id)].count;
  for (const FunctionId id : graph.callees_first) {
    if (Seen& seen = places[place_of(id)]; seen.count > 1 && flat.functions[id].span.file != nullptr)
      twins[id] = seen.by_spelling.try_emplace(spelling_of_code(flat, id, twins), id).first->second;
  }
  return twins;
}

/// The sizes of the monsters that can come to call a function or one of its twins.
struct Users {
  std::size_t total = 0, largest = 0;
};

/// By first twin.
std::vector<Users> users_of(const Module& flat, const CallGraph& graph, const std::vector<FunctionId>& twins) {
  std::vector<Users> users(twins.size());
  std::vector<const Monster*> last_user(twins.size());
  for (const Monster& monster : flat.monsters) {
    std::vector<FunctionId> reached = entry_points_of(monster);
    const std::size_t entry_count = reached.size();
    std::size_t size = 0;
    for (std::size_t done = 0; done < reached.size(); ++done) {
      size += size_of(flat.functions[reached[done]]);
      for (const Instruction* call : graph.calls[reached[done]]) {
        const FunctionId callee = twins[call->target];
        if (std::exchange(last_user[callee], &monster) != &monster) reached.push_back(callee);
      }
    }
    for (const FunctionId id : std::span(reached).subspan(entry_count))
      users[id] = {users[id].total + size, std::max(users[id].largest, size)};
  }
  return users;
}

bool is_worth_linking(std::size_t weight, Users users) {
  return (weight > heaviest_always_copied && users.total - users.largest > most_code_without_sharing) ||
         (weight > heaviest_undivided_function && users.largest > largest_undivided_monster);
}

/// Deals members into pieces. Whether a piece ends depends only on its last member, so that an edit moves no others.
class Dealer {
 public:
  explicit Dealer(std::vector<PiecePlan::Members>& pieces) : pieces_(pieces) {}

  PiecePlan::Members& piece_for(const std::string& name, std::size_t weight) {
    if (!is_open_) pieces_.push_back({name});
    is_open_ = (Hash().add(name).value() >> 32U) % usual_piece_weight >= weight;
    return pieces_.back();
  }

 private:
  std::vector<PiecePlan::Members>& pieces_;
  bool is_open_ = false;
};

}  // namespace

PiecePlan::PiecePlan(const Module& flat) : stand_ins(flat.functions.size()), link_names(flat.functions.size()) {
  std::iota(stand_ins.begin(), stand_ins.end(), 0);
  const CallGraph graph(flat);
  calls_host = functions_reaching(flat, graph, needs_host);
  if (flat.is_cold && !flat.monsters.empty()) {
    pieces.push_back({flat.monsters.front().name, std::vector<std::size_t>(flat.monsters.size())});
    std::iota(pieces.back().monsters.begin(), pieces.back().monsters.end(), 0);
    return;
  }

  const std::vector<FunctionId> twins = first_twins(flat, graph);
  const std::vector<Users> users = users_of(flat, graph, twins);
  std::vector<std::size_t> weights(twins.size());
  std::map<std::string_view, std::size_t> namesakes;
  Dealer functions(pieces);
  for (const FunctionId id : graph.callees_first) {
    if (!link_names[twins[id]].empty()) stand_ins[id] = twins[id];
    std::set<FunctionId> callees;
    for (const Instruction* call : graph.calls[id]) callees.insert(stand_ins[call->target]);
    weights[id] = size_of(flat.functions[id]);
    for (const FunctionId callee : callees) weights[id] += link_names[callee].empty() ? weights[callee] : 0;
    weights[id] = std::min(weights[id], usual_piece_weight);
    if (!is_worth_linking(weights[id], users[id])) continue;
    const std::string& name = flat.functions[id].name;
    link_names[id] = formatted("{}.linked{}", name, namesakes[name]++);
    functions.piece_for(link_names[id], weights[id]).functions.push_back(id);
  }

  Dealer monsters(pieces);
  for (std::size_t index = 0; index < flat.monsters.size(); ++index) {
    std::size_t weight = 0;
    for (const FunctionId id : entry_points_of(flat.monsters[index])) weight += weights[id];
    monsters.piece_for(flat.monsters[index].name, monster_weight_factor * weight).monsters.push_back(index);
  }
}

}  // namespace gfc::ir
