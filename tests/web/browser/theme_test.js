const assert = require('node:assert/strict');
const { test } = require('node:test');
const { Program, eventually } = require('./support.js');

test("the system theme follows the browser's preference", async (t) => {
  const gallery = await Program.open(t, 'gallery', { colorScheme: 'light' });
  await gallery.click('System');
  for (const colorScheme of ['light', 'dark', 'light']) {
    await gallery.page.emulateMedia({ colorScheme });
    await eventually(async () => {
      const [[corner]] = await gallery.pixels(await gallery.picture({ of: 'ZUI Gallery' }));
      assert.equal(corner[0] > 200, colorScheme === 'light');
    });
  }
});
