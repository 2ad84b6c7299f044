#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <thread>

#include "platform/linux/bus_value.hpp"

namespace zui::detail {

struct BusMessage {
  enum class Kind : std::uint8_t { Reply, Error, Signal, Closed };

  Kind kind = Kind::Closed;
  /// For a reply or an error, what Bus::call() returned.
  std::uint32_t call = 0;
  /// A signal's object and name.
  std::string path{};
  std::string member{};
  BusValue arguments{};
};

struct BusObject {
  const char* service = nullptr;
  std::string path{};
  const char* interface = nullptr;
};

/// A private D-Bus connection. A thread of its own connects, writes and reads, so a peer that hangs
/// holds up nobody. Calls have no time limit but the caller's.
class Bus {
 public:
  using Clock = std::chrono::steady_clock;

  /// The session bus's, or empty. It never starts one.
  static std::string session_address();

  /// The thread calls `wake` when a message has come, until this is destroyed.
  Bus(const std::string& address, std::function<void()> wake);
  Bus(const Bus&) = delete;
  Bus& operator=(const Bus&) = delete;
  /// Earlier calls are still sent, if that takes no waiting.
  ~Bus();

  /// Returns the number, never zero, that the reply or the error will have.
  std::uint32_t call(const BusObject& object, const char* method,
                     const std::vector<BusValue>& arguments = {});
  /// Asks for the signals that a match rule describes.
  void listen(const std::string& rule);
  /// Has `wake` called at that time too, in place of any time given before.
  void wake_at(std::optional<Clock::time_point> time);
  /// The messages since the last call, in order. It waits for the first of them until `latest`.
  std::vector<BusMessage> take(Clock::time_point latest = {});

 private:
  class Worker;
  std::shared_ptr<Worker> worker_;
  std::thread thread_;
  std::uint32_t calls_ = 0;
};

/// An environment variable, or empty.
std::string environment(const char* name);

}  // namespace zui::detail
