// One server and one browser for a file of tests. A test fails if a page throws, or breaks its Content-Security-Policy.
import assert from 'node:assert/strict';
import { after, afterEach, before } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { launch, sizes } from './browser.js';
import { Server } from './server.js';

const PATIENCE_MS = 20_000;

/** Headless Chromium has no voices and no printer, so what would be spoken or printed is noted instead. */
function noteOutput() {
  window.spoken = [];
  window.printed = [];
  speechSynthesis.getVoices = () => [];
  speechSynthesis.speak = (utterance) => {
    window.spoken.push(utterance.text);
    queueMicrotask(() => utterance.onend());
  };
  window.print = () => window.printed.push(document.getElementById('slip').textContent);
}

export function rig(flags = async () => []) {
  const server = new Server();
  const faults = [];
  let browser;
  before(async () => {
    server.flags = await flags();
    // One after the other: a browser that outlived a failed start would keep the test from ever ending.
    await server.start();
    browser = await launch();
  });
  after(() => Promise.all([browser?.close(), server.remove()]));
  afterEach(async () => {
    await Promise.all((browser?.contexts() ?? []).map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
  });

  /** A page on a device of its own. */
  async function device(viewport = sizes.desktop, locale = 'en-GB') {
    const context = await browser.newContext({ viewport, locale, reducedMotion: 'reduce' });
    context.setDefaultTimeout(PATIENCE_MS);
    context.on('weberror', (thrown) => faults.push(thrown.error().stack));
    context.on('dialog', (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
    context.on('console', (message) => /Content.Security.Policy|Trusted/i.test(message.text()) && faults.push(message.text()));
    await context.addInitScript(noteOutput);
    return context.newPage();
  }

  async function open(address, viewport) {
    const page = await device(viewport);
    await page.goto(address);
    return page;
  }

  const openAs = async (hall, role, page, rest = '') => open(hall.address(page, `${rest}#key=${await hall.key(role)}`));
  return { server, device, open, openAs };
}

export const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

export const gone = (page, selector) => page.locator(selector).first().waitFor({ state: 'detached' });

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

export const confirm = async (page, name) => page.getByRole('dialog').getByRole('button', { name, exact: true }).click();

/** Waits for a value that no element shows. */
export async function becomes(read, wanted) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return assert.deepEqual(await read(), wanted);
    } catch (unequal) {
      if (Date.now() > deadline) throw unequal;
      await pause(50);
    }
  }
}

/** Presses a desk's key once its command can be used. */
export async function hit(desk, key) {
  await desk.locator(`[aria-keyshortcuts="${key}"][aria-disabled="false"]`).waitFor();
  await desk.keyboard.press(key.toLowerCase());
}

/** Brings on the refresh that a page makes every 20 seconds. */
export async function refresh(page) {
  await page.clock.setSystemTime((await page.evaluate('Date.now()')) + 20_000);
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
}
