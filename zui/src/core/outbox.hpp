#pragma once

#include <memory>
#include <vector>

#include <zui/ui/context.hpp>

#include "paint/texture_queue.hpp"

namespace zui::detail {

/// What passes between a context and its host, apart from events.
struct Outbox {
  /// A pick on its way. The renderer sees `sent_as`, since two viewports may choose the same ID.
  struct Pick {
    Id owner = Id::None;
    RequestId asked_as{};
    RequestId sent_as{};
    std::optional<PickResult> result{};
  };

  FrameOutput output;
  /// Those of all frames so far, for the inspector.
  std::vector<Diagnostic> past_diagnostics;
  /// The draw list before `output`'s, which retained regions copy from, and its serial number.
  DrawList previous;
  std::uint64_t paint_serial = 1;
  std::uint64_t commands_hash = 0;
  std::shared_ptr<TextureQueue> textures = std::make_shared<TextureQueue>();
  std::vector<PickRequest> unsent_picks;
  std::vector<Pick> picks;
  std::uint64_t last_request = 0;
};

}  // namespace zui::detail
