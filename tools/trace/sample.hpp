#pragma once

#include <string>

namespace trace {

/// The JSON of a made-up game's first frames, for trying the viewer.
std::string sample_trace();

}  // namespace trace
