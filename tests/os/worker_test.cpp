#include <atomic>
#include <chrono>
#include <random>

#include <zui/base/worker.hpp>

#include "support/catch.hpp"

namespace zui {
namespace {

// Under Wine, a std::condition_variable_any with a stop token hangs within a few hundred rounds.
TEST_CASE("a worker stops, at whatever moment it is told to") {
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    std::atomic<bool> begun = false;
    bool stopped = false;
    {
      Worker worker;
      worker.start([&](const std::stop_token& stop) {
        begun = true;
        stopped = !worker.sleep(stop, std::chrono::hours(1));
      });
      while (!begun) std::this_thread::yield();
      for (auto spins = random() % 5000; spins > 0 && begun; --spins) continue;
    }
    REQUIRE(stopped);
  }
}

}  // namespace
}  // namespace zui
