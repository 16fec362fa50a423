#pragma once

#include "sba/dictionary.h"

namespace gfc::sba {

/// Reports each actor and patient of one action whose `IdleSync`s differ in number.
void check_meetings(const Dictionary& dictionary, Diagnostics& diagnostics);

}  // namespace gfc::sba
