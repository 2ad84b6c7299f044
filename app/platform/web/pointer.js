// The mouse, pens, the wheel and fingers. touch.cpp makes gestures of the fingers.

function zuiListenToPointer(page, keyboard, textInput) {
  const { canvas } = page;
  const touchPhases = ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'];
  // A bit for each zui::PointerButton, as in MouseEvent.buttons.
  let held = 0;
  let controlClick = false;
  // Where the mouse would be, had it not been locked; and whether this drag has asked for that.
  let point = { clientX: 0, clientY: 0 };
  let askedForLock = false;

  // A browser announces each lock, so it is left until an endless drag reaches the window's edge.
  function followMouse(event) {
    if (document.pointerLockElement === canvas) {
      point = { clientX: point.clientX + event.movementX, clientY: point.clientY + event.movementY };
      return;
    }
    const { clientX: x, clientY: y } = event;
    point = { clientX: x, clientY: y };
    const atEdge = x <= 0 || y <= 0 || x >= innerWidth - 1 || y >= innerHeight - 1;
    // If it is refused, the drag goes on as far as the screen does.
    if (page.endlessDrag && atEdge && !askedForLock) canvas.requestPointerLock?.()?.catch(() => {});
    askedForLock = page.endlessDrag && (askedForLock || atEdge);
  }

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
    followMouse(event);
    _zui_move(...page.toPixels(point));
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
  page.on(document, 'pointerlockchange', () => {
    const locked = document.pointerLockElement === canvas;
    // The lock came after the drag had ended, or the browser ended it for Escape, which it keeps.
    if (locked && !page.endlessDrag) document.exitPointerLock();
    if (!locked && page.endlessDrag && held) cancelDrag();
  });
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
