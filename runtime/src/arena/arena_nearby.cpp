// It is alone in its file, so that a game with an extern of this common name can still link the rest.

#include "extern_calls.h"

extern "C" void sbl_nearby(void* host, sbl_monster* self, float range, gfc::runtime::sbl::Arena::Neighbours* result) {
  gfc::runtime::sbl::give_nearby(host, self, range, result);
}
