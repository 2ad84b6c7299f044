#include "device.hpp"

#include <bit>
#include <stdexcept>
#include <string>

#include <GLFW/glfw3.h>

void check(VkResult result, const char* action) {
  if (result >= 0) return;
  throw std::runtime_error(std::string("Vulkan could not ") + action + ": error " +
                           std::to_string(result));
}

void transition(VkCommandBuffer commands, const Attachment& target, VkImageLayout from,
                VkImageLayout to) {
  const VkImageMemoryBarrier barrier{
      .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
      .oldLayout = from,
      .newLayout = to,
      .image = target.image,
      .subresourceRange = {target.aspect, 0, 1, 0, 1}};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}

Device::Device(bool validate) {
  open_window();
  create_instance(validate);
  check(glfwCreateWindowSurface(instance, window, nullptr, &surface), "reach the window");
  cleanup_.add([this] { vkDestroySurfaceKHR(instance, surface, nullptr); });
  choose_device();
  create_device();
}

void Device::open_window() {
  if (glfwInit() == GLFW_TRUE) {
    cleanup_.add(glfwTerminate);
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    window = glfwCreateWindow(900, 560, "An engine with ZUI inside", nullptr, nullptr);
  }
  if (window != nullptr) return;
  const char* cause = nullptr;
  glfwGetError(&cause);
  throw std::runtime_error(std::string("no window: ") + (cause != nullptr ? cause : "unknown"));
}

void Device::create_instance(bool validate) {
  std::uint32_t count = 0;
  const char** required = glfwGetRequiredInstanceExtensions(&count);
  if (required == nullptr) throw std::runtime_error("no Vulkan driver can draw to a window");
  std::vector<const char*> extensions(required, required + count);
  if (validate) extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);

  const char* layer = "VK_LAYER_KHRONOS_validation";
  const auto synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  const VkValidationFeaturesEXT validation{VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, nullptr, 1,
                                           &synchronisation};
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
      .pNext = validate ? &validation : nullptr,
      .pApplicationInfo = &application,
      .enabledLayerCount = validate ? 1U : 0U,
      .ppEnabledLayerNames = &layer,
      .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
      .ppEnabledExtensionNames = extensions.data()};
  check(vkCreateInstance(&info, nullptr, &instance), validate ? "start with validation" : "start");
  cleanup_.add([this] { vkDestroyInstance(instance, nullptr); });
}

void Device::choose_device() {
  std::uint32_t count = 0;
  vkEnumeratePhysicalDevices(instance, &count, nullptr);
  std::vector<VkPhysicalDevice> candidates(count);
  vkEnumeratePhysicalDevices(instance, &count, candidates.data());
  for (VkPhysicalDevice candidate : candidates) {
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(candidate, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_3) continue;
    vkGetPhysicalDeviceQueueFamilyProperties(candidate, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(candidate, &count, families.data());
    for (queue_family = 0; queue_family < count; ++queue_family) {
      constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
      VkBool32 presents = VK_FALSE;
      vkGetPhysicalDeviceSurfaceSupportKHR(candidate, queue_family, surface, &presents);
      if (presents == VK_FALSE || (families[queue_family].queueFlags & needed) != needed) continue;
      physical = candidate;
      return;
    }
  }
  throw std::runtime_error("no Vulkan 1.3 device can draw to the window");
}

void Device::create_device() {
  // The only features that ZUI needs.
  const VkPhysicalDeviceVulkan13Features features{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
      .synchronization2 = VK_TRUE,
      .dynamicRendering = VK_TRUE};
  const float priority = 1;
  const VkDeviceQueueCreateInfo queues{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                       .queueFamilyIndex = queue_family,
                                       .queueCount = 1,
                                       .pQueuePriorities = &priority};
  const char* extension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queues,
                                .enabledExtensionCount = 1,
                                .ppEnabledExtensionNames = &extension};
  check(vkCreateDevice(physical, &info, nullptr, &handle), "open the device");
  cleanup_.add([this] { vkDestroyDevice(handle, nullptr); });
  vkGetDeviceQueue(handle, queue_family, 0, &queue);
}

Attachment Device::view_of(VkImage image, VkFormat format, Cleanup& owner) const {
  Attachment made{image};
  if (format == VK_FORMAT_D16_UNORM) made.aspect = VK_IMAGE_ASPECT_DEPTH_BIT;
  const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = image,
                                   .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                   .format = format,
                                   .subresourceRange = {made.aspect, 0, 1, 0, 1}};
  check(vkCreateImageView(handle, &info, nullptr, &made.view), "view an image");
  owner.add([this, made] { vkDestroyImageView(handle, made.view, nullptr); });
  return made;
}

Attachment Device::make_image(VkExtent2D size, VkFormat format, VkImageUsageFlags usage,
                              VkSampleCountFlagBits samples, Cleanup& owner) const {
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = format,
                               .extent = {size.width, size.height, 1},
                               .mipLevels = 1,
                               .arrayLayers = 1,
                               .samples = samples,
                               .usage = usage};
  VkImage image = VK_NULL_HANDLE;
  check(vkCreateImage(handle, &info, nullptr, &image), "create an image");
  owner.add([this, image] { vkDestroyImage(handle, image, nullptr); });

  VkMemoryRequirements needs{};
  vkGetImageMemoryRequirements(handle, image, &needs);
  const VkMemoryAllocateInfo allocation{
      VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
      static_cast<std::uint32_t>(std::countr_zero(needs.memoryTypeBits))};
  VkDeviceMemory memory = VK_NULL_HANDLE;
  check(vkAllocateMemory(handle, &allocation, nullptr, &memory), "allocate memory");
  owner.add([this, memory] { vkFreeMemory(handle, memory, nullptr); });
  check(vkBindImageMemory(handle, image, memory, 0), "bind memory");
  return view_of(image, format, owner);
}

VkSemaphore Device::make_semaphore(Cleanup& owner) const {
  const VkSemaphoreCreateInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
  VkSemaphore semaphore = VK_NULL_HANDLE;
  check(vkCreateSemaphore(handle, &info, nullptr, &semaphore), "create a semaphore");
  owner.add([this, semaphore] { vkDestroySemaphore(handle, semaphore, nullptr); });
  return semaphore;
}
