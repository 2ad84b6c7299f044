// The mouse, keys, the clipboard, input methods and fingers, as Chromium itself delivers them.

const assert = require('node:assert/strict');
const fs = require('node:fs/promises');
const path = require('node:path');
const { test } = require('node:test');
const { Program, eventually, phone } = require('./support.js');

const scrolled = async (probe) => (await probe.find('Rows')).rect[1] - (await probe.find('Row 0')).rect[1];
const expectScrolled = (probe, pixels) => eventually(async () => {
  const now = await scrolled(probe);
  assert(Math.abs(now - pixels) < 1, `scrolled by ${now}, not by ${pixels}`);
});

/** Returns a function that says whether the last event of a type was kept from the browser. */
async function watch(program, type) {
  await program.page.evaluate((name) => addEventListener(name, (event) => {
    window.prevented = event.defaultPrevented;
  }), type);
  return () => program.page.evaluate(() => window.prevented);
}

test('a drag goes on outside the canvas, and a loss of focus cancels it', async (t) => {
  const probe = await Program.open(t, 'probe');
  await probe.page.addStyleTag({ content: 'canvas { width: 400px }' });
  const [x, y] = await probe.centre('Level');
  await probe.mouse.move(x, y);
  await probe.mouse.down();
  await probe.mouse.move(700, y, { steps: 4 });
  await probe.expect('Level', '10');
  await probe.mouse.up();
  await probe.mouse.move(x, y);
  await probe.expect('Level', '10');

  await probe.mouse.down();
  await probe.mouse.move(1, y, { steps: 4 });
  await probe.expect('Level', '0');
  await probe.keyboard.down('Shift');
  await probe.expect('Shift', 'down');
  await probe.page.evaluate(() => document.activeElement.blur());
  await probe.expect('Focused', 'no');
  await probe.expect('Shift', 'up');
  await probe.mouse.up();
  await probe.expect('Level', '10');
  await probe.click('Count');
  await probe.expect('Focused', 'yes');
  await probe.expect('Clicks', '1');
});

test("an endless drag locks the pointer at the window's edge, until it ends", async (t) => {
  const probe = await Program.open(t, 'probe');
  const expectLocked = (locked) => eventually(async () =>
    assert.equal(await probe.page.evaluate(() => document.pointerLockElement !== null), locked));
  const [x, y] = (await probe.centre('Pad')).map(Math.round);
  await probe.mouse.move(x, y);
  await probe.mouse.down();
  await probe.mouse.move(x - 10, y);
  await probe.expect('Travel', '-10');
  await expectLocked(false);
  await probe.mouse.move(0, y);
  await expectLocked(true);
  // A locked mouse stays where it is, and reports only how far it moved.
  const push = { pointerType: 'mouse', buttons: 1, clientX: 0, clientY: y, movementX: -5000 };
  await probe.page.dispatchEvent('canvas', 'pointermove', push);
  await probe.expect('Travel', String(-5000 - x));
  await probe.mouse.up();
  await expectLocked(false);
  await probe.expect('Travel', String(-5000 - x));
});

test("the cursor follows the control, and the right button is the program's", async (t) => {
  const probe = await Program.open(t, 'probe');
  for (const [name, cursor] of [['Name', 'text'], ['Pad', 'crosshair'], ['Row 0', 'default']]) {
    await probe.mouse.move(...await probe.centre(name));
    await eventually(async () =>
      assert.equal(await probe.page.locator('canvas').evaluate((canvas) => canvas.style.cursor), cursor));
  }
  const prevented = await watch(probe, 'contextmenu');
  await probe.click('Pad', { button: 'right' });
  await probe.expect('Right clicks', '1');
  assert.equal(await prevented(), true);
});

test('the wheel scrolls by pixels or by lines, and the page stays put', async (t) => {
  const probe = await Program.open(t, 'probe');
  const prevented = await watch(probe, 'wheel');
  const [clientX, clientY] = await probe.centre('Rows');
  await probe.mouse.move(clientX, clientY);
  await probe.mouse.wheel(0, 50);
  await expectScrolled(probe, 50);
  assert.equal(await prevented(), true);
  // Only Firefox sends lines. Three of them are three rows.
  await probe.page.dispatchEvent('canvas', 'wheel', { clientX, clientY, deltaY: 3, deltaMode: 1 });
  await expectScrolled(probe, 50 + 3 * 24);
});

