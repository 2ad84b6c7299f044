// Keys and modifiers. Keys go to the program by their names in zui::key_names.

class ZuiKeyboard {
  static #namesOfKeys = new Map(Object.entries({
    ' ': 'Space', '+': 'Plus', ContextMenu: 'Menu',
    ArrowLeft: 'Left', ArrowRight: 'Right', ArrowUp: 'Up', ArrowDown: 'Down',
  }));
  static #namesOfCodes = new Map(Object.entries({
    Minus: '-', Equal: '=', Comma: ',', Period: '.', Slash: '/', Backslash: '\\', Semicolon: ';',
    Quote: "'", Backquote: '`', BracketLeft: '[', BracketRight: ']',
  }));

  mac = /^(Mac|iP)/.test(navigator.platform);
  onBlur = () => {};
  #page;
  #modifiers = { Shift: false, Ctrl: false, Alt: false, Super: false };
  /** The names that each held key went down with, by its code. */
  #held = new Map();
  /** Sends a shortcut for pasting, which waits for the browser to hand over the text. */
  #paste = null;

  constructor(page) {
    this.#page = page;
  }

  /** `inField` says that the browser reports the key's text in an event of its own. */
  keyDown(event, inField) {
    this.#sendPaste();
    // The key is an input method's. Filling in a form sends events with no key at all.
    if (event.isComposing || event.keyCode === 229 || !event.key || event.key === 'Dead') return;
    const modifiers = this.#modifiersOf(event);
    const names = this.#namesOf(event);
    const key = names[0] || names[1];
    this.#setModifiers(modifiers);
    this.#page.wake();
    if (/^(Shift|Control|Alt|AltGraph|Meta|\w+Lock)$/.test(event.key)) return;
    if (this.#isBrowsers(this.#known(names[2] ?? '') || key, modifiers)) return;
    // Option and a letter types a character there, and is not a menu's letter.
    if (this.mac && inField && modifiers.Alt && !modifiers.Ctrl && [...event.key].length === 1) return;
    if (this.mac && inField) this.#editAsMac(event, names, modifiers);

    const send = () => {
      this.#held.set(event.code || event.key, names);
      this.#send(names, true, event.repeat);
    };
    const plain = !modifiers.Ctrl && !modifiers.Super && (this.mac || !modifiers.Alt);
    if (modifiers.Ctrl ? key === 'V' && !modifiers.Alt : modifiers.Shift && key === 'Insert') {
      this.#paste = send;
      return;
    }
    send();
    const types = plain && [...event.key].length === 1;
    if (types && !inField) this.#page.withText(event.key, _zui_text);
    // A key that the toolkit has no name for, such as one for the volume, stays the browser's.
    if (types ? !inField : key) event.preventDefault();
    this.#page.step();
  }

  keyUp(event) {
    this.#sendPaste();
    const code = event.code || event.key;
    // A Mac reports no release of a key while Command is down.
    for (const [heldCode, names] of this.#held) {
      if (heldCode !== code && !(this.mac && event.key === 'Meta')) continue;
      this.#held.delete(heldCode);
      this.#send(names, false);
    }
    this.followModifiers(event);
    this.#page.wake();
  }

  /** A modifier may have changed while another window had the focus. */
  followModifiers(event) {
    this.#setModifiers(this.#modifiersOf(event));
  }

  /** Presses and releases a key, for what the browser reports in some other way. */
  tap(name, held = {}) {
    const before = this.#modifiers;
    this.#setModifiers({ Shift: false, Ctrl: false, Alt: false, Super: false, ...held });
    this.#send([name, ''], true);
    this.#send([name, ''], false);
    this.#setModifiers(before);
    this.#page.step();
  }

  /** Has the program paste, now that it has the clipboard's text. */
  paste() {
    if (this.#paste && !this.#modifiers.Shift) return this.#sendPaste();
    this.#paste = null;
    this.tap('V', { Ctrl: true });
  }

  setFocused(focused) {
    _zui_focus(focused);
    if (!focused) {
      this.#modifiers = { Shift: false, Ctrl: false, Alt: false, Super: false };
      this.#held.clear();
      this.#paste = null;
      this.onBlur();
    }
    this.#page.wake();
  }

  #sendPaste() {
    if (!this.#paste) return;
    this.#paste();
    this.#paste = null;
    this.#page.step();
  }

  #withAltGr(event) {
    return !this.mac && event.getModifierState('AltGraph');
  }

  #modifiersOf(event) {
    const altGr = this.#withAltGr(event);
    return {
      Shift: event.shiftKey,
      Ctrl: (event.ctrlKey && !altGr) || (this.mac && event.metaKey),
      Alt: event.altKey && !altGr,
      Super: !this.mac && event.metaKey,
    };
  }

  /** The three names of a zui::KeyEvent: the key's label, its place, and the symbol that it types. */
  #namesOf(event) {
    const { key, code } = event;
    const prints = [...key].length === 1 && key !== ' ';
    const named = this.#known(ZuiKeyboard.#namesOfKeys.get(key) ?? (prints ? key.toUpperCase() : key));
    // Whatever its place, as for Neo's arrows.
    if (!prints && named) return [named, ''];
    const letter = /^[A-Z]$/.test(named);
    const symbol = letter ? '' : named;
    // With AltGr a key is only what it types: AltGr+Q is an @, and no Q.
    if (this.#withAltGr(event)) return [symbol, ''];
    const place = /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? ZuiKeyboard.#namesOfCodes.get(code) ?? '';
    // The top row stays digits even where they need Shift, and Shift+/ is no question mark.
    const label = (event.shiftKey && place && !letter) || code.startsWith('Digit') ? '' : named;
    // A letter that is no key, as on a Russian layout, takes the symbol's place, for menu letters.
    if (prints && /\p{L}/u.test(key) && key > '\x7F') return ['', place, key];
    return [label, place, event.shiftKey || symbol !== (label || place) ? symbol : ''];
  }

  #known(name) {
    let known = false;
    this.#page.withText(name, (...text) => { known = _zui_is_key(...text); });
    return known ? name : '';
  }

  /** Reloading, the address bar, tabs, history, zoom, full screen and the developer tools. */
  #isBrowsers(key, { Ctrl, Alt, Shift, Super }) {
    if (Super || /^F(5|11)$/.test(key)) return true;
    if (Ctrl && (Shift || Alt) && /^[IJ]$/.test(key)) return true;
    if (Ctrl) return /^([LNQRTW\d=-]|Plus|Tab|PageUp|PageDown|F4)$/.test(key);
    return Alt && !this.mac && /^(Left|Right|Home|D|F4)$/.test(key);
  }

  /** A Mac moves by words with Option, and to the ends with Command. */
  #editAsMac(event, names, modifiers) {
    const end = { Left: 'Home', Right: 'End', Up: 'Home', Down: 'End' }[names[0]];
    if (event.metaKey && end) {
      this.#setModifiers({ ...modifiers, Ctrl: names[0] === 'Up' || names[0] === 'Down' });
      names[0] = end;
    } else if (event.altKey && /^(Left|Right|Backspace|Delete)$/.test(names[0])) {
      this.#setModifiers({ ...modifiers, Ctrl: true, Alt: false });
    }
  }

  #setModifiers(modifiers) {
    for (const [name, down] of Object.entries(modifiers)) {
      if (down !== this.#modifiers[name]) this.#send([name, ''], down);
    }
    this.#modifiers = modifiers;
  }

  #send([label, place, symbol = ''], down, repeat = false) {
    this.#page.withText(label, (...key) => {
      this.#page.withText(place, (...physical) => {
        this.#page.withText(symbol, (...typed) => _zui_key(...key, ...physical, ...typed, down, repeat));
      });
    });
  }
}
