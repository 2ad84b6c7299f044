#include <zui/ui/state.hpp>
#include <zui/ui/widgets/code_editor.hpp>

#include "code/editor.hpp"
#include "editing/string_edit.hpp"

namespace zui {
namespace {

/// The document that stands for a caller's string.
struct StringCode {
  CodeDocument document;
  detail::StringEdit owner;
};

struct ViewedCode {
  CodeDocument document;
  std::string seen;
};

/// Another string may be another object's, which must not get the old text by an undo.
void replace_unasked(const CodeDocument& document, std::string_view text) {
  detail::text_of(document)->assign(text);
  detail::text_of(document)->forget_history();
}

template <class Body>
CodeResponse editor_box(Ui& ui, const CodeOptions& options, CallSite site, Body body) {
  return box(
      ui,
      {.key = options.key,
       .width = options.width,
       .height = options.height,
       .clip = true,
       .disabled = options.disabled},
      [&] { return body(state<detail::CodeEditor>(ui)); }, site);
}

}  // namespace

CodeResponse code_editor(Ui& ui, std::string_view name, CodeDocument& document,
                         const CodeOptions& options, CallSite site) {
  return editor_box(ui, options, site, [&](detail::CodeEditor& editor) {
    // A copy, in case a completer or a lexer assigns to the document.
    const std::shared_ptr<detail::CodeText> text = detail::text_of(document);
    return editor.run(ui, name, text, options, !options.read_only);
  });
}

CodeResponse code_editor(Ui& ui, std::string_view name, std::string& text,
                         const CodeOptions& options, CallSite site) {
  return editor_box(ui, options, site, [&](detail::CodeEditor& editor) {
    using OwnersChange = detail::StringEdit::OwnersChange;
    auto& [document, owner] = state<StringCode>(ui);
    owner.restore_copy(text);
    const OwnersChange change = owner.take_owners_change(text);
    if (change == OwnersChange::Tidied) detail::text_of(document)->assign(text, true);
    if (change == OwnersChange::Swapped) {
      replace_unasked(document, text);
      editor.end_edit();
    }
    CodeResponse response =
        editor.run(ui, name, detail::text_of(document), options, !options.read_only);
    if (response.changed) detail::text_of(document)->write(text);
    owner.note_phases(response, text);
    owner.end_trial(ui, text);
    return response;
  });
}

CodeResponse code_view(Ui& ui, std::string_view name, std::string_view text,
                       const CodeOptions& options, CallSite site) {
  return editor_box(ui, options, site, [&](detail::CodeEditor& editor) {
    auto& [document, seen] = state<ViewedCode>(ui);
    if (text != seen) replace_unasked(document, seen = text);
    return editor.run(ui, name, detail::text_of(document), options, false);
  });
}

}  // namespace zui
