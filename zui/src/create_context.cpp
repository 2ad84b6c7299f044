// The one place that names both a Context and the inspector. Nothing below the inspector knows it.

#include "inspector/inspector.hpp"

namespace zui {

Context::Context(const ContextOptions& options)
    : core_(std::make_unique<detail::Core>(options)),
      overlay_(
          std::make_unique<detail::OverlaySwitch>(options.inspector_key, detail::open_inspector)) {}

}  // namespace zui
