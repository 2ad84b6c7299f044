#pragma once

#include <functional>
#include <unordered_map>

#include "platform/linux/atk_keys.hpp"
#include "platform/linux/atk_peer.hpp"

namespace zui::detail {

/// Calls a function from GLib's default main loop, when told to.
class MainLoopTimer {
 public:
  explicit MainLoopTimer(std::function<void()> ring);
  MainLoopTimer(const MainLoopTimer&) = delete;
  MainLoopTimer& operator=(const MainLoopTimer&) = delete;
  ~MainLoopTimer();

  /// Replaces any earlier time. Safe from any thread.
  void set(Seconds delay = {});

 private:
  std::function<void()> ring_;
  GSource* source_;
};

/// Keeps a tree of AtkObjects like the latest snapshot, and tells clients what has changed.
class Mirror {
 public:
  Mirror(Exchange& exchange, const std::string& program);
  Mirror(const Mirror&) = delete;
  Mirror& operator=(const Mirror&) = delete;
  ~Mirror();

  AtkObject* root() const { return root_.get(); }
  /// Without its tree.
  const Snapshot& window() const { return window_; }

  KeyListeners& key_listeners() { return key_listeners_; }

  /// Snapshots come while any client listens, and for a moment after a question from any other.
  void set_listening(bool listening);
  /// Makes sure that the tree is the UI's present one.
  void attend();
  /// Returns once the tree shows the outcome, so that a client reads what it has written.
  void perform(ActionEvent action);

 private:
  struct Change {
    AtkObject* object = nullptr;
    /// Nothing for a new object.
    std::optional<Peer> before{};
  };
  using Objects = std::unordered_map<Id, OwnedObject>;

  void update();
  void offer_keys();
  void apply(Snapshot snapshot);
  AtkObject* adopt(SemanticNode& node, AtkObject* parent, Objects& old,
                   std::vector<Change>& changes);
  void keep_left_item(AtkObject* had_focus, Objects& old);
  void announce_window(bool was_active, AtkObject* had_focus);

  Exchange& exchange_;
  OwnedObject root_;
  Objects objects_;
  /// The bridge may be in the middle of a call on one of these, so they wait for the main loop.
  std::vector<OwnedObject> retired_;
  /// A row or a menu item that went while it had the focus. It stays until the focus moves again.
  OwnedObject left_item_;
  KeyListeners key_listeners_;
  Snapshot window_;
  AtkObject* focus_ = nullptr;
  bool listening_ = false;
  bool fresh_ = false;
  /// The bridge reads the tree before it starts to watch a new client. A wait for a frame there
  /// would let a brief client leave unseen, and be served for ever.
  bool admitting_ = false;
  MainLoopTimer news_;
  MainLoopTimer lapse_;
};

}  // namespace zui::detail
