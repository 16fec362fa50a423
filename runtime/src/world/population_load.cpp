// Loads the save of a world. A reload is a save that is loaded at once.

#include <algorithm>
#include <list>
#include <set>

#include <gfc/detail/population.h>
#include <gfc/sbl_values.h>

namespace gfc::runtime::sbl {
namespace {

/// Carries the arguments of an event in a save to the event of that name in the new code.
class EventMigration {
 public:
  EventMigration(const Record& from, const Texts& from_texts, const sbl_event& to)
      : from_(from), to_(to), to_texts_(texts_in(to_.texts)), values_(from, from_texts, to_, to_texts_) {
    const std::vector<Variable>& parameters = to_.variables;
    sources_ = match_names(names_of(parameters), names_of(from_.variables));
    // One that has no namesake has been renamed, if the one that stood in its place is not used for another.
    for (std::uint32_t i = 0; parameters.size() == from_.variables.size() && i < parameters.size(); ++i) {
      if (sources_[i] == absent && std::ranges::count(sources_, i) == 0) sources_[i] = i;
    }
  }

  bool carry(const std::byte* arguments, std::byte* place) {
    for (std::size_t i = 0; i < sources_.size(); ++i) {
      if (sources_[i] == absent) return false;
      const Variable &before = from_.variables[sources_[i]], &after = to_.variables[i];
      if (before.type.lengths != after.type.lengths ||
          !values_.carry(before.type, arguments + before.offset, after.type, place + after.offset,
                         ValueMap::Place::blank))
        return false;
    }
    return true;
  }

 private:
  const Record& from_;
  EventRecord to_;
  Texts to_texts_;
  ValueMap values_;
  /// By new parameter, the old one.
  std::vector<std::uint32_t> sources_;
};

}  // namespace

/// Reads a save into contents of its own, so that a refusal changes nothing. Each `read` function gives false once it
/// has refused.
class Population::Loader {
 public:
  Loader(Population& owner, Bytes bytes, std::span<const sbl_type* const> types, Migration::Purpose purpose)
      : contents(owner.manner_), owner_(owner), in_(bytes), types_(types), purpose_(purpose) {}

  bool read(const Extra& extra) {
    for (std::uint32_t* word : {&contents.seed, &contents.ticks, &contents.next_id, &contents.last_entity})
      *word = in_.u32();
    tables_ = std::vector<Texts>(in_.count(sizeof(std::uint32_t)));
    for (Texts& table : tables_) table = read_texts(in_);
    if (!read_kinds() || !read_monsters() || !read_events()) return false;
    const auto count = static_cast<std::uint32_t>(contents.members.size());
    const Census census{count,
                        contents.indices.is_empty() && contents.next_id == count && contents.last_entity == count};
    if (std::string why = extra.read(in_, census); !why.empty()) return refuse(Summary::refusal(std::move(why)));
    if (in_.failed()) return refuse(damaged("its size"));
    return in_.at_end() || refuse(Summary::refusal("this is the save of another sort of world, such as an arena"));
  }

  /// Once the new contents are in place. The old ones have the same monsters, if this is a reload.
  void finish(Contents& old, std::span<const sbl_type* const> old_types) {
    if (purpose_ == Migration::Purpose::reload) cancel_dropped_calls(old, old_types);
    for (const Restart& restart : restarts_) {
      const sbl_entity entity = restart.member.entity;
      if (owner_.find(entity) != nullptr)
        owner_.report({SBL_WORLD_RESTART, entity}, owner_.name_of(entity) + ": " + restart.outcome.restart);
    }
    for (const auto& [report, message] : losses_) owner_.report(report, message);
  }

  Contents contents;
  Summary summary;

 private:
  struct SavedKind {
    SavedKind(Build saved, Kind& its_kind, Migration::Purpose purpose, Summary& summary)
        : build(std::move(saved)), kind(its_kind), migration(build, *kind.build, kind.type, purpose, summary) {}

    Build build;
    Kind& kind;
    MonsterReader reader{build};
    Migration migration;
  };

  struct SavedEvent {
    Record record;
    const Texts* texts;
  };

  struct Restart {
    Member member;
    Migration* migration;
    Migration::Outcome outcome;
  };

