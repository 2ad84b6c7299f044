#pragma once

#include <concepts>
#include <cstddef>
#include <cstring>
#include <iterator>
#include <string_view>
#include <type_traits>
#include <utility>

#include <zui/base/detail/block_cache.hpp>

namespace zui {

/// The text in a struct of options or in an item: a std::string_view of its own copy. So it may be
/// given a temporary, a local string or a buffer. Short text is held in place, and longer text in
/// memory that the thread reuses, so a steady frame allocates nothing.
class OwnedText : public std::string_view {
 public:
  constexpr OwnedText() noexcept : block_size_(0) {}
  template <class Text>
    requires std::convertible_to<const Text&, std::string_view>
  constexpr OwnedText(const Text& text) : OwnedText() {
    copy(text);
  }
  constexpr OwnedText(const char* text, std::size_t length)
      : OwnedText(std::string_view(text, length)) {}
  template <std::contiguous_iterator Iterator>
  constexpr OwnedText(Iterator first, Iterator last) : OwnedText(std::string_view(first, last)) {}

  constexpr OwnedText(const OwnedText& other) : OwnedText(other.data(), other.size()) {}
  constexpr OwnedText(OwnedText&& other) noexcept : OwnedText() { take(other); }
  constexpr OwnedText& operator=(OwnedText other) noexcept {
    release();
    take(other);
    return *this;
  }
  constexpr ~OwnedText() { release(); }

  constexpr void swap(OwnedText& other) noexcept { std::swap(*this, other); }

 private:
  constexpr std::string_view& view() { return *this; }

  constexpr void copy(std::string_view text) {
    // A constant can only refer to text that lasts for the whole program.
    if (std::is_constant_evaluated()) {
      view() = text;
    } else if (text.size() > sizeof(in_place_)) {
      block_ = static_cast<char*>(detail::BlockCache::allocate(text.size()));
      block_size_ = text.size();
      copy_to(block_, text);
    } else if (!text.empty()) {
      copy_to(in_place_, text);
    }
  }
  void copy_to(char* storage, std::string_view text) noexcept {
    std::memcpy(storage, text.data(), text.size());
    view() = {storage, text.size()};
  }

  constexpr void take(OwnedText& other) noexcept {
    view() = std::exchange(other.view(), {});
    block_ = std::exchange(other.block_, nullptr);
    if (block_ != nullptr) {
      block_size_ = other.block_size_;
    } else if (!std::is_constant_evaluated() && size() <= sizeof(in_place_)) {
      copy(std::exchange(view(), {}));
    }
  }
  constexpr void release() noexcept {
    if (block_ != nullptr) detail::BlockCache::deallocate(block_, block_size_);
  }

  char* block_ = nullptr;
  // NOLINTBEGIN(readability-identifier-naming): it takes a private union's members for public
  union {
    std::size_t block_size_;
    char in_place_[40];
  };
  // NOLINTEND(readability-identifier-naming)
};

}  // namespace zui

template <>
struct std::hash<zui::OwnedText> : std::hash<std::string_view> {};
