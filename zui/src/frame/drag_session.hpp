#pragma once

#include <memory>
#include <string>

#include <zui/ui/drag_drop.hpp>

#include "input/router.hpp"

namespace zui::detail {

/// A drag, from its start to the pass that drops it.
struct DragSession {
  /// A target under the pointer, and how many boxes lie between it and the innermost one there.
  struct Target {
    Id id = Id::None;
    std::ptrdiff_t distance = 0;
    DropPlace place = DropPlace::Inside;
  };

  const PayloadType* type = nullptr;
  std::unique_ptr<StateBase> payload{};
  std::shared_ptr<CaptureState> capture{};
  Id source = Id::None;
  std::string text{};
  Icon icon = Icon::None;

  /// The innermost target of the last pass, and of this one so far.
  Target target{};
  Target offered{};
  bool has_preview = false;
  /// Targets declared ahead of the source have not seen it yet.
  bool just_started = true;
  /// The release comes a pass ahead of the drop, so that every target has had its say by then.
  bool dropping = false;
};

}  // namespace zui::detail