  /// What the old code sends meanwhile is carried to the new, as the events in a save are.
  void cancel_dropped_calls(Contents& old, std::span<const sbl_type* const> old_types) {
    Queue waiting = std::exchange(owner_.contents_.queue, {});
    owner_.successors_ = types_;
    for (const sbl_type* type : old_types) owner_.old_keys_.add(*type);
    for (const Restart& restart : restarts_) {
      const Member& member = old.members[old.index_of_id(restart.member.id)];
      owner_.running_ = member.monster;
      restart.migration->cancel_dropped_calls(member.kind->type, reinterpret_cast<std::byte*>(member.monster),
                                              reinterpret_cast<std::byte*>(restart.member.monster), restart.outcome,
                                              owner_.host_);
    }
    owner_.running_ = nullptr;
    owner_.successors_ = {};
    owner_.old_keys_ = {};
    owner_.known_successors_.clear();
    const Queue sent = std::exchange(owner_.contents_.queue, std::move(waiting));
    std::map<const sbl_event*, const SavedEvent*> forms;
    sent.for_each([&](const Message& message, std::span<const sbl_entity> targets, const std::byte* arguments) {
      const SavedEvent*& form = forms[message.event];
      if (form == nullptr) {
        EventRecord record(*message.event);
        const Texts& texts = tables_of_old_code_.emplace_back(texts_in(record.texts));
        form = &add_event(std::move(record), texts);
      }
      requeue(*form, message.sender, targets, arguments, owner_.contents_);
    });
  }

  bool refuse(Summary refusal) {
    summary = std::move(refusal);
    return false;
  }

  const Texts* read_table() {
    const std::uint32_t index = in_.u32();
    return index < tables_.size() ? &tables_[index] : nullptr;
  }

  bool read_kinds() {
    std::vector<Kind*> candidates;
    std::vector<const Name*> names;
    for (const sbl_type* type : types_) {
      Kind& kind = contents.kind_of(owner_, *type);
      if (kind.build) names.push_back(&candidates.emplace_back(&kind)->build->schema.name);
    }
    std::set<std::string> seen;
    for (std::uint32_t left = in_.count(sizeof(std::uint32_t)); left > 0; --left) {
      const Texts* texts = read_table();
      std::optional<Build> build = texts != nullptr ? Build::read(as_bytes(in_.text()), *texts) : std::nullopt;
      if (!build || !seen.insert(build->schema.name.current).second) return refuse(damaged("a schema"));
      // One at a time, since several kinds may have become one.
      const Name* name = &build->schema.name;
      const std::uint32_t match = match_names({&name, 1}, names).front();
      if (match == absent) return refuse(Summary::refusal("there is no monster `" + name->current + "` any more"));
      kinds_.push_back(std::make_unique<SavedKind>(std::move(*build), *candidates[match], purpose_, summary));
    }
    return true;
  }

  bool read_monsters() {
    const std::uint32_t count = in_.count(sizeof(Header));
    contents.members.reserve(count);
    sbl_entity highest = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t number = in_.u32();
      const sbl_entity entity = in_.u32();
      const std::byte* old = number < kinds_.size() ? kinds_[number]->reader.read(in_) : nullptr;
      if (old == nullptr) return refuse(damaged("its list of monsters"));
      SavedKind& saved = *kinds_[number];
      const std::uint32_t id = peek<sbl_monster>(old).id;
      const bool is_in_order = id < contents.next_id && (i == 0 || id > contents.members.back().id);
      const bool is_taken = entity <= highest && contents.index_of(entity) != absent;
      if (!is_in_order || entity == 0 || entity > contents.last_entity || is_taken)
        return refuse(damaged("its list of monsters"));
      highest = std::max(highest, entity);
      if (const std::string part = purpose_ == Migration::Purpose::load ? saved.reader.damage() : ""; !part.empty())
        return refuse(damaged(saved.build.schema.name.current + ' ' + std::to_string(id) + ", in " + part));

      std::byte* fresh = saved.kind.pool.take();
      Migration::Outcome outcome = saved.migration.move(old, fresh, contents.seed);
      Member member{reinterpret_cast<sbl_monster*>(fresh), &saved.kind, id, entity};
      member.has_reported_trap = member.monster->status == SBL_TRAPPED && outcome.restart.empty();
      contents.add(member);
      if (!outcome.restart.empty()) restarts_.push_back({member, &saved.migration, std::move(outcome)});
    }
    return true;
  }

