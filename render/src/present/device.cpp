#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>

#include <zui/render/device.hpp>

#include "present/swapchain.hpp"

namespace zui::render {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                          VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                          const VkDebugUtilsMessengerCallbackDataEXT* data,
                                          void* log) {
  static_cast<ValidationLog*>(log)->add(data->pMessage);
  return VK_FALSE;
}

// General messages are left out: they are the loader's remarks on other drivers that are installed.
VkDebugUtilsMessengerCreateInfoEXT messenger_info(ValidationLog* log) {
  return {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
          .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                             VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
          .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                         VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
          .pfnUserCallback = on_message,
          .pUserData = log};
}

/// Wine offers no layers, but passes on the messages of one that its host's loader is told to add.
bool environment_has_validation() {
  // Elsewhere the loader would have found the layer by its name.
  if (std::getenv("WINECONFIGDIR") == nullptr) return false;
  const char* layers = std::getenv("VK_INSTANCE_LAYERS");
  return layers != nullptr &&
         std::string_view(layers).find(validation_layer) != std::string_view::npos;
}

std::string lower(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

bool is_named(const VkPhysicalDeviceProperties& device, const std::string& name) {
  const std::string wanted = lower(name);
  if (wanted == "lavapipe" || wanted == "cpu") {
    return device.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
  }
  return lower(device.deviceName).find(wanted) != std::string::npos;
}

// For a window, GPUs keep the system's order. Mesa's device selection and Windows put the display's
// first, unless the user has chosen another for this program. A laptop's second GPU may be asleep,
// and its pictures have to be copied.
int rank(VkPhysicalDeviceType type, bool for_window) {
  switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return for_window ? 3 : 4;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU: return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return 0;
    default: return 1;
  }
}

struct Candidate {
  VkPhysicalDevice device = VK_NULL_HANDLE;
  std::uint32_t queue_family = 0;
  std::string name;
  VkPhysicalDeviceType type{};
};

}  // namespace

void ValidationLog::add(std::string message) {
  const std::lock_guard lock(mutex_);
  messages_.push_back(std::move(message));
}

std::vector<std::string> ValidationLog::take() {
  const std::lock_guard lock(mutex_);
  return std::exchange(messages_, {});
}

struct Device::State {
  std::shared_ptr<ValidationLog> log;
  InstanceFunctions api;
  DeviceHandles handles;
  VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
  WindowSurface window;
  VkQueue queue = VK_NULL_HANDLE;
  std::uint32_t queue_family = 0;
  std::string name;
  VkPhysicalDeviceType type{};
  bool incremental_present = false;

  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State() {
    if (api.instance == VK_NULL_HANDLE) return;
    close_device();
    if (messenger != VK_NULL_HANDLE) {
      ZUI_INSTANCE_FUNCTION(api, vkDestroyDebugUtilsMessengerEXT)(api.instance, messenger, nullptr);
    }
    ZUI_INSTANCE_FUNCTION(api, vkDestroyInstance)(api.instance, nullptr);
  }

  void close_device() {
    if (handles.device == VK_NULL_HANDLE) return;
    ZUI_INSTANCE_FUNCTION(api, vkDestroyDevice)(handles.device, nullptr);
    handles.device = VK_NULL_HANDLE;
  }

