#include "programs.h"

#include "program/courier.h"
#include "program/crypt.h"
#include "program/dozer.h"
#include "program/drifter.h"
#include "program/duellist.h"
#include "program/firefly.h"
#include "program/golem.h"
#include "program/sentry.h"
#include "program/sleeper.h"
#include "program/stalker.h"
#include "program/villager.h"
#include "program/watcher.h"

extern const struct ByHand sleeper_by_hand, watcher_by_hand, duellist_by_hand, firefly_by_hand, villager_by_hand,
    golem_by_hand, sentry_by_hand, drifter_by_hand, stalker_by_hand, courier_by_hand, dozer_by_hand;

#define OF_ONE_KIND(name, Kind) {#name, &name##_program, name##_externs_table, &Kind##_type, &name##_by_hand}

const struct BuiltProgram crowd_programs[crowd_program_count] = {
    OF_ONE_KIND(sleeper, Sleeper), OF_ONE_KIND(watcher, Watcher),   OF_ONE_KIND(duellist, Duellist),
    OF_ONE_KIND(firefly, Firefly), OF_ONE_KIND(villager, Villager), OF_ONE_KIND(golem, Golem),
    OF_ONE_KIND(sentry, Sentry),   OF_ONE_KIND(drifter, Drifter),   OF_ONE_KIND(stalker, Stalker),
    OF_ONE_KIND(courier, Courier),
};
const struct BuiltProgram large_world_program = OF_ONE_KIND(dozer, Dozer);
const struct BuiltProgram mixed_world_program = {"crypt", &crypt_program, crypt_externs_table, NULL, NULL};