  bool read_events() {
    for (std::uint32_t left = in_.count(sizeof(std::uint32_t)); left > 0; --left) {
      const Texts* texts = read_table();
      std::optional<Record> record = decode_record(as_bytes(in_.text()));
      if (texts == nullptr || !record) return refuse(damaged("an event"));
      add_event(std::move(*record), *texts);
    }
    for (std::uint32_t left = in_.count(sizeof(std::uint32_t)); left > 0; --left) {
      const std::uint32_t number = in_.u32();
      const sbl_entity sender = in_.u32();
      std::vector<sbl_entity> targets(in_.count(sizeof(sbl_entity)));
      for (sbl_entity& target : targets) target = in_.u32();
      if (number >= events_.size() || targets.empty()) return refuse(damaged("an event"));
      const Bytes saved = in_.bytes(events_[number]->record.size);
      if (in_.failed()) return refuse(damaged("an event"));
      std::vector<std::byte> arguments(saved.begin(), saved.end());
      swap_saved_order(events_[number]->record, arguments.data());
      requeue(*events_[number], sender, targets, arguments.data(), contents);
    }
    return true;
  }

  const SavedEvent& add_event(Record&& record, const Texts& texts) {
    return *events_.emplace_back(std::make_unique<SavedEvent>(SavedEvent{std::move(record), &texts}));
  }

  /// As a target's file declares it, or else as any does.
  const sbl_event* declaration_of(std::string_view name, std::span<const sbl_entity> targets,
                                  const Contents& world) const {
    for (const sbl_entity target : targets) {
      const std::uint32_t index = world.index_of(target);
      if (const sbl_event* own = index == absent ? nullptr : find_event(world.members[index].kind->type, name))
        return own;
    }
    for (const sbl_type* type : types_) {
      if (const sbl_event* any = find_event(*type, name)) return any;
    }
    return nullptr;
  }

  void requeue(const SavedEvent& saved, sbl_entity sender, std::span<const sbl_entity> targets,
               const std::byte* arguments, Contents& world) {
    const std::string& name = saved.record.name.current;
    const sbl_event* event = declaration_of(name, targets, world);
    std::vector<std::byte> carried(event != nullptr ? event->size : 0);
    if (event == nullptr || !event_migrations_.try_emplace({&saved, event}, saved.record, *saved.texts, *event)
                                 .first->second.carry(arguments, carried.data())) {
      const std::string message = "the event `" + name + "` that was waiting is lost: " +
                                  (event == nullptr ? "it is no longer declared" : "its arguments no longer fit");
      summary.add(SBL_LOAD_MIGRATED);
      summary.add_line(message);
      losses_.emplace_back(sbl_world_report{SBL_WORLD_DIFFERENT_TYPES, sender, nullptr, targets.front()}, message);
      return;
    }
    if (const std::uint32_t index = world.index_of(sender); index != absent) world.make_room(world.members[index], 0);
    std::ranges::copy(carried, world.queue.add(sender, targets, *event));
  }

  Population& owner_;
  AtomReader in_;
  std::span<const sbl_type* const> types_;
  Migration::Purpose purpose_;
  /// These never move, since others point to them.
  std::vector<Texts> tables_;
  std::list<Texts> tables_of_old_code_;
  std::vector<std::unique_ptr<SavedKind>> kinds_;
  std::vector<std::unique_ptr<SavedEvent>> events_;
  std::map<std::pair<const SavedEvent*, const sbl_event*>, EventMigration> event_migrations_;
  std::vector<Restart> restarts_;
  std::vector<std::pair<sbl_world_report, std::string>> losses_;
};

Summary Population::load(Bytes save, std::span<const sbl_type* const> types, Migration::Purpose purpose,
                         const Extra& extra, const std::function<void()>& adopt,
                         std::span<const sbl_type* const> old_types) {
  std::string why;
  const std::optional<Bytes> bytes = open_save(save, world_save_tag, why);
  if (!bytes) return Summary::refusal(why);
  Loader loader(*this, *bytes, types, purpose);
  if (!loader.read(extra)) return loader.summary;
  extra.accept();
  std::swap(contents_, loader.contents);
  runs_.clear();
  adopt();
  const Entry entry(*this);
  loader.finish(loader.contents, old_types);
  return loader.summary;
}

}  // namespace gfc::runtime::sbl