  void create_instance() {
    std::vector<const char*> extensions;
    extensions.reserve(window.instance_extensions.size() + 2);
    for (const std::string& extension : window.instance_extensions) {
      extensions.push_back(extension.c_str());
    }
    if (log) {
      extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
      extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    }
    const auto messages = messenger_info(log.get());
    const auto synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT validation{VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, &messages,
                                             1, &synchronisation};
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .pEngineName = "ZUI",
                                        .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                              .pNext = log ? &validation : nullptr,
                              .pApplicationInfo = &application,
                              .enabledLayerCount = log ? 1U : 0U,
                              .ppEnabledLayerNames = &validation_layer,
                              .enabledExtensionCount = count_of(extensions),
                              .ppEnabledExtensionNames = extensions.data()};
    const auto create = ZUI_INSTANCE_FUNCTION(api, vkCreateInstance);
    VkResult result = create(&info, nullptr, &handles.instance);
    if (log && (result == VK_ERROR_LAYER_NOT_PRESENT || result == VK_ERROR_EXTENSION_NOT_PRESENT) &&
        environment_has_validation()) {
      info.pNext = &messages;
      info.enabledLayerCount = 0;
      --info.enabledExtensionCount;
      result = create(&info, nullptr, &handles.instance);
    }
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
      throw Failure("no Vulkan validation layer (on Debian, install vulkan-validationlayers)");
    }
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) throw no_device();
    check(result, "start");
    api.instance = handles.instance;
    if (log) {
      make(messenger, "listen to the validation layer",
           ZUI_INSTANCE_FUNCTION(api, vkCreateDebugUtilsMessengerEXT), api.instance, &messages);
    }
  }

  static Failure no_device() {
    return Failure(
        "no Vulkan device: install a graphics driver, or a software one (on Debian, "
        "mesa-vulkan-drivers)");
  }

  std::optional<std::uint32_t> find_queue_family(VkPhysicalDevice device,
                                                 const std::optional<Surface>& surface) const {
    constexpr VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    const auto families = enumerate<VkQueueFamilyProperties>(
        "list the queues", ZUI_INSTANCE_FUNCTION(api, vkGetPhysicalDeviceQueueFamilyProperties),
        device);
    for (std::uint32_t family = 0; family < families.size(); ++family) {
      if ((families[family].queueFlags & wanted) != wanted) continue;
      if (!surface || surface->supports(device, family)) return family;
    }
    return std::nullopt;
  }

  /// Best first, and never empty.
  std::vector<Candidate> find_devices(const std::string& wanted) const {
    // Only to ask who can draw to the window. A presenter makes the surface that it draws to.
    std::optional<Surface> surface;
    if (window.create) surface.emplace(api, window);
    const auto list = ZUI_INSTANCE_FUNCTION(api, vkEnumeratePhysicalDevices);
    // The loader's way to say that no driver found its hardware.
    std::uint32_t count = 0;
    if (list(api.instance, &count, nullptr) == VK_ERROR_INITIALIZATION_FAILED) throw no_device();
    const auto devices = enumerate<VkPhysicalDevice>("list the devices", list, api.instance);
    if (devices.empty()) throw no_device();
    std::string found;
    std::vector<Candidate> usable;
    for (VkPhysicalDevice device : devices) {
      VkPhysicalDeviceProperties properties{};
      ZUI_INSTANCE_FUNCTION(api, vkGetPhysicalDeviceProperties)(device, &properties);
      found += (found.empty() ? "" : "; ") + std::string(properties.deviceName);
      const auto family = find_queue_family(device, surface);
      if (properties.apiVersion < VK_API_VERSION_1_3) {
        found += ", which lacks Vulkan 1.3";
      } else if (!family) {
        found += surface ? ", which cannot draw to this window" : ", which cannot draw";
      } else if (is_named(properties, wanted)) {
        usable.push_back({device, *family, properties.deviceName, properties.deviceType});
      }
    }
    std::ranges::stable_sort(usable, std::greater(), [&](const Candidate& candidate) {
      return rank(candidate.type, surface.has_value());
    });
    if (!usable.empty()) return usable;
    const std::string named = wanted.empty() ? "" : " named \"" + wanted + "\"";
    throw Failure("no Vulkan device" + named + " can be used; found " + found);
  }

  bool offers(std::string_view extension) const {
    const auto offered = enumerate<VkExtensionProperties>(
        "list the device's extensions",
        ZUI_INSTANCE_FUNCTION(api, vkEnumerateDeviceExtensionProperties), handles.physical_device,
        nullptr);
    return std::ranges::any_of(offered,
                               [&](const auto& offer) { return offer.extensionName == extension; });
  }

  void create_device(const Candidate& chosen) {
    handles.physical_device = chosen.device;
    queue_family = chosen.queue_family;
    name = chosen.name;
    type = chosen.type;
    VkPhysicalDeviceFeatures offered{};
    ZUI_INSTANCE_FUNCTION(api, vkGetPhysicalDeviceFeatures)(handles.physical_device, &offered);
    const VkPhysicalDeviceFeatures optional{.fullDrawIndexUint32 = offered.fullDrawIndexUint32,
                                            .largePoints = offered.largePoints,
                                            .samplerAnisotropy = offered.samplerAnisotropy};
    handles.anisotropy = offered.samplerAnisotropy == VK_TRUE;
    // Vulkan 1.3 requires every device to offer these three.
    VkPhysicalDeviceVulkan12Features features_12{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .timelineSemaphore = VK_TRUE};
    const VkPhysicalDeviceVulkan13Features features_13{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .pNext = &features_12,
        .synchronization2 = VK_TRUE,
        .dynamicRendering = VK_TRUE};

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue_info{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                             .queueFamilyIndex = queue_family,
                                             .queueCount = 1,
                                             .pQueuePriorities = &priority};
    std::vector<const char*> extensions;
    if (window.create) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    incremental_present = window.create && offers(VK_KHR_INCREMENTAL_PRESENT_EXTENSION_NAME);
    if (incremental_present) extensions.push_back(VK_KHR_INCREMENTAL_PRESENT_EXTENSION_NAME);
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features_13,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue_info,
                                  .enabledExtensionCount = count_of(extensions),
                                  .ppEnabledExtensionNames = extensions.data(),
                                  .pEnabledFeatures = &optional};
    make(handles.device, "open the device", ZUI_INSTANCE_FUNCTION(api, vkCreateDevice),
         handles.physical_device, &info);
    load_device_table(handles).vkGetDeviceQueue(handles.device, queue_family, 0, &queue);
  }
};

Result<Device> Device::create(const DeviceOptions& options) {
  return guarded<Device>([&] {
    auto state = std::make_unique<State>();
    state->log = options.validation;
    state->api.loader = system_loader();
    state->handles.get_instance_proc_addr = state->api.loader;
    state->window = options.window;
    state->create_instance();
    const std::vector<Candidate> candidates = state->find_devices(options.gpu);
    Device device(std::move(state));
    std::string failures;
    for (const Candidate& candidate : candidates) {
      try {
        device.state_->create_device(candidate);
        // A GPU may claim to support a window and yet make no images for it. The last one's
        // presenter will find that out.
        if (options.window.create && &candidate != &candidates.back()) try_swapchain(device);
        return device;
      } catch (const Failure& failure) {
        if (candidates.size() == 1) throw;
        failures += (failures.empty() ? "" : "; ") + candidate.name + ": " + failure.what();
        device.state_->close_device();
      }
    }
    throw Failure("no Vulkan device can be used. " + failures);
  });
}

Device::Device(std::unique_ptr<State> state) : state_(std::move(state)) {}
Device::Device(Device&&) noexcept = default;
Device& Device::operator=(Device&&) noexcept = default;
Device::~Device() = default;

const std::string& Device::name() const { return state_->name; }
bool Device::software() const { return state_->type == VK_PHYSICAL_DEVICE_TYPE_CPU; }
bool Device::incremental_present() const { return state_->incremental_present; }
const DeviceHandles& Device::handles() const { return state_->handles; }
VkQueue Device::queue() const { return state_->queue; }
std::uint32_t Device::queue_family() const { return state_->queue_family; }
const WindowSurface& Device::window() const { return state_->window; }

}  // namespace zui::render
