// The mouse, pens, the wheel and fingers. touch.cpp makes gestures of the fingers.

function zuiListenToPointer(page, keyboard, textInput) {
  const { canvas } = page;
  const touchPhases = ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'];
  // A bit for each zui::PointerButton, as in MouseEvent.buttons.
  let held = 0;
  let controlClick = false;

  // A second button comes as a move, so every event's buttons are compared with the last.
  function onMouse(event) {
    if (event.type === 'pointerdown') {
      canvas.setPointerCapture(event.pointerId);
      controlClick = keyboard.mac && event.ctrlKey && event.buttons === 1;
    }
    // A drag that began elsewhere on the page is not the program's.
    let buttons = held || event.type === 'pointerdown' ? event.buttons & 7 : 0;
    if (controlClick && buttons === 1) buttons = 2;
    keyboard.followModifiers(event);
    _zui_move(...page.toPixels(event));
    const changed = held ^ buttons;
    held = buttons;
    for (const button of [0, 1, 2]) {
      if (changed & (1 << button)) _zui_button(button, Boolean(buttons & (1 << button)));
    }
    if (changed) page.step();
    else page.wake();
  }

  function onTouch(event) {
    const phase = touchPhases.indexOf(event.type);
    _zui_touch(phase, event.pointerId, ...page.toPixels(event), event.timeStamp / 1000);
    if (event.type === 'pointerup') page.step();
    else page.wake();
  }

  function cancelDrag() {
    keyboard.setFocused(false);
    keyboard.setFocused(textInput.hasFocus());
  }

  for (const type of touchPhases) {
    page.on(canvas, type, (event) => {
      if (type === 'pointerdown') textInput.beforePress();
      if (event.pointerType === 'touch') onTouch(event);
      else if (type === 'pointercancel') cancelDrag();
      else onMouse(event);
    });
  }
  // Losing the focus releases the buttons.
  keyboard.onBlur = () => {
    held = 0;
  };
  page.on(canvas, 'pointerleave', (event) => {
    if (event.pointerType === 'touch') return;
    _zui_leave();
    page.wake();
  });
  // This brings back an on-screen keyboard that the user has put away.
  page.on(canvas, 'click', () => textInput.takeFocus());
  // The browser would move the focus, scroll or paste with the middle button, or show its menu.
  for (const type of ['mousedown', 'auxclick', 'contextmenu']) {
    page.on(canvas, type, (event) => event.button > 2 || event.preventDefault());
  }
  page.on(canvas, 'mouseup', (event) => event.button === 1 && event.preventDefault());

  page.on(canvas, 'wheel', (event) => {
    event.preventDefault();
    // Firefox reports lines only to those who ask for the mode first.
    const mode = event.deltaMode;
    const linesInNotch = 3;
    const unit = [devicePixelRatio, 1 / linesInNotch, canvas.height][mode];
    // Browsers differ on whether they turn the wheel sideways for Shift. The toolkit does it itself.
    const turned = event.shiftKey && event.deltaY === 0;
    const [x, y] = turned ? [0, event.deltaX] : [event.deltaX, event.deltaY];
    keyboard.followModifiers(event);
    if (!held) _zui_move(...page.toPixels(event));
    _zui_wheel(-x * unit, -y * unit, mode === WheelEvent.DOM_DELTA_LINE);
    page.wake();
  }, { passive: false });
}
