#pragma once

#include <string>
#include <utility>

#include <tl/expected.hpp>

namespace zui {

/// Why something failed.
struct Error {
  std::string message;  ///< Names the cause, in words that can be shown to a user.
};

/// A T, or the Error that prevented it. It works like std::expected.
template <class T = void>
using Result = tl::expected<T, Error>;

/// Makes a failed Result of any type: `return fail("scene.glb: the file is empty");`
inline tl::unexpected<Error> fail(std::string message) {
  return tl::unexpected<Error>(Error{std::move(message)});
}
inline tl::unexpected<Error> fail(Error error) { return tl::unexpected<Error>(std::move(error)); }

}  // namespace zui