test("keys go by the layout, and the browser keeps its own shortcuts", async (t) => {
  const probe = await Program.open(t, 'probe');
  await probe.click('Pad');
  const prevented = await watch(probe, 'keydown');
  const [control, shift] = [2, 8];
  for (const [key, code, modifiers, chord] of [
    ['z', 'KeyY', control, 'Ctrl+Z'], // German
    ['я', 'KeyZ', 0, 'Z'], // Russian
    ['&', 'Digit1', 0, '1'], // French
    ['ArrowUp', 'Numpad8', 0, 'Up'],
    ['ArrowLeft', 'KeyS', shift, 'Shift+Left'], // Neo
    ['Backspace', 'CapsLock', 0, 'Backspace'],
    ['/', 'Digit7', control | shift, 'Ctrl+/'], // German
    ['s', 'KeyS', control, 'Ctrl+S'],
  ]) {
    for (const type of ['keyDown', 'keyUp']) {
      await probe.devtools.send('Input.dispatchKeyEvent', { type, key, code, modifiers });
    }
    await probe.expect('Key', chord);
    assert.equal(await prevented(), true, chord);
  }
  for (const chord of ['F5', 'F11', 'Control+r', 'Control+l', 'Control+Equal', 'Control+Shift+I', 'Alt+ArrowLeft']) {
    await probe.keyboard.press(chord);
    assert.equal(await prevented(), false, chord);
  }
  await probe.asleep();
  await probe.expect('Key', 'Ctrl+S');
});

test('on a Mac, Command is Ctrl and Option moves by words', async (t) => {
  const prepare = (page) => page.addInitScript(() => Object.defineProperty(navigator, 'platform', { value: 'MacIntel' }));
  const probe = await Program.open(t, 'probe', { prepare });
  await probe.click('Pad');
  await probe.keyboard.press('Meta+Shift+Z');
  await probe.expect('Key', 'Ctrl+Shift+Z');
  await probe.click('Name');
  await probe.keyboard.type('one two');
  await probe.keyboard.press('Alt+ArrowLeft');
  await probe.keyboard.type('+');
  await probe.keyboard.press('Meta+ArrowLeft');
  await probe.keyboard.type('>');
  await probe.expect('Name', '>one +two');
});

test('typing, Tab and a password reach the right fields', async (t) => {
  const probe = await Program.open(t, 'probe');
  assert.equal(await probe.focusedElement(), 'canvas');
  await probe.keyboard.press('Tab');
  await probe.keyboard.type('Hi therr');
  await probe.keyboard.press('Backspace');
  await probe.keyboard.type('e é😀');
  await probe.keyboard.press('Tab');
  await probe.keyboard.type('two');
  await probe.keyboard.press('Tab');
  await probe.keyboard.type('sesame');
  await probe.expect('Name', 'Hi there é😀');
  await probe.expect('Other', 'two');
  await probe.expect('Secret', 'sesame');
  assert.equal(await probe.focusedElement(), 'password');
});

test("copy, cut and paste go through the system's clipboard, with no permission", async (t) => {
  const probe = await Program.open(t, 'probe');
  const { page, keyboard } = probe;
  await page.evaluate(() => {
    document.body.insertAdjacentHTML('beforeend', '<input id="outside" style="position: fixed; right: 0">');
  });
  const outside = page.locator('#outside');
  const expectClipboard = async (text) => {
    await outside.fill('');
    await keyboard.press('Control+v');
    assert.equal(await outside.inputValue(), text);
  };

  await outside.fill('Größe <b>✓');
  await keyboard.press('Control+a');
  await keyboard.press('Control+c');
  await probe.click('Name');
  await keyboard.press('Control+v');
  await keyboard.press('Shift+Insert');
  await probe.expect('Name', 'Größe <b>✓Größe <b>✓');

  await keyboard.press('Shift+ArrowLeft');
  await keyboard.press('Control+c');
  await expectClipboard('✓');
  await probe.click('Name');
  await keyboard.press('Control+a');
  await keyboard.press('Control+x');
  await probe.expect('Name', '');
  await expectClipboard('Größe <b>✓Größe <b>✓');
  await probe.click('Copy');
  await expectClipboard('from a button');

  // As from the browser's Edit menu, with no key for the program to see.
  const edit = (command) => probe.devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', commands: [command] });
  await probe.click('Other');
  await edit('paste');
  await keyboard.type('!');
  await probe.expect('Other', 'from a button!');
  await keyboard.press('Control+a');
  await page.evaluate(() => document.execCommand('cut'));
  await probe.expect('Other', '');
  await expectClipboard('from a button!');
});

