const assert = require('node:assert/strict');
const fs = require('node:fs/promises');
const path = require('node:path');
const { test } = require('node:test');
const { Program, eventually } = require('./support');

const desktop = { viewport: { width: 1280, height: 760 } };

/** Writes `count` spans of 2 µs with that name, and returns the file. */
async function write(name, count) {
  const file = path.join(process.env.ZUI_PICTURES, `${name}.json`);
  const events = Array.from({ length: count }, (_, at) => ({ name, ph: 'X', ts: at * 3, dur: 2 }));
  await fs.writeFile(file, JSON.stringify({ traceEvents: events }));
  return file;
}

async function choose(viewer, file) {
  const chooser = viewer.page.waitForEvent('filechooser');
  await viewer.keyboard.press('Control+o');
  await (await chooser).setFiles(file);
}

function expectZone(viewer, name, cells) {
  return eventually(async () => {
    const row = await viewer.find(name, 'row');
    assert.deepEqual(row.children.map((cell) => cell.value), [name, ...cells]);
  });
}

test('the trace viewer offers a sample, and then sleeps', async (t) => {
  const viewer = await Program.open(t, 'trace', desktop);
  await viewer.click('Open the sample', { role: 'button' });
  await viewer.find('Physics', 'row');
  await viewer.asleep();
  await viewer.picture({ file: 'trace' });
});

test('the trace viewer opens a dropped file, and a chosen one', async (t) => {
  const viewer = await Program.open(t, 'trace', desktop);
  const files = [await write('dropped', 500)];
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await viewer.devtools.send('Input.dispatchDragEvent',
      { type, x: 300, y: 300, data: { items: [], files, dragOperationsMask: 1 } });
  }
  await expectZone(viewer, 'dropped', ['500', '1.000', '1.000']);
  await viewer.mouse.click(640, 20);
  await choose(viewer, await write('chosen', 3));
  await expectZone(viewer, 'chosen', ['3', '0.006', '0.006']);
});

test('with no thread, a long load still shows its progress and can be cancelled', async (t) => {
  const viewer = await Program.open(t, 'trace', desktop);
  await viewer.mouse.click(640, 20);
  await choose(viewer, await write('long', 3000000));
  await viewer.click('Cancel', { role: 'button' });
  await viewer.asleep();
  await viewer.find('Open the sample', 'button');
});
