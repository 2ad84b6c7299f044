// Runs the program in a canvas. This file and those beside it are linked into the function
// runZui(options), where `Module` is the options: see docs/web.md.

class ZuiPage {
  /** Where the caret is, while the focused control takes text. */
  typing = null;
  /** Whether the drag under way should go on past the edge of the browser's window. */
  endlessDrag = false;
  /** 'starting', 'running' or 'ended'. */
  #state = 'starting';
  #stepping = false;
  #frame = 0;
  #timer = 0;
  #listeners = new AbortController();
  /** What the program has written to standard error in this step. */
  #errors = [];
  #storage;
  #textInput;
  /** The canvas's size in physical pixels, as the browser last measured it. */
  #measured;
  #ratio;

  constructor(canvas) {
    this.canvas = canvas;
    this.gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
    if (!this.gl) {
      throw new Error('This program needs WebGL 2, which this browser lacks or has turned off.');
    }
    this.fetchFont = zuiFontFetcher(this);
    // Without preventDefault(), the browser would never restore the context.
    this.on(canvas, 'webglcontextlost', (event) => {
      event.preventDefault();
      this.step();
    });
    this.on(canvas, 'webglcontextrestored', () => {
      // The old renderer is about to delete its objects, and WebGL would warn of each.
      for (const objects of [GL.buffers, GL.framebuffers, GL.programs, GL.samplers,
        GL.shaders, GL.textures, GL.vaos]) {
        objects.fill(null);
      }
      this.step();
    });
  }

  /** Adds a listener that lasts as long as the program. */
  on(target, type, listener, options = {}) {
    target.addEventListener(type, listener, { ...options, signal: this.#listeners.signal });
  }

  /** Calls `use` with the address and the size of a copy of `bytes` in the module's memory. */
  withBytes(bytes, use) {
    const address = _malloc(bytes.length + 1);
    if (!address) throw new Error('The program has run out of memory.');
    HEAPU8.set(bytes, address);
    use(address, bytes.length);
    _free(address);
  }

  withText(text, use) {
    this.withBytes(new TextEncoder().encode(text), use);
  }

  readText(address, size) {
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(HEAPU8.slice(address, address + size));
  }

  printError(line) {
    console.warn(line);
    this.#errors.push(line);
  }

  callMain() {
    this.#storage = new ZuiStorage();
    try {
      const status = callMain([...arguments_]);
      this.#end(status);
    } catch (error) {
      // App::run() leaves main() by a trap, which keeps the variables of its callers alive.
      if (this.#state !== 'running') return this.#end(1, error);
      this.step();
    }
  }

  open() {
    const { canvas } = this;
    canvas.tabIndex = 0;
    Object.assign(canvas.style, { outline: 'none', touchAction: 'none', userSelect: 'none',
      webkitUserSelect: 'none', webkitTapHighlightColor: 'transparent', imageRendering: 'pixelated',
      contain: 'size' });
    const keyboard = new ZuiKeyboard(this);
    this.#textInput = new ZuiTextInput(this, keyboard);
    zuiListenToPointer(this, keyboard, this.#textInput);
    zuiListenToDrops(this);
    this.#followSize();
  }

  run() {
    this.#state = 'running';
    this.on(document, 'visibilitychange', () => {
      // A phone may end a hidden page without notice.
      if (document.hidden) _zui_store();
      this.step();
    });
    this.on(window, 'beforeunload', (event) => {
      if (!_zui_may_close()) event.preventDefault();
      this.step();
    });
    this.on(window, 'pagehide', (event) => {
      if (!event.persisted) _zui_quit();
      this.step();
    });
    Module['tree'] = () => JSON.parse(UTF8ToString(_zui_tree()));
  }

  get running() {
    return this.#state === 'running';
  }

  setTitle(title) {
    this.canvas.ariaLabel = title;
    Module['onTitle']?.(title);
  }

  setEndlessDrag(endless) {
    this.endlessDrag = endless;
    if (!endless && document.pointerLockElement === this.canvas) document.exitPointerLock();
  }

  setClipboard(text) {
    this.#textInput.copy(text);
  }

  paste() {
    return this.#textInput.paste();
  }

  /** Has a step run before the browser next paints. A hidden page gets no animation frames. */
  wake() {
    if (!this.running || this.#frame) return;
    if (document.hidden) return this.#sleep(0);
    this.#frame = requestAnimationFrame(() => this.step());
  }

  /** Steps at once. Only within an event's handler may a page copy, or raise a phone's keyboard. */
  step() {
    if (!this.running) return;
    if (this.#stepping) return this.wake();
    this.#cancelStep();
    this.#stepping = true;
    this.#errors = [];
    try {
      // Chromium's developer tools can change the ratio without any event.
      if (this.#ratio && this.#ratio !== devicePixelRatio) this.#resize();
      _zui_visibility(document.hidden, this.gl.isContextLost());
      const seconds = _zui_step();
      this.#storage.save();
      if (seconds < 0) return this.#end(_zui_exit_status());
      this.#textInput.follow();
      if (seconds === 0) this.wake();
      else if (seconds < Infinity) this.#sleep(seconds);
    } catch (error) {
      this.#end(1, error);
    } finally {
      this.#stepping = false;
    }
  }

  /** Converts a point of the browser's viewport to the canvas's physical pixels. */
  toPixels(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [(event.clientX - left) * this.#ratio, (event.clientY - top) * this.#ratio];
  }

  #sleep(seconds) {
    // A longer delay overflows, and setTimeout() would not wait at all.
    const longest = 2 ** 31 - 1;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.step(), Math.min(Math.ceil(seconds * 1000), longest));
  }

  #cancelStep() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
    this.#frame = 0;
  }

  #followSize() {
    const observer = new ResizeObserver(([entry]) => {
      this.#measured = entry.devicePixelContentBoxSize?.[0];
      this.#resize();
    });
    const exact = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype;
    observer.observe(this.canvas, { box: exact ? 'device-pixel-content-box' : 'content-box' });
    this.#listeners.signal.addEventListener('abort', () => observer.disconnect());
    // Zooming changes the ratio and may keep the size in physical pixels.
    const followRatio = () => {
      const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      this.on(query, 'change', followRatio, { once: true });
      this.#resize();
    };
    followRatio();
  }

  #resize() {
    const { canvas } = this;
    // Only the browser knows which way it rounded. Under an emulated ratio its figure is wrong.
    const pixels = (length, measured) => {
      const wanted = length * devicePixelRatio;
      return Math.max(1, Math.abs(measured - wanted) < 1 ? measured : Math.round(wanted));
    };
    const box = canvas.getBoundingClientRect();
    const width = pixels(box.width, this.#measured?.inlineSize);
    const height = pixels(box.height, this.#measured?.blockSize);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#ratio = devicePixelRatio;
    _zui_resize(width, height, this.#ratio);
    // A new size clears the canvas, which must be drawn again before the browser paints.
    this.step();
  }

  #end(status, error) {
    if (error) {
      console.error(error);
      this.#errors.push(String(error));
    }
    this.#state = 'ended';
    this.#cancelStep();
    this.#listeners.abort();
    this.#textInput?.remove();
    this.#storage.save();
    Module['onEnd']?.(status, this.#errors.join('\n'));
  }
}

const zuiPage = new ZuiPage(Module['canvas']);
Module['printErr'] ??= (line) => zuiPage.printError(line);
Module['postRun'] = [() => zuiPage.callMain()];
