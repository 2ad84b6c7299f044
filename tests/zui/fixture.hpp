#pragma once

#include <ostream>

#include <zui/testing/harness.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "support/catch.hpp"

namespace zui {

template <class T>
std::ostream& operator<<(std::ostream& out, const BasicRect<T>& rect) {
  return out << '[' << rect.x << ", " << rect.y << ", " << rect.width << ", " << rect.height << ']';
}

template <class T>
std::ostream& operator<<(std::ostream& out, const BasicVec2<T>& point) {
  return out << '(' << point.x << ", " << point.y << ')';
}

namespace test {

using testing::Harness;

/// A box that a test can find by name.
inline void named(Ui& ui, std::string_view name, const BoxOptions& options,
                  FunctionRef<void()> body) {
  box(ui, options, [&] {
    semantics(ui, {.name = name});
    body();
  });
}

inline void named(Ui& ui, std::string_view name, const BoxOptions& options) {
  named(ui, name, options, [] {});
}

}  // namespace test
}  // namespace zui
