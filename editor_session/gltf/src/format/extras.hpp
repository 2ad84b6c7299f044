#pragma once

// What ZUI keeps in "extras", under the key "zui" and with a version.

#include <optional>

#include "json.hpp"

namespace zui::gltf::detail {

/// Whether `holder` has an extras.zui that this version can neither read nor change. The
/// functions below then use extras.zui1, beside it.
bool has_foreign_extras(const Json& holder);
/// The value at extras.zui[key], or null.
const Json* find_extra(const Json& holder, std::string_view key);
/// Sets or removes extras.zui[key]. Extras that are not an object move to extras.zui.original, and
/// come back once nothing else is there.
void set_extra(Json& holder, std::string_view key, std::optional<Json> value);

}  // namespace zui::gltf::detail
