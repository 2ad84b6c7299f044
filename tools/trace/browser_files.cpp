#include "browser_files.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten/em_js.h>

// file_dialog() would show the page's own files, and the user's are not among them.
// clang-format off
EM_JS(void, show_file_chooser, (), {
  const input = Object.assign(document.createElement('input'), {type: 'file'});
  input.onchange = () => {
    const dataTransfer = new DataTransfer();
    for (const file of input.files) dataTransfer.items.add(file);
    Module['canvas'].dispatchEvent(new DragEvent('drop', {dataTransfer}));
  };
  input.click();
})
// clang-format on

bool trace::choose_file_in_browser() {
  show_file_chooser();
  return true;
}
#else
bool trace::choose_file_in_browser() { return false; }
#endif
