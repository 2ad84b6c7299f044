#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <zui/base/result.hpp>
#include <zui/ui/semantics.hpp>

namespace zui::testing {

/// Describes nodes of a semantic tree: `"Save"`, `"Position/X"`, `{Role::Button, "Save"}`.
///
/// A path is an accessible name, after the names of any of its ancestors, outermost first. A name
/// may itself hold a slash.
class Query {
 public:
  /// Matches every node.
  Query() = default;
  Query(const char* path) : path_(path) {}
  Query(std::string_view path) : path_(path) {}
  Query(const std::string& path) : path_(path) {}
  Query(Role role) : role_(role) {}
  Query(Role role, std::string_view path) : path_(path), role_(role) {}
  /// The same node, as it is now.
  Query(const SemanticNode& node) : id_(node.id) {}

  /// Narrows it to nodes with that value, as has_value() compares them.
  Query with_value(std::string_view value) const;
  /// Narrows it to the descendants of a node.
  Query within(const SemanticNode& scope) const;
  /// Narrows it to one of several equal matches, from 0, in the tree's order.
  Query nth(std::size_t index) const;

  /// Every match, in the tree's order. It ignores nth().
  std::vector<const SemanticNode*> find_all(const SemanticNode& root) const;
  /// The one match. A control wins over a section, and either over a label, container or tooltip of
  /// the same name. The error gives the nearest names, or the candidates.
  Result<const SemanticNode*> find(const SemanticNode& root) const;

  /// For messages: `button "Save"`.
  std::string describe() const;

 private:
  bool accepts(const SemanticNode& node) const;

  std::optional<std::string> path_;
  std::optional<Role> role_;
  std::optional<std::string> value_;
  std::optional<std::size_t> nth_;
  Id id_ = Id::None;
  Id scope_ = Id::None;
};

/// Whether the node's value is that one. A number field's or a slider's unit may be left out.
bool has_value(const SemanticNode& node, std::string_view value);

/// One node, without its children: `checkbox "Visible" = "true" focused`.
std::string describe(const SemanticNode& node);

struct DumpOptions {
  /// Without rectangles, a dump holds through changes of font and spacing.
  bool rects = true;
};

/// A line for each node, indented by its depth.
std::string dump_tree(const SemanticNode& root, const DumpOptions& options = {});

}  // namespace zui::testing
