#include "fault_layer.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <map>
#include <mutex>
#include <sstream>
#include <string_view>
#include <tuple>
#include <utility>

#include <vulkan/vk_layer.h>

namespace zui::test {
namespace {

Fault fault_from_environment() {
  const char* text = std::getenv("ZUI_FAULT");
  if (text == nullptr) return {.times = 0};
  Fault fault{.times = std::numeric_limits<int>::max()};
  int result = 0;
  std::istringstream(text) >> fault.calls >> fault.after >> result >> fault.times;
  fault.result = static_cast<VkResult>(result);
  return fault;
}

Hardware hardware_from_environment() {
  const char* gpus = std::getenv("ZUI_FAULT_GPUS");
  return {.gpus = gpus != nullptr ? gpus : ""};
}

// It serves one instance and one device at a time.
struct Layer {
  std::mutex mutex;
  Fault fault = fault_from_environment();
  Hardware hardware = hardware_from_environment();
  /// The instance's, in the order in which they were first asked about.
  std::vector<VkPhysicalDevice> devices;
  PFN_vkGetPhysicalDeviceProperties next_properties = nullptr;
  PFN_vkGetPhysicalDeviceSurfaceCapabilitiesKHR next_capabilities = nullptr;
  PFN_vkGetPhysicalDeviceSurfacePresentModesKHR next_modes = nullptr;
  std::vector<std::chrono::steady_clock::time_point> present_times;
  std::string struck;
  std::map<std::string, int> counts;
  VkInstance instance = VK_NULL_HANDLE;
  PFN_vkGetInstanceProcAddr next_instance_function = nullptr;
  PFN_vkGetDeviceProcAddr next_device_function = nullptr;
};

Layer& layer() {
  static Layer the_one;
  return the_one;
}

VkResult verdict_on(const std::string& call) {
  const std::lock_guard lock(layer().mutex);
  ++layer().counts[call];
  if (call == "vkQueuePresentKHR")
    layer().present_times.push_back(std::chrono::steady_clock::now());
  Fault& fault = layer().fault;
  const bool concerned =
      fault.calls.empty() || (fault.calls + ' ').find(call + ' ') != std::string::npos;
  if (!concerned || fault.times == 0 || fault.after-- > 0) return VK_SUCCESS;
  --fault.times;
  if (layer().struck.empty()) layer().struck = call;
  return fault.result;
}

// The real device is well, so its waits and presents still have to happen.
bool happens_anyway(std::string_view call, VkResult result) {
  return result == VK_SUBOPTIMAL_KHR || call == "vkQueuePresentKHR" || call == "vkQueueWaitIdle" ||
         call == "vkWaitSemaphores";
}

// Vulkan leaves the outputs of a failed call undefined.
template <class Last>
void spoil(Last output) {
  if constexpr (std::is_pointer_v<Last> && std::is_pointer_v<std::remove_pointer_t<Last>>) {
    if (output != nullptr) std::memset(static_cast<void*>(output), 0x5A, sizeof(void*));
  }
}

template <int Line, class Function>
struct Hook;

template <int Line, class... Args>
struct Hook<Line, VkResult (*)(Args...)> {
  struct Target {
    std::string name;
    VkResult (*next)(Args...) = nullptr;
  };

  static Target& target() {
    static Target the_one;
    return the_one;
  }

  static VkResult call(Args... args) {
    const VkResult verdict = verdict_on(target().name);
    if (verdict == VK_SUCCESS) return target().next(args...);
    if (happens_anyway(target().name, verdict)) {
      target().next(args...);
    } else {
      spoil(std::get<sizeof...(Args) - 1>(std::tuple(args...)));
    }
    return verdict;
  }

