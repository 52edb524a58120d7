#pragma once

class QWidget;

namespace sw {

/// Outlines the tree or text pane that the keyboard moves into, in `window` and its dialogs. Styles mark only editors
/// and buttons.
void markKeyboardFocusIn(QWidget& window);

} // namespace sw
