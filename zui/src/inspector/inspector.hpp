#pragma once

#include "frame/overlay.hpp"

namespace zui::detail {

/// Opens the inspector on `program`. It is a second UI, with a tree, a focus and a capture of its
/// own, so it can read the first without changing it.
std::unique_ptr<Overlay> open_inspector(Core& program, const DeviceState& devices);

}  // namespace zui::detail
