#include "registry/registry.h"
#include "testing.h"

int main(int argc, char** argv) {
  gfc::registry::add_built_in_languages();
  ::testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
