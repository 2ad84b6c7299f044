#include "images.hpp"

#include <algorithm>
#include <exception>
#include <thread>

#include <fmt/core.h>

#include "format/fields.hpp"
#include "format/image_codecs.hpp"

namespace zui::gltf::detail {
namespace {

struct Task {
  std::size_t index = 0;
  std::string_view bytes{};
  Result<Image> image{};
  std::exception_ptr fault{};
};

void run_tasks(std::vector<Task>& tasks, std::span<const Json> images, Job& job) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < tasks.size(); i = next++) {
      Task& task = tasks[i];
      try {
        job.advance(i, tasks.size());
        task.image = decode_image(task.bytes, [&](std::uint32_t width, std::uint32_t height) {
          job.admit_image(images[task.index], width, height);
        });
      } catch (...) {
        task.fault = std::current_exception();
        next = tasks.size();
      }
    }
  };
  const std::size_t threads =
      std::min({tasks.size(), std::size_t{8}, std::size_t{std::thread::hardware_concurrency()}});
  std::vector<std::jthread> others;
  for (std::size_t i = 1; i < threads; ++i) others.emplace_back(work);
  work();
}

}  // namespace

std::string_view bytes_of_image(const Source& source, std::size_t image, Accessors& accessors) {
  const Json* view = optional_member(source.json.items("images")[image], "bufferView");
  return view ? accessors.view(*view) : source.images[image].bytes;
}

std::vector<std::shared_ptr<const Image>> decode_images(const Source& source,
                                                        const std::vector<bool>& wanted,
                                                        Accessors& accessors, Job& job) {
  const std::span<const Json> images = source.json.items("images");
  std::vector<Task> tasks;
  for (std::size_t i = 0; i < images.size(); ++i) {
    if (!wanted[i]) continue;
    if (optional_member(images[i], "bufferView") ||
        source.images[i].origin != Resource::Origin::None) {
      tasks.push_back({.index = i, .bytes = bytes_of_image(source, i, accessors)});
    }
  }
  run_tasks(tasks, images, job);

  std::vector<std::shared_ptr<const Image>> decoded(images.size());
  for (Task& task : tasks) {
    if (task.fault) std::rethrow_exception(task.fault);
    if (task.image) {
      decoded[task.index] = std::make_shared<const Image>(std::move(*task.image));
      continue;
    }
    const std::string& path = source.images[task.index].path;
    job.warn(fmt::format("images[{}]: {}{}; a placeholder is shown", task.index,
                         path.empty() ? "" : in_quotes(path) + ": ", task.image.error().message));
  }
  return decoded;
}

std::shared_ptr<const Image> make_placeholder() {
  constexpr int side = 64;
  constexpr int square = 8;
  auto image = std::make_shared<Image>(Image{.size = {side, side}});
  for (int i = 0; i < side * side; ++i) {
    const bool tinted = (i % side / square + i / side / square) % 2 == 0;
    const std::uint8_t green = tinted ? 110 : 205;
    image->pixels.insert(image->pixels.end(), {205, green, 205, 255});
  }
  return image;
}

}  // namespace zui::gltf::detail
