#pragma once

#include <cstdint>
#include <exception>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include <volk.h>

#include <zui/base/result.hpp>
#include <zui/render/device.hpp>

namespace zui::render {

/// Thrown inside this library only. Its public functions turn it into an Error.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// How the message of a Failure ends after VK_ERROR_DEVICE_LOST.
inline constexpr const char* device_lost = "the graphics device was lost";

/// Throws a Failure that says "Vulkan could not <action>" and why, if `result` is an error.
void check(VkResult result, const char* action);

/// Calls `body`, and gives back its value or what it threw.
template <class T, class Body>
Result<T> guarded(Body body) {
  try {
    return body();
  } catch (const std::bad_alloc&) {
    return fail("the renderer ran out of memory");
  } catch (const std::exception& error) {
    return fail(error.what());
  } catch (...) {
    return fail("a render pass threw an unknown exception");
  }
}

/// Calls a vkCreate function. A failed one may leave anything in its output, so `handle` is written
/// only on success, and is always safe to destroy.
template <class Handle, class Create, class... Args>
void make(Handle& handle, const char* action, Create create, Args... args) {
  Handle made = VK_NULL_HANDLE;
  check(create(args..., nullptr, &made), action);
  handle = made;
}

/// Runs one of Vulkan's count-then-fill queries, and again if the count grew in between.
template <class T, class Query, class... Args>
std::vector<T> enumerate(const char* action, Query query, Args... args) {
  std::uint32_t count = 0;
  const auto complete = [&](T* items) {
    if constexpr (std::is_void_v<decltype(query(args..., &count, items))>) {
      query(args..., &count, items);
      return true;
    } else {
      const VkResult result = query(args..., &count, items);
      check(result, action);
      return result != VK_INCOMPLETE;
    }
  };
  std::vector<T> items;
  do {
    complete(nullptr);
    items.resize(count);
  } while (count > 0 && !complete(items.data()));
  items.resize(count);
  return items;
}

template <class Container>
std::uint32_t count_of(const Container& items) {
  return static_cast<std::uint32_t>(items.size());
}

/// The system loader's entry point. Throws when there is no loader.
PFN_vkGetInstanceProcAddr system_loader();

/// One instance's functions. volk keeps those in globals, which a second instance would overwrite.
struct InstanceFunctions {
  PFN_vkGetInstanceProcAddr loader = nullptr;
  VkInstance instance = VK_NULL_HANDLE;
};
InstanceFunctions instance_functions(const DeviceHandles& handles);

#define ZUI_INSTANCE_FUNCTION(functions, name) \
  reinterpret_cast<PFN_##name>((functions).loader((functions).instance, #name))

VolkDeviceTable load_device_table(const DeviceHandles& handles);

}  // namespace zui::render
