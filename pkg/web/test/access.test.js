import assert from 'node:assert/strict';
import { test } from 'node:test';
import axe from 'axe-core';
import { gallery, visit } from './gallery.js';
import { rig } from './rig.js';

const { server, device } = rig();
const tags = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

async function faultsOf(page, language) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate((tags) => window.axe.run({ runOnly: tags, resultTypes: ['violations'] }), tags);
  const faults = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}`));
  if ((await page.getAttribute('html', 'lang')) !== language) faults.push('wrong language');
  if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) faults.push('scrolls sideways');
  return faults;
}

test('the check finds a fault that is put there', async () => {
  const page = await device();
  await visit(page, { address: server.url, ready: '.key' });
  await page.locator('.hero h1').evaluate((heading) => heading.style.setProperty('color', '#234'));
  assert.deepEqual(await faultsOf(page, 'en'), ['color-contrast at h1']);
});

// German has the longest words, and Arabic runs the other way.
for (const language of ['en', 'zh-CN', 'de', 'ar']) {
  test(`axe-core finds no WCAG 2.2 AA violation on any page in ${language}`, async () => {
    const faults = [];
    const page = await device();
    for (const view of await gallery(server, language)) {
      await page.setViewportSize(view.viewport);
      await visit(page, view);
      faults.push(...(await faultsOf(page, language)).map((fault) => `${view.name}: ${fault}`));
      await page.evaluate(() => [localStorage.clear(), sessionStorage.clear()]);
      await page.goto('about:blank');
    }
    assert.deepEqual(faults, []);
  });
}
