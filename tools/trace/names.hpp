#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace trace {

using Index = std::uint32_t;
inline constexpr Index none = std::numeric_limits<Index>::max();

/// Numbers distinct strings from 0, in the order in which they come. A trace may have as many names
/// as events, so this takes no allocation for each.
class Names {
 public:
  /// The number of `text`, which is size() before the call if it is new.
  Index add(std::string_view text);
  /// Valid until the next add().
  std::string_view operator[](Index name) const {
    return {text_.data() + starts_[name], starts_[name + 1] - starts_[name]};
  }
  Index size() const { return static_cast<Index>(starts_.size() - 1); }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    Index name = none;
  };
  void grow();

  std::string text_;
  std::vector<std::size_t> starts_{0};
  std::vector<Slot> slots_;
};

/// Keeps texts, which never move, and numbers them from 0.
class Texts {
 public:
  Index add(std::string_view text);
  std::string_view operator[](Index at) const { return texts_[at]; }
  Index size() const { return static_cast<Index>(texts_.size()); }

  Texts() = default;
  Texts(Texts&&) = default;
  Texts& operator=(Texts&&) = default;

 private:
  std::vector<std::vector<char>> blocks_;
  std::vector<std::string_view> texts_;
};

}  // namespace trace
