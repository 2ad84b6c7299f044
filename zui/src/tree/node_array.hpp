#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "tree/node.hpp"

namespace zui::detail {

/// The nodes of a tree. Unlike a vector, it adds a node with no check, and when it is cleared the
/// nodes stay in its memory, from where a replayed region can take them back.
class NodeArray {
 public:
  Node* data() { return reinterpret_cast<Node*>(storage_.get()); }
  const Node* data() const { return reinterpret_cast<const Node*>(storage_.get()); }
  Node* begin() { return data(); }
  const Node* begin() const { return data(); }
  Node* end() { return end_; }
  const Node* end() const { return end_; }
  Node& front() { return *begin(); }
  const Node& front() const { return *begin(); }
  const Node& back() const { return end_[-1]; }
  Node& operator[](std::size_t index) { return data()[index]; }
  const Node& operator[](std::size_t index) const { return data()[index]; }

  bool empty() const { return begin() == end(); }
  bool full() const { return end_ == limit_; }
  std::size_t size() const { return static_cast<std::size_t>(end() - begin()); }
  std::size_t room() const { return static_cast<std::size_t>(limit_ - end_); }

  void clear() { end_ = begin(); }
  /// Moves the nodes to new memory that holds `capacity` of them.
  void reallocate(std::size_t capacity) {
    const std::size_t count = size();
    const auto old = std::exchange(
        storage_, std::make_unique_for_overwrite<std::byte[]>(capacity * sizeof(Node)));
    if (count != 0) std::memcpy(storage_.get(), old.get(), count * sizeof(Node));
    end_ = data() + count;
    limit_ = data() + capacity;
  }
  /// Adds `count` nodes, which are whatever the memory held. There must be room() for them.
  Node* extend(std::size_t count) { return std::exchange(end_, end_ + count); }
  void assign(std::span<const Node> nodes) {
    clear();
    if (room() < nodes.size()) reallocate(nodes.size());
    std::uninitialized_copy(nodes.begin(), nodes.end(), extend(nodes.size()));
  }

 private:
  static_assert(std::is_trivially_copyable_v<Node>);

  std::unique_ptr<std::byte[]> storage_;
  Node* end_ = nullptr;
  Node* limit_ = nullptr;
};

}  // namespace zui::detail