test("an input method's composition shows in the field, until it is committed or given up", async (t) => {
  const probe = await Program.open(t, 'probe');
  const compose = (text) => probe.devtools.send('Input.imeSetComposition',
    { text, selectionStart: text.length, selectionEnd: text.length });
  const caret = () => probe.page.evaluate(() => document.activeElement.getBoundingClientRect().toJSON());
  await probe.click('Name');
  await probe.keyboard.type('a');
  const [left, top, , height] = (await probe.find('Name')).rect;
  await eventually(async () => assert((await caret()).x > left + 10));
  const before = await caret();
  assert(before.y >= top && before.y < top + height);

  // The caret follows the three wide characters, but the value does not have them yet.
  await compose('にほん');
  await eventually(async () => assert(Math.abs((await caret()).x - before.x - 3 * 13) < 2));
  await probe.picture({ file: 'composition' });
  await probe.expect('Name', 'a');
  await probe.keyboard.insertText('日本');
  await probe.expect('Name', 'a日本');

  await compose('ご');
  await compose('');
  await probe.keyboard.type('b');
  await probe.expect('Name', 'a日本b');
  await compose('ご');
  await probe.click('Other');
  await probe.keyboard.type('c');
  await probe.expect('Name', 'a日本bご');
  await probe.expect('Other', 'c');
});

test('a dropped file can be read', async (t) => {
  const probe = await Program.open(t, 'probe');
  const file = path.join(process.env.ZUI_PICTURES, 'déjà vu.txt');
  await fs.writeFile(file, 'Its first line\n');
  const [x, y] = await probe.centre('Pad');
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await probe.devtools.send('Input.dispatchDragEvent',
      { type, x, y, data: { items: [], files: [file], dragOperationsMask: 1 } });
  }
  await probe.expect('Dropped', 'Its first line');
});

test('a finger taps, drags a slider, scrolls and flings', async (t) => {
  const probe = await Program.open(t, 'probe', phone);
  await probe.tap('Count');
  await probe.expect('Clicks', '1');
  await probe.swipe(await probe.centre('Level'), [160, 0]);
  await probe.expect('Level', '10');
  assert.equal(await probe.focusedElement(), 'canvas');

  await probe.swipe(await probe.centre('Rows'), [0, -80]);
  await probe.asleep();
  await expectScrolled(probe, 80);
  await probe.swipe(await probe.centre('Rows'), [0, -80], { fling: true });
  await probe.asleep();
  assert(await scrolled(probe) > 160 + 200);
  assert.deepEqual(await probe.page.evaluate(() => [scrollY, visualViewport.pageTop]), [0, 0]);
});

test('a tap on a field asks for the on-screen keyboard, whose edits have no keys', async (t) => {
  const probe = await Program.open(t, 'probe', phone);
  // A phone raises its keyboard only for a focus that comes while it handles the tap.
  await probe.page.evaluate(() => addEventListener('pointerup', () => {
    window.focusedInTap = document.activeElement.localName;
  }));
  await probe.tap('Name');
  assert.equal(await probe.page.evaluate(() => focusedInTap), 'textarea');
  await probe.keyboard.insertText('tapped');
  for (let count = 0; count < 3; ++count) await probe.page.evaluate(() => document.execCommand('delete'));
  await probe.expect('Name', 'tap');
  await probe.tap('Count');
  await eventually(async () => assert.equal(await probe.focusedElement(), 'canvas'));
});
