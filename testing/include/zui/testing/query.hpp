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

/// Selects nodes of a semantic tree: `"Save"`, `"Position/X"`, `{Role::Button, "Save"}`. A path is
/// an accessible name, optionally after the names of ancestors, outermost first. A name may itself
/// contain a slash.
class Query {
 public:
  /// Matches every node.
  Query() = default;
  Query(const char* path) : path_(path) {}
  Query(std::string_view path) : path_(path) {}
  Query(const std::string& path) : path_(path) {}
  Query(Role role) : role_(role) {}
  Query(Role role, std::string_view path) : path_(path), role_(role) {}
  /// Matches the node with the same ID, in its current state.
  Query(const SemanticNode& node) : id_(node.id) {}

  /// Matches only nodes with `value`, compared as by has_value().
  Query with_value(std::string_view value) const;
  /// Matches only descendants of `scope`.
  Query within(const SemanticNode& scope) const;
  /// Selects one of several equal matches, counting from 0 in tree order.
  Query nth(std::size_t index) const;

  /// Returns every match, in tree order. It ignores nth().
  std::vector<const SemanticNode*> find_all(const SemanticNode& root) const;
  /// Returns the single match. A control wins over a section of the same name, and either wins over
  /// a label, container or tooltip. An error lists the closest names, or the ambiguous matches.
  Result<const SemanticNode*> find(const SemanticNode& root) const;

  /// Formats the query for messages: `button "Save"`.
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

/// Returns whether the node has `value`. The unit of a number field or a slider may be omitted.
bool has_value(const SemanticNode& node, std::string_view value);

/// Formats one node, without its children: `checkbox "Visible" = "true" focused`.
std::string describe(const SemanticNode& node);

/// Options for dump_tree().
struct DumpOptions {
  bool rects = true;  ///< Includes rectangles. Without them, fonts and spacing do not matter.
};

/// Formats a tree with one line for each node, indented by its depth.
std::string dump_tree(const SemanticNode& root, const DumpOptions& options = {});

}  // namespace zui::testing
