// Where the plan lets it, `tick_all` takes the crowd in batches, and for each:
//
//   1. sifts: counts off a tick of sleep for every monster, lists those that are awake, and gives them theirs back;
//   2. links the list's entries into a chain for each group;
//   3. ticks the monsters of each chain.
//
// That only adds work where the processor guesses well: in a crowd that is small, or repeats a short pattern, or hardly
// ever wakes. So each stretch of the crowd is judged, and may be ticked in order instead, or grouped without sifting.

#include "backends/llvm/crowd.h"

#include "backends/llvm/tick_writer.h"

namespace gfc::codegen {
namespace {

using llvm::Value;

/// In entries. With more, the stack frame would pass 4 KiB, and on Windows need a function of the C library.
constexpr std::uint32_t batch_size = 208, nearly_a_batch = 160;
/// In monsters.
constexpr std::uint32_t stretch = 16'384, widest_first_batch = 1'024;
constexpr std::uint32_t sample_size = 16, near_twin = 16 * 3 * 5, far_twin = near_twin * 7;
constexpr std::uint32_t smallest_crowd = near_twin + sample_size;
/// In flat instructions. A larger tick is called from the two loops that run it.
constexpr std::size_t largest_copied_tick = 600;

class BatchWriter : TickWriter {
 public:
  BatchWriter(llvm::Function& tick_all, const ir::Module& flat, const ir::Monster& monster, const ir::CrowdPlan& plan,
              const std::vector<llvm::Function*>& functions)
      : TickWriter(tick_all, monster, functions),
        flat_(flat),
        plan_(plan),
        first_(variable(tick_all.getArg(0))),
        left_(variable(tick_all.getArg(1))) {}

  /// `in_order` has the parameters of `tick_all`.
  void write(llvm::Function* in_order) {
    llvm::AllocaInst* left_in_stretch = variable(number(0));
    const auto by_chains = [&] {
      for_each(number(0), chain_count(), [&](Value* group) { set(head_of(group), null()); });
      either(plan_.is_awake ? get(sifts_) : out.getFalse(), [&] { sift_and_link(); }, [&] { link_everyone(); });
      tick_chains();
    };
    const auto write_batch = [&] {
      set(width_, get(left_in_stretch));
      when(out.CreateIsNull(get(left_in_stretch)), [&] {
        set(left_in_stretch, lesser(get(left_), number(stretch)));
        set(keeps_order_, out.getTrue());
        when(out.CreateNot(is_below(get(left_), smallest_crowd)), [&] { set(keeps_order_, is_regular()); });
        set(sifts_, out.getTrue());
        set(width_, lesser(get(left_), number(widest_first_batch)));
      });
      either(get(keeps_order_), [&] { out.CreateCall(in_order, {get(first_), get(width_), null()}); }, by_chains);
      set(first_, monster_at(get(first_), get(width_)));
      for (llvm::AllocaInst* count : {left_, left_in_stretch}) set(count, out.CreateSub(get(count), get(width_)));
    };
    repeat_while([&] { return out.CreateIsNotNull(get(left_)); }, write_batch);
    out.CreateRetVoid();
  }

 private:
  Value* pointer_at(Value* address) { return out.CreateLoad(out.getPtrTy(), address); }
  Value* address_of(ir::FieldId field, Value* self) {
    return out.CreateConstInBoundsGEP1_32(out.getInt8Ty(), self, flat_.fields[field].offset);
  }
  Value* word_of(ir::FieldId field, Value* self) { return out.CreateLoad(out.getInt32Ty(), address_of(field, self)); }
  Value* group_of(Value* self) { return plan_.group ? call(*plan_.group, self, null()) : number(0); }

  Value* chain_count() const { return number(std::max(plan_.group_count, 1U)); }
  Value* head_of(Value* group) { return out.CreateInBoundsGEP(out.getPtrTy(), heads_, group); }
  /// An entry points to a monster, and its link to the chain's next entry.
  Value* entry_at(Value* index) { return out.CreateInBoundsGEP(out.getPtrTy(), entries_, index); }
  Value* link_of(Value* entry) { return out.CreateInBoundsGEP(out.getPtrTy(), entry, number(batch_size)); }

  /// Whether a few monsters are like those a whole number of short periods further on.
  Value* is_regular() {
    Value* distance =
        out.CreateSelect(is_below(get(left_), far_twin + sample_size), number(near_twin), number(far_twin));
    llvm::AllocaInst* unlike = variable(number(0));
    for_each(number(0), number(sample_size), [&](Value* index) {
      Value* one = monster_at(get(first_), index);
      Value* twin = monster_at(one, distance);
      Value* sleep = word_of(ir::builtin::sleep, one);
      Value* sleeps_otherwise = out.CreateICmpNE(sleep, word_of(ir::builtin::sleep, twin));
      Value* group = group_of(one);
      add_to(unlike,
             out.CreateZExt(out.CreateOr(sleeps_otherwise, out.CreateICmpNE(group, group_of(twin))), size_type));
    });
    return is_below(get(unlike), sample_size / 5);
  }

