// Loading, the canvas, sleep, and the program's end.

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { Program, eventually, pause } = require('./support.js');

async function expectCanvas(program, width, height, ratio) {
  await program.expect('Scale', String(ratio * 100));
  await eventually(async () => {
    const { pixels, rect } = await program.page.evaluate(() => {
      const canvas = document.querySelector('canvas');
      return { pixels: [canvas.width, canvas.height], rect: zui.tree().rect };
    });
    assert.deepEqual(pixels, [width * ratio, height * ratio]);
    assert.deepEqual(rect, [0, 0, width, height]);
  });
}

test('hello runs from its unchanged main, whose variables stay alive', async (t) => {
  const hello = await Program.open(t, 'hello');
  assert.equal(await hello.page.title(), 'Hello');
  await hello.expect('Name', 'Cube');
  await hello.click('Name');
  await hello.keyboard.press('Control+a');
  await hello.keyboard.type('A name too long for a short string\n');
  await hello.expect('Name', 'A name too long for a short string');
  await hello.picture({ file: 'hello' });
  assert.deepEqual(hello.requests, ['hello', 'zui-hello.js', 'zui-hello.wasm']);
});

test("a project that has ZUI as a subproject gets a page of its own", async (t) => {
  const host = await Program.open(t, 'host');
  await host.click('Name');
  await host.keyboard.press('End');
  await host.keyboard.type('!');
  await host.expect('Name', 'Cube!');
});

test("a page of the user's own gives the canvas and the arguments", async (t) => {
  const body = `<meta charset="utf-8"><link rel="icon" href="data:,"><script src="zui-hello.js"></script>
    <canvas style="margin: 50px; width: 600px; height: 300px"></canvas>`;
  const prepare = (page) => page.route('**/hello/', (route) => route.fulfill({ contentType: 'text/html', body }));
  const hello = await Program.open(t, 'hello', { prepare, starts: false });
  await hello.page.evaluate(async () => {
    window.zui = await runZui({ canvas: document.querySelector('canvas'), arguments: ['--scale', '2'] });
  });
  assert.deepEqual(await hello.page.evaluate(() => zui.tree().rect), [0, 0, 300, 150]);
  const [x, y] = await hello.centre('Name');
  await hello.page.locator('canvas').click({ position: { x: 2 * x, y: 2 * y } });
  await hello.keyboard.press('End');
  await hello.keyboard.type('!');
  await hello.expect('Name', 'Cube!');
});

for (const ratio of [1, 1.25, 2]) {
  test(`at a ratio of ${ratio}, the canvas fills the page and its pixels are the screen's`, async (t) => {
    const probe = await Program.open(t, 'probe', { deviceScaleFactor: ratio });
    await expectCanvas(probe, 800, 760, ratio);
    const row = (await probe.pixels(await probe.picture({ of: 'Stripes' })))[4];
    const wanted = Array.from({ length: 40 }, (_, x) => (x % 2 ? 0 : 255));
    assert.deepEqual(row.map(([red]) => red), wanted);
    await probe.click('Count');
    await probe.expect('Clicks', '1');
  });
}

test('it follows a new size and a new ratio', async (t) => {
  const probe = await Program.open(t, 'probe');
  await probe.page.setViewportSize({ width: 600, height: 500 });
  await expectCanvas(probe, 600, 500, 1);
  const emulate = (width, height, deviceScaleFactor) =>
    probe.devtools.send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor, mobile: false });
  // As the browser's zoom does, this keeps the size in physical pixels.
  await emulate(480, 400, 1.25);
  await expectCanvas(probe, 480, 400, 1.25);
  // The emulation tells a page nothing of a new ratio alone.
  await emulate(480, 400, 2);
  await probe.click('Count');
  await probe.expect('Clicks', '1');
  await expectCanvas(probe, 480, 400, 2);
});

test('it sleeps when idle, and a timer or App::wake ends the sleep', async (t) => {
  const probe = await Program.open(t, 'probe');
  const asked = () => probe.page.evaluate(() => callbacks.asked);
  await probe.asleep();
  const atRest = await asked();
  await pause(1000);
  assert.equal(await asked(), atRest);

  await probe.click('Alarm');
  await probe.expect('Rang', 'yes');
  await probe.click('Wake');
  await probe.expect('Wakes', '1');
  await probe.asleep();
  // Polling for those three seconds would take 180 animation frames.
  assert(await asked() < atRest + 90);
});

