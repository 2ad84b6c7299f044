#define CATCH_CONFIG_RUNNER
#include <cstdlib>
#include <iostream>

#include "support/catch.hpp"

namespace {

int& skipped() {
  static int count = 0;
  return count;
}

}  // namespace

void zui::test::skip(std::string_view reason) {
  if (on_windows && reason.starts_with(linux_only)) {
    std::cout << "LEFT OUT " << Catch::getResultCapture().getCurrentTestName() << ": " << reason
              << '\n';
    return;
  }
  if (std::getenv("CI") != nullptr) FAIL("nothing may be skipped in CI: " << reason);
  std::cout << "SKIPPED " << Catch::getResultCapture().getCurrentTestName() << ": " << reason
            << '\n';
  ++skipped();
}

int main(int argc, char** argv) {
  constexpr int exit_skipped = 77;
  if (Catch::Session().run(argc, argv) != 0) return EXIT_FAILURE;
  return skipped() > 0 ? exit_skipped : EXIT_SUCCESS;
}
