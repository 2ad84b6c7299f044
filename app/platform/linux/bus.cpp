#include "platform/linux/bus.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <utility>

#include <dbus/dbus.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

namespace zui::detail {
namespace {

using OwnedMessage = std::unique_ptr<DBusMessage, decltype(&dbus_message_unref)>;

BusObject bus_itself() { return {DBUS_SERVICE_DBUS, DBUS_PATH_DBUS, DBUS_INTERFACE_DBUS}; }

}  // namespace

/// What the thread shares with its Bus, which it may outlive.
class Bus::Worker {
 public:
  explicit Worker(std::function<void()> wake) : wake_(std::move(wake)) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { close(doorbell_); }

  void run(const std::string& address) {
    DBusConnection* connection = dbus_connection_open_private(address.c_str(), nullptr);
    connecting = false;
    if (connection != nullptr) {
      serve(connection);
      dbus_connection_close(connection);
      dbus_connection_unref(connection);
    }
    deliver({.kind = BusMessage::Kind::Closed});
  }

  void deliver(BusMessage message) {
    const std::lock_guard lock(mutex);
    incoming.push_back(std::move(message));
    arrived.notify_one();
    if (!stopping) wake_();
  }

  /// Has the thread look at what follows.
  void ring() const { eventfd_write(doorbell_, 1); }

  std::atomic<bool> connecting = true;
  std::mutex mutex;
  std::condition_variable arrived;
  std::vector<OwnedMessage> outgoing;
  std::vector<BusMessage> incoming;
  std::optional<Clock::time_point> alarm;
  bool stopping = false;

 private:
  static Worker& of(void* self) { return *static_cast<Worker*>(self); }

  static DBusHandlerResult receive(DBusConnection* /*from*/, DBusMessage* message, void* self) {
    using Kind = BusMessage::Kind;
    const int type = dbus_message_get_type(message);
    if (type == DBUS_MESSAGE_TYPE_METHOD_CALL) return DBUS_HANDLER_RESULT_NOT_YET_HANDLED;
    BusMessage read{.kind = type == DBUS_MESSAGE_TYPE_ERROR ? Kind::Error : Kind::Reply,
                    .call = dbus_message_get_reply_serial(message),
                    .arguments = read_arguments(message)};
    if (type == DBUS_MESSAGE_TYPE_SIGNAL) {
      read.kind = Kind::Signal;
      read.path = dbus_message_get_path(message);
      read.member = dbus_message_get_member(message);
    }
    of(self).deliver(std::move(read));
    return DBUS_HANDLER_RESULT_HANDLED;
  }

  void serve(DBusConnection* connection) {
    dbus_connection_add_filter(connection, receive, this, nullptr);
    dbus_connection_set_watch_functions(
        connection,
        [](DBusWatch* watch, void* self) -> dbus_bool_t {
          of(self).watches_.push_back(watch);
          return TRUE;
        },
        [](DBusWatch* watch, void* self) { std::erase(of(self).watches_, watch); }, nullptr, this,
        nullptr);
    while (dbus_connection_get_is_connected(connection) != 0) {
      std::unique_lock lock(mutex);
      const std::vector<OwnedMessage> messages = std::exchange(outgoing, {});
      const bool last = stopping;
      const int timeout = sound_alarm();
      lock.unlock();
      for (const OwnedMessage& message : messages) {
        dbus_connection_send(connection, message.get(), nullptr);
      }
      if (last) return;
      // Sending may have found the connection broken, or read something.
      if (messages.empty()) sleep(timeout);
      while (dbus_connection_dispatch(connection) == DBUS_DISPATCH_DATA_REMAINS) continue;
    }
  }

  /// Returns the milliseconds until it is due, as poll() takes them.
  int sound_alarm() {
    if (!alarm || stopping) return -1;
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(*alarm - Clock::now()).count();
    if (left > 0) return static_cast<int>(left);
    alarm.reset();
    wake_();
    return -1;
  }

  void sleep(int timeout) {
    std::vector<pollfd> files;
    for (DBusWatch* watch : watches_) {
      const bool writes = (dbus_watch_get_flags(watch) & DBUS_WATCH_WRITABLE) != 0;
      files.push_back({dbus_watch_get_enabled(watch) != 0 ? dbus_watch_get_unix_fd(watch) : -1,
                       static_cast<short>(writes ? POLLOUT : POLLIN), 0});
    }
    files.push_back({doorbell_, POLLIN, 0});
    poll(files.data(), files.size(), timeout);
    eventfd_t rings = 0;
    eventfd_read(doorbell_, &rings);
    // Only one, since handling it may change the others. A hang-up shows as a failed read or write.
    for (std::size_t at = 0; at < watches_.size(); ++at) {
      if (files[at].revents == 0) continue;
      dbus_watch_handle(watches_[at], dbus_watch_get_flags(watches_[at]));
      return;
    }
  }

  std::function<void()> wake_;
  int doorbell_ = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  std::vector<DBusWatch*> watches_;
};

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string Bus::session_address() {
  if (std::string named = environment("DBUS_SESSION_BUS_ADDRESS"); !named.empty()) return named;
  const std::string socket = environment("XDG_RUNTIME_DIR") + "/bus";
  if (socket == "/bus" || access(socket.c_str(), F_OK) != 0) return {};
  const std::unique_ptr<char, decltype(&dbus_free)> escaped(
      dbus_address_escape_value(socket.c_str()), dbus_free);
  return "unix:path=" + std::string(escaped.get());
}

Bus::Bus(const std::string& address, std::function<void()> wake)
    : worker_(std::make_shared<Worker>(std::move(wake))) {
  call(bus_itself(), "Hello");
  thread_ = std::thread([worker = worker_, address] { worker->run(address); });
}

Bus::~Bus() {
  {
    const std::lock_guard lock(worker_->mutex);
    worker_->stopping = true;
  }
  worker_->ring();
  // Connecting is the one step that can block.
  worker_->connecting ? thread_.detach() : thread_.join();
}

std::uint32_t Bus::call(const BusObject& object, const char* method,
                        const std::vector<BusValue>& arguments) {
  ++calls_;
  // The path may be a peer's word, and libdbus would end the process for a bad one.
  if (dbus_validate_path(object.path.c_str(), nullptr) == 0) {
    worker_->deliver({.kind = BusMessage::Kind::Error, .call = calls_});
    return calls_;
  }
  OwnedMessage message(
      dbus_message_new_method_call(object.service, object.path.c_str(), object.interface, method),
      dbus_message_unref);
  dbus_message_set_serial(message.get(), calls_);
  append_arguments(message.get(), arguments);
  const std::lock_guard lock(worker_->mutex);
  worker_->outgoing.push_back(std::move(message));
  worker_->ring();
  return calls_;
}

void Bus::listen(const std::string& rule) {
  call(bus_itself(), "AddMatch", {bus_string("type='signal'," + rule)});
}

void Bus::wake_at(std::optional<Clock::time_point> time) {
  const std::lock_guard lock(worker_->mutex);
  worker_->alarm = time;
  worker_->ring();
}

std::vector<BusMessage> Bus::take(Clock::time_point latest) {
  std::unique_lock lock(worker_->mutex);
  if (latest != Clock::time_point()) {
    worker_->arrived.wait_until(lock, latest, [&] { return !worker_->incoming.empty(); });
  }
  return std::exchange(worker_->incoming, {});
}

}  // namespace zui::detail
