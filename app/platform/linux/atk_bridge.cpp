#include <cstdlib>
#include <string_view>
#include <thread>

#include <atk-bridge.h>
#include <dlfcn.h>
#include <unistd.h>

#include "platform/linux/atk_mirror.hpp"

namespace zui::detail {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// Asked to find a bus that is not there, libdbus would try to start one.
bool may_have_bus() {
  if (variable("NO_AT_BRIDGE") == "1") return false;
  if (!variable("AT_SPI_BUS_ADDRESS").empty() || !variable("DBUS_SESSION_BUS_ADDRESS").empty()) {
    return true;
  }
  const std::string runtime(variable("XDG_RUNTIME_DIR"));
  return !runtime.empty() && access((runtime + "/bus").c_str(), F_OK) == 0;
}

/// Drops the warnings that the bridge gives, on this thread, about a desktop with no accessibility.
class QuietBridge {
 public:
  QuietBridge() {
    for (auto& [domain, id] : handlers_)
      id = g_log_set_handler(domain, G_LOG_LEVEL_WARNING, log, this);
  }
  QuietBridge(const QuietBridge&) = delete;
  QuietBridge& operator=(const QuietBridge&) = delete;
  ~QuietBridge() {
    for (const auto& [domain, id] : handlers_) g_log_remove_handler(domain, id);
  }

 private:
  static void log(const gchar* domain, GLogLevelFlags level, const gchar* message, gpointer self) {
    if (static_cast<QuietBridge*>(self)->thread_ == std::this_thread::get_id()) return;
    g_log_default_handler(domain, level, message, nullptr);
  }

  std::thread::id thread_ = std::this_thread::get_id();
  std::array<std::pair<const char*, guint>, 2> handlers_{{{nullptr, 0}, {"dbind", 0}}};
};

/// Makes a mirror the toolkit that ATK speaks for.
class Toolkit {
 public:
  Toolkit(AtkUtilClass& table, Mirror& mirror) : table_(table), original_(table), mirror_(mirror) {
    g_type_set_qdata(ATK_TYPE_UTIL, key(), this);
    table.get_root = [] { return self().mirror_.root(); };
    table.get_toolkit_name = [] { return "ZUI"; };
    table.get_toolkit_version = [] { return ZUI_VERSION; };
    // The bridge follows changes of state only while it has a client, which is how we know.
    table.add_global_event_listener = [](GSignalEmissionHook hook, const gchar* event) {
      const guint id = self().original_.add_global_event_listener(hook, event);
      if (std::string_view(event).ends_with(":state-change")) {
        self().state_listener_ = id;
        self().mirror_.set_listening(true);
      }
      return id;
    };
    table.remove_global_event_listener = [](guint id) {
      self().original_.remove_global_event_listener(id);
      if (id == self().state_listener_) self().mirror_.set_listening(false);
    };
    table.add_key_event_listener = [](AtkKeySnoopFunc listener, gpointer data) {
      return self().mirror_.key_listeners().add(listener, data);
    };
    table.remove_key_event_listener = [](guint id) { self().mirror_.key_listeners().remove(id); };
  }
  Toolkit(const Toolkit&) = delete;
  Toolkit& operator=(const Toolkit&) = delete;
  ~Toolkit() {
    table_ = original_;
    g_type_set_qdata(ATK_TYPE_UTIL, key(), nullptr);
  }

 private:
  // ATK's hooks take no argument, so they find this object through their type.
  static GQuark key() { return g_quark_from_static_string("zui-toolkit"); }
  static Toolkit& self() { return *static_cast<Toolkit*>(g_type_get_qdata(ATK_TYPE_UTIL, key())); }

  AtkUtilClass& table_;
  AtkUtilClass original_;
  Mirror& mirror_;
  guint state_listener_ = 0;
};

template <class Function>
Function* find_symbol(void* library, const char* name) {
  return library != nullptr ? reinterpret_cast<Function*>(dlsym(library, name)) : nullptr;
}

void run_bridge(Exchange& exchange, const std::string& program, AtkUtilClass& table) {
  // Loaded here, and for good, so that its libraries add nothing to the program's start.
  void* library = dlopen("libatk-bridge-2.0.so.0", RTLD_LAZY | RTLD_NODELETE);
  const auto start =
      find_symbol<decltype(atk_bridge_adaptor_init)>(library, "atk_bridge_adaptor_init");
  const auto stop =
      find_symbol<decltype(atk_bridge_adaptor_cleanup)>(library, "atk_bridge_adaptor_cleanup");
  if (start == nullptr || stop == nullptr) return;

  const QuietBridge quiet;
  Mirror mirror(exchange, program);
  mirror.key_listeners().find_bus = find_symbol<void*()>(library, "atspi_get_a11y_bus");
  const Toolkit toolkit(table, mirror);
  if (start(nullptr, nullptr) != 0) return;
  while (!exchange.stopping()) g_main_context_iteration(nullptr, TRUE);
  stop();
}

}  // namespace

void serve_atspi(Exchange& exchange, const std::string& program) {
  // The bridge works on GLib's default loop, and for one toolkit. Both may be another's already.
  if (!may_have_bus() || g_main_context_acquire(nullptr) == FALSE) return;
  auto& table = *static_cast<AtkUtilClass*>(g_type_class_ref(ATK_TYPE_UTIL));
  if (table.get_root == nullptr) run_bridge(exchange, program, table);
  g_main_context_release(nullptr);
}

}  // namespace zui::detail