  void link(Value* entry, Value* self) {
    Value* head = head_of(group_of(self));
    set(link_of(entry), pointer_at(head));
    set(head, entry);
  }

  void link_everyone() {
    set(width_, lesser(get(width_), number(batch_size)));
    for_each(number(0), get(width_), [&](Value* index) {
      Value* self = monster_at(get(first_), index);
      link(entry_at(index), self);
      set(entry_at(index), self);
    });
  }

  void count_ticks(Value* self, std::int32_t ticks) {
    for (const auto& [field, change] : {std::pair(ir::builtin::ticks, ticks), std::pair(ir::builtin::sleep, -ticks)}) {
      Value* word = word_of(field, self);
      set(address_of(field, self), out.CreateAdd(word, out.getInt32(change)));
    }
  }

  void sift_and_link() {
    if (!plan_.is_awake) return;
    Value* widest = get(width_);
    llvm::AllocaInst* awake = variable(number(0));
    set(width_, number(0));
    const auto has_room = [&] {
      Value* is_short = is_below(get(awake), nearly_a_batch);
      return out.CreateAnd(is_short, out.CreateICmpULT(get(width_), widest));
    };
    repeat_while(has_room, [&] {
      Value* room = out.CreateSub(number(batch_size), get(awake));
      Value* end = lesser(widest, out.CreateAdd(get(width_), room));
      for_each(get(width_), end, [&](Value* index) {
        Value* self = monster_at(get(first_), index);
        Value* is_awake = call(*plan_.is_awake, self, null());
        count_ticks(self, 1);
        set(entry_at(get(awake)), self);
        add_to(awake, is_awake);
      });
      set(width_, end);
    });
    for_each(number(0), get(awake), [&](Value* index) {
      Value* self = pointer_at(entry_at(index));
      count_ticks(self, -1);
      link(entry_at(index), self);
    });
    judge_sifting(get(awake));
  }

  /// The more that guards cost without branches, the more must wake for it to pay.
  void judge_sifting(Value* awake) {
    const auto has_guards = [](const auto& owner) { return !owner.guards.empty(); };
    const bool is_guarded = has_guards(monster_) || std::ranges::any_of(monster_.states, has_guards);
    const auto are_more_than = [&](std::uint32_t parts, std::uint32_t whole) {
      Value* share = out.CreateMul(get(width_), number(parts));
      return out.CreateICmpUGT(out.CreateMul(awake, number(whole)), share);
    };
    set(keeps_order_, out.CreateNot(are_more_than(1, is_guarded ? 20 : 80)));
    set(sifts_, out.CreateNot(are_more_than(5, 8)));
  }

  void tick_chains() {
    for_each(number(0), chain_count(), [&](Value* group) {
      llvm::AllocaInst* entry = variable(pointer_at(head_of(group)));
      const auto tick_one = [&] {
        Value* self = pointer_at(get(entry));
        set(entry, pointer_at(link_of(get(entry))));
        call(monster_.tick, self, null());
      };
      repeat_while([&] { return out.CreateIsNotNull(get(entry)); }, tick_one);
    });
  }

  const ir::Module& flat_;
  const ir::CrowdPlan& plan_;
  /// The monsters that are yet to be ticked, and how many of them the batch takes.
  llvm::AllocaInst *first_, *left_, *width_ = allocate(size_type);
  llvm::AllocaInst *keeps_order_ = variable(out.getTrue()), *sifts_ = variable(out.getTrue());
  Value* entries_ = allocate(llvm::ArrayType::get(out.getPtrTy(), std::uint64_t{2} * batch_size));
  Value* heads_ = allocate(llvm::ArrayType::get(out.getPtrTy(), ir::CrowdPlan::most_groups));
};

}  // namespace

void define_ticks(const ir::Module& flat, const ir::Monster& monster, const ir::CrowdPlan& plan,
                  const std::vector<llvm::Function*>& functions, llvm::Function& tick, llvm::Function& tick_all) {
  llvm::Function* in_order = &tick_all;
  if (!plan.keeps_order()) {
    in_order = llvm::Function::Create(tick_all.getFunctionType(), llvm::GlobalValue::InternalLinkage,
                                      monster.name + ".tick_in_order", tick_all.getParent());
    in_order->addFnAttr(llvm::Attribute::NoUnwind);
    if (size_of(flat.functions[monster.tick]) > largest_copied_tick)
      functions[monster.tick]->addFnAttr(llvm::Attribute::NoInline);
    BatchWriter(tick_all, flat, monster, plan, functions).write(in_order);
  }
  in_order->addFnAttr(llvm::Attribute::NoInline);
  TickWriter(*in_order, monster, functions)
      .write_in_order(in_order->getArg(0), in_order->getArg(1), in_order->getArg(2));

  // One monster is a crowd of one, which saves a copy of the code.
  FunctionWriter one(tick);
  one.out.CreateCall(in_order, {tick.getArg(0), one.number(1), tick.getArg(1)});
  one.out.CreateRetVoid();
}

}  // namespace gfc::codegen
