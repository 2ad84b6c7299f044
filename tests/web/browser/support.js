// A plain static server, Chromium, and a way to see what a program shows. .ci/web.sh sets:
//   ZUI_SITES     the folder that holds the sites
//   ZUI_CHROMIUM  the browser
//   ZUI_PICTURES  where screenshots go

const assert = require('node:assert/strict');
const fs = require('node:fs/promises');
const http = require('node:http');
const path = require('node:path');
const { after, before } = require('node:test');
const { chromium } = require('playwright-core');

const sites = { gallery: 'site', hello: 'hello', probe: 'probe', host: 'host/site', trace: 'site/trace' };
const phone = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let browser;
let server;

before(async () => {
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };
  server = http.createServer(async (request, response) => {
    const file = decodeURIComponent(new URL(request.url, 'http://localhost').pathname)
      .replace(/^\/a sub\/path/, '').replace(/\/$/, '/index.html');
    try {
      const bytes = await fs.readFile(path.join(process.env.ZUI_SITES, path.normalize(file)));
      response.writeHead(200, { 'Content-Type': types[path.extname(file)] ?? 'application/octet-stream' });
      response.end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  browser = await chromium.launch({
    executablePath: process.env.ZUI_CHROMIUM,
    args: ['--enable-unsafe-swiftshader', '--disable-quic', '--disable-background-networking',
      '--disable-component-update', '--disable-sync'],
  });
});

after(async () => {
  await browser?.close();
  server.close();
});

/** Retries `check` until it stops throwing. */
async function eventually(check) {
  for (const end = Date.now() + 20000; ; await pause(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

function* descendants(node) {
  for (const child of node.children) {
    yield child;
    yield* descendants(child);
  }
}

/** Counts the callbacks that the page asks for, and those still to come. */
function countCallbacks() {
  window.callbacks = { asked: 0, waiting: new Set() };
  for (const [ask, cancel] of [['requestAnimationFrame', 'cancelAnimationFrame'],
    ['setTimeout', 'clearTimeout'], ['setInterval', 'clearInterval']]) {
    const [realAsk, realCancel] = [window[ask], window[cancel]];
    window[ask] = (callback, ...rest) => {
      ++callbacks.asked;
      const id = realAsk(() => {
        if (ask !== 'setInterval') callbacks.waiting.delete(ask + id);
        callback();
      }, ...rest);
      callbacks.waiting.add(ask + id);
      return id;
    };
    window[cancel] = (id) => {
      callbacks.waiting.delete(ask + id);
      realCancel(id);
    };
  }
}

class Program {
  /** What went to the console as a warning or an error, and uncaught exceptions. */
  complaints = [];
  requests = [];

  /** Opens a site. The test fails if any complaint is left at its end. */
  static async open(test, site, { prepare, starts = true, ...options } = {}) {
    const program = new Program();
    const context = await browser.newContext({ viewport: { width: 800, height: 760 }, ...options });
    const page = await context.newPage();
    Object.assign(program, { page, mouse: page.mouse, keyboard: page.keyboard });
    program.devtools = await context.newCDPSession(page);
    page.on('pageerror', (error) => program.complaints.push(error.stack));
    page.on('console', (message) => {
      // There is no GPU, and a screenshot reads the pixels back.
      const usual = /drawing in software|GPU stall due to ReadPixels/.test(message.text());
      if (/warning|error/.test(message.type()) && !usual) program.complaints.push(message.text());
    });
    page.on('request', (request) => program.requests.push(path.basename(request.url())));
    test.after(async () => {
      await context.close();
      assert.deepEqual(program.complaints, []);
    });
    await page.addInitScript(countCallbacks);
    await prepare?.(page);
    await page.goto(`http://127.0.0.1:${server.address().port}/a sub/path/${sites[site]}/`);
    if (starts) await program.started();
    return program;
  }

  async started() {
    await eventually(async () => assert(await this.page.locator('#status').isHidden(), await this.status()));
  }

  status() {
    return this.page.locator('#status p').first().textContent();
  }

  async nodes() {
    return [...descendants(await this.page.evaluate(() => zui.tree()))];
  }

  /** The node with that name. A field comes before the label beside it. */
  find(name, role) {
    return eventually(async () => {
      const found = (await this.nodes()).filter((node) => node.name === name && (!role || node.role === role));
      assert(found.length > 0, `nothing is named ${name}`);
      return found.find((node) => node.role !== 'label') ?? found[0];
    });
  }

  async centre(name, role) {
    const [x, y, width, height] = (await this.find(name, role)).rect;
    return [x + width / 2, y + height / 2];
  }

  async click(name, { role, ...options } = {}) {
    await this.mouse.click(...await this.centre(name, role), options);
  }

  async tap(name, role) {
    await this.page.touchscreen.tap(...await this.centre(name, role));
  }

  expect(name, value) {
    return eventually(async () => assert.equal((await this.find(name)).value, value));
  }

  /** Waits until the page has no animation frame or timer to come. */
  asleep() {
    return eventually(async () => assert.equal(await this.page.evaluate(() => callbacks.waiting.size), 0));
  }

  focusedElement() {
    return this.page.evaluate(() => document.activeElement.type ?? document.activeElement.localName);
  }

  /** Moves a finger. It rests before it lifts, unless it is to fling. */
  async swipe([x, y], [byX, byY], { fling = false } = {}) {
    const start = Date.now() / 1000;
    const send = (type, share, seconds) => this.devtools.send('Input.dispatchTouchEvent', {
      type,
      timestamp: start + seconds,
      touchPoints: type === 'touchEnd' ? [] : [{ x: x + byX * share, y: y + byY * share }],
    });
    await send('touchStart', 0, 0);
    for (let step = 1; step <= 4; ++step) await send('touchMove', step / 4, step * 0.02);
    await send('touchEnd', 1, fling ? 0.09 : 0.3);
  }

  /** A PNG of a node, or of the whole page. With `file`, it is also kept. */
  async picture({ of, file } = {}) {
    const [x, y, width, height] = of ? (await this.find(of)).rect : [];
    return this.page.screenshot({
      clip: of && { x, y, width, height },
      caret: 'initial',
      path: file && path.join(process.env.ZUI_PICTURES, `${file}.png`),
    });
  }

  /** The rows of a picture, each a list of [red, green, blue]. */
  pixels(png) {
    return this.page.evaluate(async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const surface = new OffscreenCanvas(image.width, image.height).getContext('2d');
      surface.drawImage(image, 0, 0);
      const { data, width, height } = surface.getImageData(0, 0, image.width, image.height);
      return Array.from({ length: height }, (_, y) =>
        Array.from({ length: width }, (_, x) => [...data.subarray((y * width + x) * 4).subarray(0, 3)]));
    }, [...png]);
  }
}

module.exports = { Program, eventually, pause, phone };
