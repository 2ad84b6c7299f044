// The program's files are in memory. Those in its settings folder are mirrored in localStorage.

class ZuiStorage {
  static #home = '/home/web_user';
  static #folder = `${ZuiStorage.#home}/.config`;
  static #prefix = `zui:${ZuiStorage.#folder}/`;

  /** What tells each stored file's versions apart, by its path. */
  #stamps = new Map();
  #warned = false;

  constructor() {
    FS.mkdirTree(ZuiStorage.#folder);
    FS.chdir(ZuiStorage.#home);
    this.#attempt(() => {
      for (const [key, bytes] of Object.entries(localStorage)) {
        if (!key.startsWith(ZuiStorage.#prefix)) continue;
        const path = key.slice('zui:'.length);
        FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
        FS.writeFile(path, Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
      }
    });
    this.#stamps = this.#scan(ZuiStorage.#folder, new Map());
  }

  /** Stores only what has changed, so that it does not undo the work of another tab. */
  save() {
    const before = this.#stamps;
    this.#attempt(() => {
      this.#stamps = this.#scan(ZuiStorage.#folder, new Map());
    });
    for (const [path, stamp] of this.#stamps) {
      if (before.get(path) === stamp) continue;
      const bytes = Array.from(FS.readFile(path), (byte) => String.fromCharCode(byte)).join('');
      this.#attempt(() => localStorage.setItem(`zui:${path}`, bytes));
    }
    for (const path of before.keys()) {
      if (!this.#stamps.has(path)) this.#attempt(() => localStorage.removeItem(`zui:${path}`));
    }
  }

  #scan(folder, stamps) {
    for (const name of FS.readdir(folder)) {
      if (name === '.' || name === '..') continue;
      const path = `${folder}/${name}`;
      const { mode, ino, size, mtime } = FS.lstat(path);
      if (FS.isDir(mode)) this.#scan(path, stamps);
      if (FS.isFile(mode)) stamps.set(path, `${ino} ${size} ${Number(mtime)}`);
    }
    return stamps;
  }

  /** The storage may be full, or the user may have turned it off. */
  #attempt(action) {
    try {
      action();
    } catch (error) {
      if (!this.#warned) console.warn('The settings cannot be stored:', error);
      this.#warned = true;
    }
  }
}

/** Copies dropped files into the program's memory, each drop into a folder of its own. */
function zuiListenToDrops(page) {
  const mostBytes = 256 << 20;
  let drops = 0;

  async function drop(files, position) {
    if (files.reduce((sum, file) => sum + file.size, 0) > mostBytes) {
      throw new Error(`they hold more than ${mostBytes >> 20} MiB`);
    }
    const folder = `/tmp/drop-${++drops}`;
    FS.mkdirTree(folder);
    for (const file of files) {
      FS.writeFile(`${folder}/${file.name}`, new Uint8Array(await file.arrayBuffer()), { canOwn: true });
    }
    _zui_move(...position);
    page.withText(files.map((file) => `${folder}/${file.name}\0`).join(''), _zui_drop);
    page.wake();
  }

  page.on(page.canvas, 'dragover', (event) => event.preventDefault());
  page.on(page.canvas, 'drop', (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length === 0) return;
    drop([...event.dataTransfer.files], page.toPixels(event))
      .catch((error) => alert(`The files cannot be opened: ${error.message}`));
  });
}
