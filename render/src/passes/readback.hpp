#pragma once

#include <deque>

#include <zui/render_data/frame.hpp>

#include "passes/scene_passes.hpp"

namespace zui::render {

/// Requests whose answers are on their way back from the device.
class Readbacks {
 public:
  explicit Readbacks(Backend& backend) : backend_(backend) {}

  void add_pick(Graph& graph, SceneMirrors& mirrors, const PickRequest& request);
  /// Answers each of `ids` with `image`, or with an empty one when `image` is None.
  void add_screenshots(Graph& graph, std::span<const RequestId> ids, ImageId image, PixelVec size);

  /// The answers from the frames up to `finished`.
  FrameResults collect(std::uint64_t finished);

 private:
  struct Pick {
    PickResult result;
    PixelRect region;
    /// The part of the region that lies in the view, and so in the buffer.
    PixelRect drawn;
    Buffer buffer;
  };
  struct Shots {
    std::uint64_t frame = 0;
    std::vector<RequestId> ids;
    PixelVec size;
    Buffer buffer;
  };

  Buffer read_back(Graph& graph, ImageId image, PixelVec size);

  Backend& backend_;
  std::deque<Pick> picks_;
  std::deque<Shots> shots_;
};

}  // namespace zui::render
