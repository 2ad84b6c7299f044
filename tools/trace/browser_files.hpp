#pragma once

namespace trace {

/// In a browser, shows its file chooser and returns true. The chosen file arrives as if it had been
/// dropped on the window. Call it in the frame of a click or a key.
bool choose_file_in_browser();

}  // namespace trace
