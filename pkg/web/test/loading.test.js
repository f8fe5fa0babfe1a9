import assert from 'node:assert/strict';
import { test } from 'node:test';
import { plain } from './halls.js';
import { rig, sees } from './rig.js';

const { server, device } = rig();
const MAX_FILES = 6;

test('every page is six files or fewer, and at the next visit only itself', async () => {
  const hall = await server.branch(plain);
  for (const name of ['', 'display', 'kiosk', 'desk', 'phone', 'office', 'sign-in']) {
    const page = await device();
    const visit = async () => {
      await page.goto(hall.address(name));
      await sees(page, 'h1');
      await page.evaluate(() => document.fonts.ready);
      const entries = await page.evaluate(() => performance.getEntriesByType('resource').map((entry) => entry.toJSON()));
      return entries.filter((entry) => !entry.name.includes('/api/'));
    };
    // The icon is listed once for the tab, and once for the page.
    const files = [...new Set((await visit()).map((file) => file.name))];
    assert.ok(files.length >= 3 && files.length + 1 <= MAX_FILES, `/${name}: ${files}`);
    await page.goto('about:blank');
    const sentAgain = (await visit()).filter((file) => file.transferSize > 0 && /\.(js|css|woff2)$/.test(file.name));
    assert.deepEqual(sentAgain, []);
  }
});

test('a page whose script and style sheet fail says so, and comes up once they load', async () => {
  const hall = await server.branch(plain);
  const page = await device();
  const refusals = { js: 0, css: 0 };
  let busy = true;
  await page.route(/\.(js|css)$/, (route) => {
    const kind = route.request().url().split('.').pop();
    if (!busy && refusals[kind] >= 2) return route.continue();
    return ++refusals[kind] % 2 ? route.fulfill({ status: 503, json: { message: 'Service Unavailable' } }) : route.abort();
  });
  await page.goto(hall.address('display'));
  await sees(page, '#retrying:visible', 'Trying again');
  busy = false;
  await sees(page, 'h1', 'Riverside');
  await page.locator('#retrying').waitFor({ state: 'hidden' });
  assert.equal(await page.locator('main.display').count(), 1);
  assert.equal(await page.locator('main.display').evaluate((main) => getComputedStyle(main).display), 'grid');
});
