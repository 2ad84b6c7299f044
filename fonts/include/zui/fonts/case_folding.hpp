#pragma once

#include <string>
#include <string_view>

namespace zui {

/// Replaces `folded` with `text` in a form that is the same for upper and lower case, for
/// searching. An invalid sequence becomes U+FFFD.
void fold_case(std::string_view text, std::string& folded);

}  // namespace zui
