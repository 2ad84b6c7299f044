#include "os/end_signals.hpp"

// A page gets no signals. The App hears from the browser when the page is left.

namespace zui::os {

// NOLINTNEXTLINE(performance-unnecessary-value-param): other systems keep it
EndSignals::EndSignals(std::function<void()> /*wake*/) {}
EndSignals::~EndSignals() {}

bool EndSignals::caught() { return false; }
void EndSignals::acknowledge() {}

}  // namespace zui::os
