#include <cstdint>
#include <span>
#include <string>

#include "support/catch.hpp"

namespace zui::embedded {
std::span<const std::uint8_t> no_bytes();
std::span<const std::uint8_t> eight_bytes();
std::span<const std::uint8_t> odd_bytes();
}  // namespace zui::embedded

TEST_CASE("an embedded file keeps its bytes, whatever its length") {
  using namespace zui::embedded;
  const auto text = [](std::span<const std::uint8_t> bytes) {
    return std::string(bytes.begin(), bytes.end());
  };
  CHECK(no_bytes().empty());
  CHECK(text(eight_bytes()) == "12345678");
  CHECK(text(odd_bytes()) == "caf\xC3\xA9; \"@name@\" \\");
}