test('a lost WebGL context comes back with its textures', async (t) => {
  const gallery = await Program.open(t, 'gallery');
  await gallery.click('Images');
  await gallery.asleep();
  const before = await gallery.picture({ of: 'Page' });
  await gallery.page.evaluate(() => {
    window.loser = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context');
    loser.loseContext();
  });
  await gallery.mouse.move(20, 200);
  await eventually(async () => assert(!before.equals(await gallery.picture({ of: 'Page' }))));
  await gallery.page.evaluate(() => loser.restoreContext());
  await eventually(async () => assert(before.equals(await gallery.picture({ of: 'Page' }))));
  gallery.complaints = gallery.complaints.filter((text) => !/CONTEXT_LOST_WEBGL/.test(text));
});

test('the page says that it is loading, and why it cannot', async (t) => {
  let fail;
  const failing = new Promise((resolve) => { fail = resolve; });
  const prepare = (page) => page.route('**/*.wasm', (route) => failing.then(() => route.fulfill({ status: 404 })));
  const gallery = await Program.open(t, 'gallery', { prepare, starts: false });
  assert.equal(await gallery.status(), 'Loading…');
  await gallery.picture({ file: 'loading' });
  fail();
  await eventually(async () => assert.match(await gallery.status(), /^zui-gallery.wasm could not be loaded/));
  gallery.complaints = gallery.complaints.filter((text) => !/404|wasm|ArrayBuffer/.test(text));
});

test('without WebGL 2, the page says so and fetches no module', async (t) => {
  const prepare = (page) => page.addInitScript(() => { HTMLCanvasElement.prototype.getContext = () => null; });
  const gallery = await Program.open(t, 'gallery', { prepare, starts: false });
  await eventually(async () => assert.match(await gallery.status(), /needs WebGL 2/));
  await gallery.picture({ file: 'no-webgl' });
  assert(!gallery.requests.includes('zui-gallery.wasm'));
});

test('titles and errors stay text', async (t) => {
  const text = '<img src=x onerror="document.title=1">%s\'${1}';
  const probe = await Program.open(t, 'probe');
  assert.equal(await probe.page.locator('h1').textContent(), 'Probe <b>&amp;');
  await probe.click('Name');
  await probe.keyboard.insertText(text);
  await probe.click('Title');
  await eventually(async () => assert.equal(await probe.page.title(), text));
  await probe.click('Throw');
  await eventually(async () => assert.equal(await probe.status(), `The program has failed.\nprobe: ${text}`));
  assert.deepEqual(probe.complaints.splice(0), [`probe: ${text}`]);
});

test('on_end runs at quit() and when the page is left, and what it stores is kept', async (t) => {
  const probe = await Program.open(t, 'probe');
  await probe.click('Name');
  await probe.keyboard.type('Grüße');
  await probe.page.reload();
  await probe.started();
  await probe.expect('Other', 'Grüße');

  await probe.click('Name');
  await probe.keyboard.type('Bye');
  await probe.click('Quit');
  await eventually(async () => assert.match(await probe.status(), /has ended/));
  await probe.asleep();
  await probe.page.reload();
  await probe.started();
  await probe.expect('Other', 'Bye');
});

test('the browser asks before it leaves a program that refuses to close', async (t) => {
  const probe = await Program.open(t, 'probe');
  await probe.click('Unsaved');
  const asking = probe.page.waitForEvent('dialog');
  await probe.page.close({ runBeforeUnload: true });
  await (await asking).dismiss();
  await probe.click('Count');
  await probe.expect('Clicks', '1');
});

test('it runs where storage is forbidden', async (t) => {
  const prepare = (page) => page.addInitScript(() => {
    Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('No', 'SecurityError'); } });
  });
  const hello = await Program.open(t, 'hello', { prepare });
  await hello.expect('Name', 'Cube');
  assert.match(hello.complaints.pop(), /settings cannot be stored/);
});
