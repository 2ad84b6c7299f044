// The focus, text, input methods and the clipboard. A browser has input methods and an on-screen
// keyboard only for its own fields. So while the program takes text, an invisible field at its
// caret has the focus; otherwise the canvas has it.

class ZuiTextInput {
  /** What the field holds at rest. An on-screen keyboard reports no Backspace in an empty one. */
  static #filler = ' ';
  static #keysOfEdits = new Map(Object.entries({
    insertLineBreak: 'Enter', insertParagraph: 'Enter',
    deleteContentBackward: 'Backspace', deleteContentForward: 'Delete',
  }));

  #page;
  #keyboard;
  #text;
  #password;
  #composing = false;
  #movingFocus = false;
  /** The text that copy() is handing to the browser. */
  #outgoing = null;
  /** The browser's copy or cut event, while the program answers it. */
  #request = null;

  constructor(page, keyboard) {
    this.#page = page;
    this.#keyboard = keyboard;
    this.#text = this.#prepareField(document.createElement('textarea'));
    // A keyboard neither learns nor suggests what is typed here.
    this.#password = this.#prepareField(Object.assign(document.createElement('input'), { type: 'password' }));
    for (const element of [page.canvas, this.#text, this.#password]) {
      page.on(element, 'keydown', (event) => keyboard.keyDown(event, element !== page.canvas));
      page.on(element, 'keyup', (event) => keyboard.keyUp(event));
      page.on(element, 'focus', () => this.#movingFocus || keyboard.setFocused(true));
      page.on(element, 'blur', () => this.#movingFocus || keyboard.setFocused(false));
    }
    page.on(document, 'copy', (event) => this.#onCopy(event, 'C'));
    page.on(document, 'cut', (event) => this.#onCopy(event, 'X'));
    page.on(document, 'paste', (event) => this.#onPaste(event));
    // In a frame, it would take the focus from the page around.
    if (window === window.top && document.activeElement === document.body) this.takeFocus();
    keyboard.setFocused(this.hasFocus() && document.hasFocus());
  }

  hasFocus() {
    return [this.#page.canvas, this.#text, this.#password].includes(document.activeElement);
  }

  takeFocus() {
    const element = this.#wanted();
    this.#movingFocus = this.hasFocus() && document.hasFocus();
    if (element !== document.activeElement) this.#reset();
    element.focus({ preventScroll: element === this.#page.canvas });
    this.#movingFocus = false;
  }

  /** Commits a composition to the field that it began in, before a press can leave that. */
  beforePress() {
    if (this.#composing) {
      this.#movingFocus = true;
      this.#text.blur();
      this.#text.focus();
      this.#movingFocus = false;
    }
    if (!this.hasFocus() || !document.hasFocus()) this.takeFocus();
  }

  /** Follows the program's focus and caret, after a step. */
  follow() {
    const { canvas, typing } = this.#page;
    if (typing) {
      const box = canvas.getBoundingClientRect();
      const within = (pixels, length) => Math.max(0, Math.min(pixels / devicePixelRatio, length - 1));
      Object.assign(this.#wanted().style, {
        left: `${box.left + within(typing.x, box.width)}px`,
        top: `${box.top + within(typing.y, box.height)}px`,
        height: `${typing.height / devicePixelRatio}px`,
      });
    }
    if (this.hasFocus() && document.activeElement !== this.#wanted()) this.takeFocus();
  }

  copy(text) {
    if (this.#request) {
      this.#request.clipboardData.setData('text/plain', text);
      this.#request.preventDefault();
      return;
    }
    // navigator.clipboard exists only over HTTPS, and Safari sends no event without a selection.
    this.#outgoing = text;
    document.execCommand('copy');
    if (this.#outgoing !== null) navigator.clipboard?.writeText(text).catch(console.warn);
    this.#outgoing = null;
  }

  /** For a menu's Paste. Where the browser keeps the clipboard back, the page's own text is used. */
  async paste() {
    const text = await navigator.clipboard?.readText?.().catch(() => undefined);
    if (text !== undefined) this.#page.withText(text, _zui_clipboard);
    this.#keyboard.paste();
  }

  remove() {
    this.#text.remove();
    this.#password.remove();
  }

  #wanted() {
    const { canvas, typing } = this.#page;
    if (!typing) return canvas;
    const field = typing.secret ? this.#password : this.#text;
    // Not before it is needed, since a password field draws in the browser's password manager.
    if (!field.isConnected) canvas.after(field);
    return field;
  }

  #prepareField(field) {
    const page = this.#page;
    const attributes = { tabindex: -1, autocomplete: 'off', autocapitalize: 'off', autocorrect: 'off',
      spellcheck: false, wrap: 'off', 'aria-label': 'Text' };
    for (const [name, value] of Object.entries(attributes)) field.setAttribute(name, value);
    // With a font under 16 pixels, an iPhone would zoom in.
    field.style.cssText = 'position: fixed; left: 0; top: 0; width: 1px; padding: 0; border: 0;' +
      'opacity: 0; overflow: hidden; resize: none; pointer-events: none; font-size: 16px';

    const send = (text, to) => {
      page.withText(text, to);
      page.wake();
    };
    page.on(field, 'compositionstart', () => {
      this.#composing = true;
    });
    page.on(field, 'compositionupdate', (event) => send(event.data, _zui_composition));
    page.on(field, 'compositionend', (event) => {
      this.#composing = false;
      send(event.data, event.data ? _zui_text : _zui_composition);
      // A Korean input method is already starting the next syllable, which a change would end.
      const pause = 50;
      setTimeout(() => this.#reset(), pause);
    });
    page.on(field, 'input', (event) => {
      if (this.#composing || /Composition/.test(event.inputType)) return;
      const key = ZuiTextInput.#keysOfEdits.get(event.inputType);
      this.#reset();
      if (key) this.#keyboard.tap(key);
      else if (event.data) send(event.data, _zui_text);
    });
    return field;
  }

  #reset() {
    if (this.#composing) return;
    this.#text.value = ZuiTextInput.#filler;
    this.#password.value = '';
  }

  #onCopy(event, key) {
    if (this.#outgoing === null && !this.hasFocus()) return;
    this.#request = event;
    if (this.#outgoing === null) this.#keyboard.tap(key, { Ctrl: true });
    else this.copy(this.#outgoing);
    this.#request = this.#outgoing = null;
  }

  #onPaste(event) {
    if (!this.hasFocus()) return;
    event.preventDefault();
    this.#page.withText(event.clipboardData.getData('text/plain'), _zui_clipboard);
    this.#keyboard.paste();
  }
}
