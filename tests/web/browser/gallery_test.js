// The site that `./dev build web` makes.

const assert = require('node:assert/strict');
const fs = require('node:fs/promises');
const path = require('node:path');
const { test } = require('node:test');
const { Program, eventually, phone } = require('./support.js');

const desktop = { viewport: { width: 1400, height: 960 } };

test('every page opens with no complaint', async (t) => {
  // High enough for the whole list of pages.
  const gallery = await Program.open(t, 'gallery', { viewport: { width: 1400, height: 1200 } });
  const list = (await gallery.nodes()).find((node) => node.role === 'list' && node.name === 'Pages');
  const titles = list.children.filter((node) => node.role === 'list-item').map((node) => node.name);
  assert(titles.length >= 35);
  for (const title of titles) {
    await gallery.click(title, { role: 'list-item' });
    await gallery.find(title, 'heading');
    await gallery.page.waitForLoadState('networkidle');
    await gallery.picture({ file: `page-${title.replaceAll(' ', '-')}` });
  }
});

test('other scripts and emoji come from small fonts, fetched when they are first shown', async (t) => {
  const gallery = await Program.open(t, 'gallery', { ...desktop, deviceScaleFactor: 2 });
  assert.deepEqual(gallery.requests, ['site', 'zui-gallery.js', 'zui-gallery.wasm']);
  await gallery.click('Text', { role: 'list-item' });
  const line = (await gallery.nodes()).find((node) => (node.name + node.value).includes('🎨'));
  await eventually(async () => {
    const colours = (await gallery.pixels(await gallery.picture({ of: line.name }))).flat();
    assert(colours.some(([red, , blue]) => red > blue + 100), 'the emoji have no colour');
  });
  assert.deepEqual(gallery.requests.slice(3).sort(), ['NotoSansArabic-Regular.ttf',
    'NotoSansThai-Regular.ttf', 'gallery-NotoColorEmoji.ttf', 'gallery-wqy-microhei.ttf', 'index.json']);
  await gallery.asleep();
  await gallery.picture({ file: 'text-at-2' });

  // The source was first laid out without those fonts.
  const first = await gallery.picture({ of: 'Source' });
  for (const title of ['Fields', 'Text']) {
    await gallery.click(title, { role: 'list-item' });
    await gallery.find(title, 'heading');
  }
  assert(first.equals(await gallery.picture({ of: 'Source' })));
});

test('the theme is remembered, even if the page is left at once', async (t) => {
  const gallery = await Program.open(t, 'gallery');
  await gallery.click('Light');
  await gallery.page.reload();
  await gallery.started();
  const [[corner]] = await gallery.pixels(await gallery.picture({ of: 'ZUI Gallery' }));
  assert(corner.every((channel) => channel > 200), `${corner} is not light`);
});

test('a magnified gallery keeps the control for its scale', async (t) => {
  const gallery = await Program.open(t, 'gallery', { viewport: { width: 1400, height: 720 } });
  await gallery.click('UI scale');
  await gallery.click('200%');
  await eventually(async () => assert.equal((await gallery.page.evaluate(() => zui.tree().rect))[2], 700));
  const [x, y] = await gallery.centre('UI scale');
  await gallery.mouse.click(2 * x, 2 * y);
  await gallery.find('100%');
});

test('on a phone, fingers choose a page and scroll its source', async (t) => {
  const gallery = await Program.open(t, 'gallery', phone);
  await gallery.picture({ file: 'phone' });
  await gallery.tap('Pages');
  await gallery.tap('Fields');
  await gallery.find('Fields', 'heading');
  assert.equal(await gallery.focusedElement(), 'canvas');
  await gallery.picture({ file: 'phone-fields' });
  await gallery.tap('Show source');
  await gallery.find('Code');
  await gallery.asleep();
  // Sixty rows of the picture from `top` on, without the scroll bar.
  const band = async (top) => {
    const clip = { x: 0, y: top, width: 200, height: 60 };
    return String(await gallery.pixels(await gallery.page.screenshot({ clip })));
  };
  const before = await band(420);
  assert.notEqual(await band(220), before);
  await gallery.swipe([200, 500], [0, -200]);
  await eventually(async () => assert((await band(220)) === before, 'the source has not moved 200 pixels'));
});

test('on a phone, the pages that paint stay within their margin', async (t) => {
  const gallery = await Program.open(t, 'gallery', { viewport: phone.viewport });
  for (const title of ['Painting', 'Curves and paths']) {
    await gallery.keyboard.press('Control+p');
    await eventually(async () => assert.notEqual(await gallery.focusedElement(), 'canvas'));
    await gallery.keyboard.type(title);
    await gallery.keyboard.press('Enter');
    await gallery.find(title, 'heading');
    await gallery.asleep();
    const rows = await gallery.pixels(await gallery.picture({ file: `phone-${title.split(' ')[0]}` }));
    assert.equal(new Set(rows.slice(100, -50).map((row) => String(row[368]))).size, 1, title);
  }
});

test('the file dialog has files to choose from', async (t) => {
  const gallery = await Program.open(t, 'gallery', desktop);
  await gallery.click('File dialogs', { role: 'list-item' });
  await gallery.click('Open a scene');
  await gallery.click('props', { clickCount: 2 });
  await gallery.find('lantern.gltf');
  await gallery.picture({ file: 'file-dialog' });
  await gallery.click('crate.gltf', { clickCount: 2 });
  await gallery.find('/home/web_user/props/crate.gltf');
});

test('the site carries the notices of all that is in it', async () => {
  const notices = await fs.readFile(path.join(process.env.ZUI_SITES, 'site/NOTICES.txt'), 'utf8');
  for (const work of ['Inter', 'FreeType', 'HarfBuzz', 'ICU', 'libpng', 'zlib', 'Emscripten', 'musl', 'Noto', 'WenQuanYi']) {
    assert(notices.includes(work), work);
  }
});
