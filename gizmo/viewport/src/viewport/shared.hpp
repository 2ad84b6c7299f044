#pragma once

#include <memory>

#include <zui/gizmo/tools.hpp>

namespace zui::gizmo::detail {

/// What a viewport tells the rest of its session, for as long as it is shown.
struct ViewportStatus {
  /// Its hints are empty while nothing is happening there.
  Status status{};
};

/// What all the viewports of a session share. It is attached to the session.
struct Shared {
  Settings settings{};
  /// The viewport that was pointed at or focused last.
  std::weak_ptr<ViewportStatus> current{};
  /// Expires with the session, so that a viewport can tell another one at the same address.
  std::shared_ptr<const bool> identity = std::make_shared<const bool>();
};

}  // namespace zui::gizmo::detail
