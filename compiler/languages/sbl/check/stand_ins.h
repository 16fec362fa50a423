#pragma once

#include "languages/sbl/check/program.h"

namespace gfc::sbl {

/// Declares a function of the test that owns the site. It stands in for the extern of its name, if there is one.
void declare_test_function(Program& program, const syntax::Function& written, const Site& site);

/// A file without monsters can share stand-ins between its tests. In any other, they would change what is tested.
ir::StandIns shared_stand_ins(const Program& program, const FileScope& file);

}  // namespace gfc::sbl
