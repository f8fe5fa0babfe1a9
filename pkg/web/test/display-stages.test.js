import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sizes } from './browser.js';
import { clinic, crowdedClinic, serve } from './halls.js';
import { becomes, gone, rig, sees } from './rig.js';

const { server, open } = rig();

test('a masked name shows and is never spoken; each stage’s call is announced, and a window has its own line', async () => {
  const twice = { ...clinic.services[0], then: ['REGISTRATION', 'DOCTOR'] };
  const hall = await server.branch({ ...clinic, services: clinic.services.with(0, twice) });
  const ticket = await hall.take('REGISTRATION', { name: 'Maria Garcia' });
  const display = await open(hall.address('display'));
  await sees(display, '.call.idle');
  const outlooks = await display.locator('.outlook').allInnerTexts();
  assert.deepEqual(outlooks.map(Boolean), [true, false, false, false]);
  const call = 'A001, please go to window 1, Front desk';
  await hall.at(1, 'call-next');
  await sees(display, '.call', /A001\s*M\*\*\* G\*\*\*\s*Window 1/);
  await becomes(() => display.evaluate('spoken'), [call]);
  await hall.at(1, 'finish');
  await hall.at(1, 'call-next');
  await becomes(() => display.evaluate('spoken'), [call, call]);

  await hall.at(1, 'finish', { toWindowId: 3 });
  await sees(display, '.windows li', /Room B\s*Free\s*Next\s*A001/);
  await sees(display, '.lines li', /Doctor\s*1 waiting/);
  await sees(await open(hall.address('display', '&windowId=3')), '.lines li', /For this window\s*Next\s*A001/);
  await serve(hall, 3);
  await server.api('POST', '/tickets/rate', { ticketId: ticket.ticketId, stars: 5 }, ticket.ticketToken);
  await hall.take('REGISTRATION');
  await sees(display, '.next', 'A002');
  await gone(display, '.window-next');
  assert.equal(await display.locator('.stale').count(), 0);
});

/** The parts that reach out of their panel or their row. */
const spilling = (display) =>
  display.evaluate(() =>
    [...document.querySelectorAll('.call > p, .also li, .window-name, .window-ticket, .window-next b:first-of-type')]
      .filter((part) => {
        const [inner, outer] = [part, part.closest('.window-next, .windows li, .call')].map((box) => box.getBoundingClientRect());
        // A line's box is taller than its digits.
        const blank = Number.parseFloat(getComputedStyle(part).fontSize) / 8;
        const beyond = [
          outer.top - inner.top - blank,
          inner.bottom - outer.bottom - blank,
          outer.left - inner.left,
          inner.right - outer.right,
        ];
        return Math.max(...beyond) > 0;
      })
      .map((part) => part.textContent),
  );

test('names and windows’ own lines fit, with few windows and with many', async () => {
  for (const [windows, calling] of [
    [6, 1],
    [6, 4],
    [12, 8],
  ]) {
    const display = await open((await crowdedClinic(server, windows, calling)).address('display'));
    await sees(display, '.call-person');
    await display.evaluate(() => document.fonts.ready);
    assert.equal(await display.locator('.window-next').count(), windows);
    for (const size of [sizes.television, sizes.desktop, { width: 540, height: 960 }, { width: 1024, height: 768 }]) {
      await display.setViewportSize(size);
      assert.deepEqual(await spilling(display), [], `${windows} windows, ${calling} calling, at ${size.width}`);
    }
  }
});