  static PFN_vkVoidFunction around(std::string_view name, PFN_vkVoidFunction next) {
    target() = {std::string(name), reinterpret_cast<VkResult (*)(Args...)>(next)};
    return reinterpret_cast<PFN_vkVoidFunction>(call);
  }
};

#define ZUI_HOOK(function) \
  if (name == #function) return Hook<__LINE__, PFN_##function>::around(name, next)

PFN_vkVoidFunction hook_device_function(std::string_view name, PFN_vkVoidFunction next) {
  ZUI_HOOK(vkAcquireNextImageKHR);
  ZUI_HOOK(vkAllocateCommandBuffers);
  ZUI_HOOK(vkAllocateDescriptorSets);
  ZUI_HOOK(vkAllocateMemory);
  ZUI_HOOK(vkBeginCommandBuffer);
  ZUI_HOOK(vkBindBufferMemory);
  ZUI_HOOK(vkBindImageMemory);
  ZUI_HOOK(vkCreateBuffer);
  ZUI_HOOK(vkCreateCommandPool);
  ZUI_HOOK(vkCreateDescriptorPool);
  ZUI_HOOK(vkCreateDescriptorSetLayout);
  ZUI_HOOK(vkCreateGraphicsPipelines);
  ZUI_HOOK(vkCreateImage);
  ZUI_HOOK(vkCreateImageView);
  ZUI_HOOK(vkCreatePipelineLayout);
  ZUI_HOOK(vkCreateQueryPool);
  ZUI_HOOK(vkCreateSampler);
  ZUI_HOOK(vkCreateSemaphore);
  ZUI_HOOK(vkCreateShaderModule);
  ZUI_HOOK(vkCreateSwapchainKHR);
  ZUI_HOOK(vkEndCommandBuffer);
  ZUI_HOOK(vkGetSemaphoreCounterValue);
  ZUI_HOOK(vkGetSwapchainImagesKHR);
  ZUI_HOOK(vkMapMemory);
  ZUI_HOOK(vkQueuePresentKHR);
  ZUI_HOOK(vkQueueSubmit2);
  ZUI_HOOK(vkQueueWaitIdle);
  ZUI_HOOK(vkResetCommandPool);
  ZUI_HOOK(vkWaitSemaphores);
  return next;
}

void imitated_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
  const std::lock_guard lock(layer().mutex);
  layer().next_properties(device, properties);
  std::vector<VkPhysicalDevice>& devices = layer().devices;
  const auto index = static_cast<std::size_t>(std::ranges::find(devices, device) - devices.begin());
  if (index == devices.size()) devices.push_back(device);
  if (index >= layer().hardware.gpus.size()) return;
  const bool discrete = layer().hardware.gpus[index] == 'd';
  properties->deviceType =
      discrete ? VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU : VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
  std::strcpy(properties->deviceName, discrete ? "discrete" : "integrated");
}

VkResult imitated_capabilities(VkPhysicalDevice device, VkSurfaceKHR surface,
                               VkSurfaceCapabilitiesKHR* capabilities) {
  const std::lock_guard lock(layer().mutex);
  const VkResult result = layer().next_capabilities(device, surface, capabilities);
  capabilities->minImageCount = std::max(capabilities->minImageCount, layer().hardware.fifo_images);
  return result;
}

VkResult imitated_modes(VkPhysicalDevice device, VkSurfaceKHR surface, std::uint32_t* count,
                        VkPresentModeKHR* modes) {
  const std::lock_guard lock(layer().mutex);
  const VkResult result = layer().next_modes(device, surface, count, modes);
  if (layer().hardware.fifo_images > 0 && modes != nullptr) {
    std::fill_n(modes, *count, VK_PRESENT_MODE_FIFO_KHR);
  }
  return result;
}

template <class Function>
PFN_vkVoidFunction in_front(Function own, Function& kept, PFN_vkVoidFunction next) {
  kept = reinterpret_cast<Function>(next);
  return reinterpret_cast<PFN_vkVoidFunction>(own);
}

PFN_vkVoidFunction hook_instance_function(std::string_view name, PFN_vkVoidFunction next) {
  if (name == "vkGetPhysicalDeviceProperties") {
    return in_front(imitated_properties, layer().next_properties, next);
  }
  if (name == "vkGetPhysicalDeviceSurfacePresentModesKHR") {
    return in_front(imitated_modes, layer().next_modes, next);
  }
  if (name == "vkGetPhysicalDeviceSurfaceCapabilitiesKHR") {
    next = in_front(imitated_capabilities, layer().next_capabilities, next);
  }
  ZUI_HOOK(vkGetPhysicalDeviceImageFormatProperties);
  ZUI_HOOK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR);
  ZUI_HOOK(vkGetPhysicalDeviceSurfaceFormatsKHR);
  return next;
}

// The loader hands each layer the next one's entry points, in a list that the layer must advance.
template <class Info>
auto take_link(const void* chain, VkStructureType type) {
  auto* info = static_cast<Info*>(const_cast<void*>(chain));
  while (info->sType != type || info->function != VK_LAYER_LINK_INFO) {
    chain = info->pNext;
    info = static_cast<Info*>(const_cast<void*>(chain));
  }
  return *std::exchange(info->u.pLayerInfo, info->u.pLayerInfo->pNext);
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                         VkInstance* instance) {
  const auto next = layer().next_instance_function =
      take_link<VkLayerInstanceCreateInfo>(info->pNext,
                                           VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
          .pfnNextGetInstanceProcAddr;
  const auto create = reinterpret_cast<PFN_vkCreateInstance>(next(nullptr, "vkCreateInstance"));
  const VkResult result = create(info, allocator, instance);
  layer().instance = *instance;
  layer().devices.clear();
  return result;
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* device) {
  const VkLayerDeviceLink link =
      take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
  layer().next_device_function = link.pfnNextGetDeviceProcAddr;
  if (const VkResult verdict = verdict_on("vkCreateDevice"); verdict != VK_SUCCESS) return verdict;
  const auto create = reinterpret_cast<PFN_vkCreateDevice>(
      link.pfnNextGetInstanceProcAddr(layer().instance, "vkCreateDevice"));
  return create(physical, info, allocator, device);
}

PFN_vkVoidFunction device_function(VkDevice device, const char* name) {
  if (std::string_view(name) == "vkGetDeviceProcAddr") {
    return reinterpret_cast<PFN_vkVoidFunction>(device_function);
  }
  const PFN_vkVoidFunction next = layer().next_device_function(device, name);
  return next != nullptr ? hook_device_function(name, next) : nullptr;
}

PFN_vkVoidFunction instance_function(VkInstance instance, const char* name) {
  const std::string_view wanted = name;
  if (wanted == "vkGetInstanceProcAddr")
    return reinterpret_cast<PFN_vkVoidFunction>(instance_function);
  if (wanted == "vkCreateInstance") return reinterpret_cast<PFN_vkVoidFunction>(create_instance);
  if (wanted == "vkCreateDevice") return reinterpret_cast<PFN_vkVoidFunction>(create_device);
  if (instance == VK_NULL_HANDLE) return nullptr;
  const PFN_vkVoidFunction next = layer().next_instance_function(instance, name);
  return next != nullptr ? hook_instance_function(name, next) : nullptr;
}

}  // namespace

void imitate(const Hardware& hardware) {
  const std::lock_guard lock(layer().mutex);
  layer().hardware = hardware;
}

std::vector<std::chrono::steady_clock::time_point> take_present_times() {
  const std::lock_guard lock(layer().mutex);
  return std::exchange(layer().present_times, {});
}

void inject(const Fault& fault) {
  const std::lock_guard lock(layer().mutex);
  layer().fault = fault;
}

std::string withdraw_fault() {
  const std::lock_guard lock(layer().mutex);
  layer().fault.times = 0;
  return std::exchange(layer().struck, {});
}

int calls_of(const std::string& name) {
  const std::lock_guard lock(layer().mutex);
  return layer().counts[name];
}

}  // namespace zui::test

// The layer's manifest gives the loader this name.
extern "C" VkResult zui_negotiate_layer(VkNegotiateLayerInterface* layer) {
  layer->loaderLayerInterfaceVersion = 2;
  layer->pfnGetInstanceProcAddr = zui::test::instance_function;
  layer->pfnGetDeviceProcAddr = zui::test::device_function;
  layer->pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}
