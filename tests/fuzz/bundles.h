#pragma once

#include <string>
#include <vector>

#include "support/scratch.h"

/// A bundle is several files in one text. A line such as `=== Actions/hop_actor0.sba` starts each.
namespace gfc::test::fuzz {

struct BundledFile {
  std::string name;
  std::string text;
};

/// Text before the first name is the file `first_name`. A name that would leave the folder is only text.
std::vector<BundledFile> unbundled(std::string_view bundle, const std::string& first_name);

/// A bundle for each file with this extension in the examples, the templates and the file tests. That file comes
/// first, and then those that it may need.
std::vector<std::string> bundles_with(std::string_view extension);
/// What `gfc build` makes of the examples, and what earlier releases made, that has this extension.
std::vector<std::string> built_examples(std::string_view extension);

}  // namespace gfc::test::fuzz
