#pragma once

#include <string>
#include <vector>

#include "arguments.hpp"

namespace trace {

/// What there is to say of an event or a trace, in words.
struct Description {
  struct Part {
    std::string title{};
    std::vector<Argument> facts{};
  };

  std::string name{};
  std::vector<Part> parts{};
};

/// It looks at every event, so keep the result.
Description describe(const Trace& trace, const Event& event);
Description describe(const Trace& trace, const std::string& path);

}  // namespace trace
