#pragma once

#include <string>
#include <utility>

#include <tl/expected.hpp>

namespace zui {

/// Why something failed, in words fit to show to a user.
struct Error {
  std::string message;
};

template <class T = void>
using Result = tl::expected<T, Error>;

/// The failure of any Result: `return fail("scene.glb: the file is empty");`
inline tl::unexpected<Error> fail(std::string message) {
  return tl::unexpected<Error>(Error{std::move(message)});
}
inline tl::unexpected<Error> fail(Error error) { return tl::unexpected<Error>(std::move(error)); }

}  // namespace zui
