#include "host.hpp"

#include <array>
#include <atomic>
#include <cstring>
#include <future>

#include <zui/render/render_thread.hpp>

#include "fixture.hpp"

// The renderer as hosts use it. These tests call libvulkan directly, as a host may.

namespace zui::test {
namespace {

using render::ImageId;
using render::PassBuilder;
using render::PassContext;
using render::PassStage;

constexpr Color grey = rgb(0x808080);
constexpr VkClearColorValue half_green{{0, 0.5F, 0, 1}};

// A pass made of callables.
struct TestPass final : render::Pass {
  std::function<void(PassBuilder&)> declare;
  std::function<void(const PassContext&)> outside = [](const PassContext&) {};
  std::function<void(const PassContext&)> inside = [](const PassContext&) {};
  std::string calls;
  std::uint64_t version = 0;

  std::string_view name() const override { return "test"; }
  bool register_resources(PassBuilder& builder) override {
    calls += 'R';
    declare(builder);
    return true;
  }
  void prepare(const PassContext& /*context*/) override { calls += 'P'; }
  void execute(const PassContext& context) override {
    calls += 'E';
    outside(context);
  }
  void record_draw(const PassContext& context) override {
    calls += 'D';
    inside(context);
  }
  std::uint64_t revision() const override { return version; }
};

enum class Way : std::uint8_t { OwnPass, RenderPass, Dynamic };

TEST_CASE("#808080 stays #808080 on every kind of target, and each blends in its own space") {
  Gpu gpu;
  if (!gpu) return;
  const VkFormat format =
      GENERATE(VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_R16G16B16A16_SFLOAT);
  const Way way = GENERATE(Way::OwnPass, Way::RenderPass, Way::Dynamic);
  const auto samples = GENERATE(VK_SAMPLE_COUNT_1_BIT, VK_SAMPLE_COUNT_4_BIT);
  if (way == Way::OwnPass && samples != VK_SAMPLE_COUNT_1_BIT) return;
  const bool linear = format != VK_FORMAT_R8G8B8A8_UNORM;
  CAPTURE(format, way, samples);
  Host host(gpu.device());
  render::Recorder recorder = render::Recorder::create(gpu.device().handles()).value();

  Canvas canvas(Host::size);
  canvas.frame.texture_updates = {{.texture = texture_b, .image = solid({1, 1}, rgb(0x804020))}};
  canvas.quad({0, 0, 4, 4}, grey, Quad::box(0, 0));
  canvas.quad({4, 0, 4, 4}, {255, 255, 255, 128}, Quad::box(0, 0));
  canvas.image({8, 0, 4, 4}, texture_b);
  const Host::Target target = host.make_target(format);
  if (way == Way::RenderPass) {
    REQUIRE(recorder.record(host.commands, canvas.frame));
    REQUIRE(recorder.draw(host.commands, canvas.frame.ui,
                          host.begin_render_pass(format, samples, target)));
    vkCmdEndRenderPass(host.commands);
  } else if (way == Way::Dynamic) {
    REQUIRE(recorder.record(host.commands, canvas.frame));
    REQUIRE(recorder.draw(host.commands, canvas.frame.ui,
                          host.begin_rendering(format, samples, target)));
    host.end_rendering(target);
  } else {
    REQUIRE(recorder.record(host.commands, canvas.frame,
                            render::TargetImage{target.image,
                                                target.view,
                                                {Host::size, format},
                                                VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL}));
  }

  // The target comes back as a host image in a screenshot.
  Canvas viewer(Host::size);
  viewer.image({0, 0, 16, 16}, texture_a);
  viewer.frame.screenshots = {RequestId{5}};
  recorder.set_host_image(texture_a, {target.view, linear});
  REQUIRE(recorder.record(host.commands, viewer.frame) == TimelineValue{2});
  host.submit_and_wait();
  CHECK(recorder.finished(TimelineValue{1}).screenshots.empty());
  const Image image = recorder.finished(TimelineValue{2}).screenshots.at(0).image;
  CHECK_COLOR(pixel(image, 2, 2), grey);
  CHECK_COLOR(pixel(image, 6, 2), linear ? rgb(0xBCBCBC) : grey);
  CHECK_COLOR(pixel(image, 10, 2), rgb(0x804020));
}

TEST_CASE("the validation that guards these tests sees a missing barrier and a leak") {
  const auto log = std::make_shared<render::ValidationLog>();
  const auto reported = [&](std::string_view text) {
    return std::ranges::any_of(log->take(), [&](const auto& line) { return contains(line, text); });
  };
  {
    render::DeviceOptions options = device_options(Validation());
    options.validation = log;
    const Result<render::Device> device = render::Device::create(options);
    if (!device) return skip(device.error().message);
    Host host(*device);
    const VkImageSubresourceRange all{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    VkImage image = host.make_target(VK_FORMAT_R8G8B8A8_UNORM).image;
    vkCmdClearColorImage(host.commands, image, VK_IMAGE_LAYOUT_GENERAL, &half_green, 1, &all);
    CHECK(log->take().empty());
    vkCmdClearColorImage(host.commands, image, VK_IMAGE_LAYOUT_GENERAL, &half_green, 1, &all);
    CHECK(reported("SYNC-HAZARD-WRITE-AFTER-WRITE"));

    const VkEventCreateInfo info{VK_STRUCTURE_TYPE_EVENT_CREATE_INFO};
    VkEvent leaked = VK_NULL_HANDLE;
    vkCreateEvent(host.device, &info, nullptr, &leaked);
  }
  if (on_linux("Wine drops a message that names a device which is being destroyed")) {
    CHECK(reported("has not been destroyed"));
  }
}

TEST_CASE("a GPU test fails on a validation message", "[.guard]") {
  const Validation validation;
  validation.log->add("this message is meant to fail the test");
}

TEST_CASE("a user's pass gets its four callbacks, draws in its stage, and is kept like the rest") {
  Gpu gpu;
  if (!gpu) return;
  const PassStage stage = GENERATE(PassStage::Scene, PassStage::Overlay);
  const auto pass = std::make_shared<TestPass>();
  pass->declare = [](PassBuilder& builder) { builder.color(builder.view().color, std::nullopt); };
  pass->inside = [](const PassContext& context) {
    const VkClearAttachment clear{VK_IMAGE_ASPECT_COLOR_BIT, 0, {half_green}};
    const VkClearRect corner{{{0, 0}, {8, 8}}, 0, 1};
    vkCmdClearAttachments(context.commands(), 1, &clear, 1, &corner);
  };
  const auto unread = std::make_shared<TestPass>();
  unread->declare = [](PassBuilder& builder) {
    builder.color(builder.create_image({.size = {4, 4}}), half_green);
  };
  gpu.recorder().add_pass(stage, pass);
  gpu.recorder().add_pass(PassStage::Frame, unread);

  const SceneView view = Stage().view;
  const Image image = gpu.shoot(view);
  CHECK_COLOR(pixel(image, 4, 4), stage == PassStage::Scene ? rgb(0x00BC00) : rgb(0x008000));
  CHECK(pixel(image, 12, 4) == black);
  CHECK(unread->calls == "R");
  gpu.shoot(view);
  CHECK(pass->calls == "RPED");
  ++pass->version;
  gpu.shoot(view);
  CHECK(pass->calls == "RPEDRPED");
  CHECK(gpu.stats().scene_renders == (stage == PassStage::Scene ? 2 : 1));
}

TEST_CASE("an unknown device is refused with the names of those there are") {
  Gpu gpu;
  if (!gpu) return;
  const Result<render::Device> device = render::Device::create({.gpu = "Voodoo 2"});
  REQUIRE_FALSE(device);
  CHECK(contains(device.error().message, "named \"Voodoo 2\""));
  CHECK(contains(device.error().message, gpu.device().name()));
  CHECK(render::Device::create({.gpu = gpu.device().name().substr(1, 6)}));
  CHECK_FALSE(render::Recorder::create({}));
}

TEST_CASE("with no driver, the error says what to install") {
  if (!on_linux("it hides the drivers from Linux's Vulkan loader")) return;
  // The loader's own switch, which older loaders know by its second name.
  const std::array switches{"VK_DRIVER_FILES", "VK_ICD_FILENAMES"};
  std::vector<std::optional<std::string>> saved;
  for (const char* name : switches) {
    const char* value = std::getenv(name);
    saved.push_back(value != nullptr ? std::optional<std::string>(value) : std::nullopt);
    set_variable(name, "no-such-driver.json");
  }
  const Result<render::Device> device = render::Device::create();
  for (std::size_t index = 0; index < switches.size(); ++index) {
    set_variable(switches[index], "");
    if (saved[index]) set_variable(switches[index], *saved[index]);
  }
  REQUIRE_FALSE(device);
  CHECK(contains(device.error().message, "no Vulkan device: install"));
}

TEST_CASE("while the render thread is held up, publishing goes on and loses nothing") {
  const Validation validation;
  std::atomic<int> wakes = 0;
  auto thread = render::RenderThread::create(
      {.device = device_options(validation), .wake = [&] { ++wakes; }});
  if (!thread) return skip(thread.error().message);

  std::promise<void> entered;
  std::promise<void> released;
  const auto gate = std::make_shared<TestPass>();
  gate->declare = [&](PassBuilder& /*builder*/) {
    if (gate->calls != "R") return;
    entered.set_value();
    released.get_future().wait();
  };
  thread->add_pass(PassStage::Frame, gate);
  thread->publish(Canvas().frame);
  entered.get_future().wait();

  Stage stage;
  stage.place(stage.add_mesh(square(), {}));
  const SceneView view = stage.publish();
  Frame skipped = Canvas().frame;
  skipped.texture_updates = {{.texture = texture_b, .image = solid({1, 1}, grey)}};
  skipped.picks = {{RequestId{1}, view.scene, view.camera, view.size, {32, 32, 1, 1}}};
  skipped.screenshots = {RequestId{2}};
  thread->publish(skipped);
  Canvas newest;
  newest.image({0, 0, 8, 8}, texture_b);
  thread->publish(newest.frame);
  CHECK_FALSE(thread->idle());
  released.set_value();

  REQUIRE(thread->wait_idle());
  CHECK(thread->stats().frames == 2);
  const FrameResults results = thread->take_results();
  CHECK(results.picks.at(0).tokens == std::vector{PickToken{1}});
  CHECK(pixel(results.screenshots.at(0).image, 4, 4) == grey);
  const DrawList recycled = thread->recycled_draw_list();
  CHECK(recycled == DrawList{});
  CHECK(recycled.quads.capacity() > 0);
  thread = fail("stopped");
  CHECK(wakes == 1);
}

// The system's functions, but for a queue that has lost its device.
VKAPI_ATTR VkResult VKAPI_CALL lost_submit(VkQueue /*queue*/, std::uint32_t /*count*/,
                                           const VkSubmitInfo2* /*submits*/, VkFence /*fence*/) {
  return VK_ERROR_DEVICE_LOST;
}
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL lost_device_function(VkDevice device, const char* name) {
  if (std::strcmp(name, "vkQueueSubmit2") != 0) return vkGetDeviceProcAddr(device, name);
  return reinterpret_cast<PFN_vkVoidFunction>(lost_submit);
}
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL lost_function(VkInstance instance, const char* name) {
  if (std::strcmp(name, "vkGetDeviceProcAddr") != 0) return vkGetInstanceProcAddr(instance, name);
  return reinterpret_cast<PFN_vkVoidFunction>(lost_device_function);
}

// The system's functions, but for those that a recorder must never call.
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL patient_device_function(VkDevice device,
                                                                 const char* name) {
  const std::string_view text = name;
  if (!text.starts_with("vkQueue") && !text.starts_with("vkWait") && text != "vkDeviceWaitIdle") {
    return vkGetDeviceProcAddr(device, name);
  }
  return [] { FAIL_CHECK("the recorder submitted or waited"); };
}
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL patient_function(VkInstance instance, const char* name) {
  if (std::strcmp(name, "vkGetDeviceProcAddr") != 0) return vkGetInstanceProcAddr(instance, name);
  return reinterpret_cast<PFN_vkVoidFunction>(patient_device_function);
}

TEST_CASE("a recorder never submits or waits, and frees nothing until its host reports") {
  Gpu gpu;
  if (!gpu) return;
  Host host(gpu.device());
  render::DeviceHandles handles = gpu.device().handles();
  handles.get_instance_proc_addr = patient_function;
  render::Recorder recorder = render::Recorder::create(handles).value();

  Stage stage;
  stage.place(stage.add_mesh(square(), {}));
  const SceneView view = stage.publish();
  Frame first = frame_of(view);
  first.texture_updates = {{.texture = texture_b, .image = solid({512, 512}, grey)}};
  first.picks = {{RequestId{1}, view.scene, view.camera, view.size, {32, 32, 1, 1}}};
  REQUIRE(recorder.record(host.commands, first));
  const Host::Target target = host.make_target(VK_FORMAT_R8G8B8A8_UNORM);
  REQUIRE(
      recorder.draw(host.commands, first.ui,
                    host.begin_rendering(VK_FORMAT_R8G8B8A8_UNORM, VK_SAMPLE_COUNT_1_BIT, target)));
  host.end_rendering(target);
  const auto used = recorder.stats().memory_used;
  const Frame second{.texture_updates = {{texture_b, TextureUpdate::Kind::Free}}};
  const TimelineValue last = recorder.record(host.commands, second).value();
  host.submit_and_wait();
  CHECK(recorder.stats().memory_used >= used);
  CHECK(recorder.finished(last).picks.at(0).tokens == std::vector{PickToken{1}});
  CHECK(recorder.stats().memory_used + 512 * 512 * 4 <= used);
}

TEST_CASE("a lost device is reported by every later call") {
  Gpu gpu;
  if (!gpu) return;
  intercept(gpu.device(), lost_function);
  render::Presenter presenter = render::Presenter::create(gpu.device()).value();
  Frame frame = Canvas().frame;
  frame.screenshots = {RequestId{1}};
  for (const Result<>& result :
       {presenter.draw(frame), presenter.finish(), presenter.draw(frame)}) {
    REQUIRE_FALSE(result);
    CHECK(contains(result.error().message, "device was lost"));
  }
  CHECK(presenter.take_results().screenshots.empty());
}

TEST_CASE("a failure on the render thread wakes the caller and names its cause") {
  const Validation validation;
  std::promise<void> woken;
  auto thread = render::RenderThread::create(
      {.device = device_options(validation), .wake = [&] { woken.set_value(); }});
  if (!thread) return skip(thread.error().message);
  const auto pass = std::make_shared<TestPass>();
  pass->declare = [](PassBuilder& builder) { builder.sample(ImageId::None); };
  thread->add_pass(PassStage::Frame, pass);
  thread->publish(Canvas().frame);
  woken.get_future().wait();
  thread->publish(Canvas().frame);
  CHECK_FALSE(thread->wait_idle());
  CHECK(contains(thread->error().value().message, "\"test\" uses an image that does not exist"));
}

}  // namespace
}  // namespace zui::test
