import assert from 'node:assert/strict';
import { test } from 'node:test';
import { plain, restaurant } from './halls.js';
import { becomes, press, rig, sees } from './rig.js';

const { server, open, openAs } = rig();
const general = (kiosk) => kiosk.getByRole('button', { name: /General/ });

/** A scanner types without pause, however busy this machine is. */
const scan = (kiosk, text) =>
  kiosk.evaluate((text) => {
    for (const key of [...text, 'Enter']) document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  }, text);

test('a double tap gives one ticket and one slip, which fits both widths of paper', async () => {
  const hall = await server.branch(plain);
  const kiosk = await openAs(hall, 'kiosk', 'kiosk');
  await general(kiosk).evaluate((button) => [button.click(), button.click()]);
  await sees(kiosk, '.issued', 'A001');
  assert.deepEqual(await hall.waiting(), ['A001']);
  const printed = await kiosk.evaluate('printed');
  assert.equal(printed.length, 1);
  assert.match(printed[0], /Riverside.*General.*A001.*You are next/s);

  await kiosk.emulateMedia({ media: 'print' });
  const pixels = (mm) => Math.round((mm * 96) / 25.4);
  for (const [paperMm, printableMm] of [
    [58, 48],
    [80, 72],
  ]) {
    await kiosk.setViewportSize({ width: pixels(paperMm), height: 600 });
    assert.ok((await kiosk.locator('#slip').evaluate((slip) => slip.scrollWidth)) <= pixels(printableMm) + 1);
    assert.ok((await kiosk.locator('#slip .qr').boundingBox()).width >= pixels(35));
    assert.equal(await kiosk.locator('.kiosk').isVisible(), false);
  }
});

test('a take whose answer is lost is retried, and still gives one ticket', async () => {
  const hall = await server.branch(plain);
  const kiosk = await openAs(hall, 'kiosk', 'kiosk');
  await kiosk.route('**/tickets/take', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await general(kiosk).click();
  await sees(kiosk, '.stub .qr');
  assert.deepEqual(await hall.waiting(), ['A001']);
});

test('it is paired once, refuses a staff key, and asks again when its key is revoked', async () => {
  const hall = await server.branch(plain);
  const kiosk = await open(`${server.url}/kiosk`);
  await kiosk.getByLabel('Key').fill(await hall.key('manager'));
  await press(kiosk, 'Continue');
  await sees(kiosk, '[role=alert]', 'This page needs: Kiosk');
  const { key, keyId } = await server.api('POST', '/keys', { role: 'kiosk', branchId: hall.branchId });
  await kiosk.getByLabel('Key').fill(` ${key} `);
  await press(kiosk, 'Continue');
  await sees(kiosk, '.code');

  const rebooted = await kiosk.context().newPage();
  await rebooted.goto(`${server.url}/kiosk`);
  await press(rebooted, '中文');
  await sees(rebooted, 'h1', '请取号');
  await sees(rebooted, '.code');
  // The code's own refresh must not be the first to meet the revoked key.
  await rebooted.route('**/on-site-code', (route) => route.abort());
  await server.api('DELETE', `/keys/${keyId}`);
  await general(rebooted).click();
  await sees(rebooted, '[role=alert]', 'revoked');
});

test('scanning a slip checks in, or rejoins; anything else is refused', async () => {
  const hall = await server.branch({ ...plain, rules: { requireCheckIn: true, checkInOnSite: true } });
  const kiosk = await openAs(hall, 'kiosk', 'kiosk');
  const ticket = await hall.take('GENERAL', {}, '');
  await sees(kiosk, '.code');
  await scan(kiosk, hall.phoneOf({ ...ticket, ticketToken: `${ticket.ticketToken}x` }));
  await sees(kiosk, 'h1', 'Sorry');
  await scan(kiosk, hall.phoneOf(ticket));
  await sees(kiosk, 'h1', 'You are checked in');
  await hall.at(1, 'call-next');
  await hall.at(1, 'miss');
  await scan(kiosk, hall.phoneOf(ticket));
  await sees(kiosk, 'h1', 'You are back in line');
  await becomes(hall.waiting, ['A001']);
  await scan(kiosk, '4006381333931');
  await sees(kiosk, '[role=alert]', 'not a ticket');
});

test('a party’s size picks its line', async () => {
  const kiosk = await openAs(await server.branch(restaurant), 'kiosk', 'kiosk');
  await press(kiosk, '3');
  await sees(kiosk, '.stub', /Party of 3\s*M001/);
});

test('a paused line says why, and gives no ticket', async () => {
  const hall = await server.branch(plain);
  const kiosk = await openAs(hall, 'kiosk', 'kiosk');
  await server.api('POST', '/lines/pause', {
    branchId: hall.branchId,
    serviceType: 'GENERAL',
    reason: 'Fire drill',
    forSeconds: 600,
  });
  await sees(kiosk, '.service[aria-disabled=true]', /Paused · Fire drill · opens .*\d\d:\d\d/);
});
