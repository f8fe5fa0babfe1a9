import assert from 'node:assert/strict';
import { test } from 'node:test';
import { plain, restaurant } from './halls.js';
import { openKiosk, scan, tap, type } from './kiosk-steps.js';
import { inSight, loseAnswers } from './mishaps.js';
import { becomes, gone, rig, sees } from './rig.js';

const { server, device } = rig();
const banquets = { ...restaurant, services: restaurant.services.with(2, { ...restaurant.services[2], maxParty: 30 }) };

const kioskOf = async (hall) => openKiosk(await device(), hall);

async function loseTake(kiosk) {
  const mend = await loseAnswers(kiosk, '**/tickets/take');
  await tap(kiosk, /General/);
  await sees(kiosk, '.outcome', /General\s*No answer came/);
  await mend();
}

test('after a lost answer the next visitor gets a number of their own, however the last one left', async () => {
  const hall = await server.branch(plain);
  const kiosk = await kioskOf(hall);
  const leavings = [() => tap(kiosk, 'Back'), () => kiosk.clock.fastForward(20_000), () => kiosk.reload()];
  for (const [index, leave] of leavings.entries()) {
    await loseTake(kiosk);
    await leave();
    await tap(kiosk, /General/);
    await sees(kiosk, '.issued', `A00${2 * index + 2}`);
    await tap(kiosk, 'Done');
  }
});

test('Try again gives the visitor their one number, as it stands now', async () => {
  const hall = await server.branch(plain);
  const kiosk = await kioskOf(hall);
  await loseTake(kiosk);
  await hall.at(1, 'call-next');
  await hall.at(1, 'miss');
  await tap(kiosk, 'Try again');
  await sees(kiosk, '.outcome', /You missed your call.*A001/s);
  assert.doesNotMatch((await kiosk.evaluate('printed')).join(), /You are next/);
  await tap(kiosk, 'Rejoin the line');
  await sees(kiosk, 'h1', 'You are back in line');
  assert.deepEqual(await hall.waiting(), ['A001']);
});

test('a scan whose answer is lost has one effect, and a later scan has its own', async () => {
  const hall = await server.branch(plain);
  const kiosk = await kioskOf(hall);
  const ticket = await hall.take('GENERAL');
  const miss = () => hall.at(1, 'call-next').then(() => hall.at(1, 'miss'));
  await miss();
  const mend = await loseAnswers(kiosk, '**/tickets/check-in');
  await scan(kiosk, hall.phoneOf(ticket));
  await sees(kiosk, '[role=alert]', 'No answer came');
  await mend();
  await miss();
  await tap(kiosk, 'Try again');
  await sees(kiosk, 'h1', 'You missed your call');
  await scan(kiosk, hall.phoneOf(ticket));
  await sees(kiosk, 'h1', 'You are back in line');
});

test('a scan is never a party’s size, and a typed size is never a scan or the next visitor’s', async () => {
  const hall = await server.branch(banquets);
  const kiosk = await kioskOf(hall);
  const size = kiosk.getByLabel('A larger party');
  await size.click();
  await scan(kiosk, 'A14');
  await sees(kiosk, '[role=alert]', 'not a ticket');
  await tap(kiosk, 'Back');
  await size.fill('2');
  await type(kiosk, '4006381333931');
  assert.equal(await size.inputValue(), '2');
  await kiosk.clock.fastForward(20_000);
  await becomes(() => size.inputValue(), '');

  await kiosk.clock.fastForward(700);
  await size.click();
  const slips = [...'123', 'Backspace', 'Backspace', ...'45', 'Backspace', 'Backspace', ...'67', 'Backspace', 'Backspace'];
  await type(kiosk, [...slips, '5', 'Enter'], 100);
  await sees(kiosk, '.stub', /Party of 15\s*L001/);
});

test('another branch’s slip, a wrong one and an ended one are told apart in words', async () => {
  const [hall, other] = [await server.branch(plain), await server.branch(plain)];
  const kiosk = await kioskOf(hall);
  await scan(kiosk, other.phoneOf(await other.take('VIP')));
  await sees(kiosk, '[role=alert]', 'Ticket V001 is for another branch');
  const ticket = await hall.take('GENERAL');
  await scan(kiosk, hall.phoneOf({ ...ticket, ticketToken: 'torn' }));
  await sees(kiosk, '[role=alert]', 'This ticket is not known here');
  await server.api('POST', '/tickets/cancel', { ticketId: ticket.ticketId });
  await scan(kiosk, hall.phoneOf(ticket));
  await sees(kiosk, '.outcome', /Ticket cancelled.*A001.*will not be called/s);
});

test('its own visitor can print a slip again, and sees it called; nothing of it is left for the next', async () => {
  const hall = await server.branch({ ...plain, windows: [{ windowId: 1, name: 'Lab', serviceTypes: ['GENERAL'] }] });
  const kiosk = await kioskOf(hall);
  await tap(kiosk, /General/);
  await tap(kiosk, 'Print again');
  assert.deepEqual(await kiosk.evaluate('printed.map((slip) => slip.includes("A001"))'), [true, true]);
  await hall.at(1, 'call-next');
  await sees(kiosk, '.outcome', /It’s your turn.*Window 1 · Lab/s);
  await tap(kiosk, 'Done');
  await sees(kiosk, '.service');
  assert.equal(await kiosk.locator('#slip').textContent(), '');
});

test('a party whose line is closed cannot be chosen', async () => {
  const hall = await server.branch(banquets);
  const kiosk = await kioskOf(hall);
  await server.api('POST', '/lines/pause', { branchId: hall.branchId, serviceType: 'MEDIUM' });
  const closed = () => kiosk.locator('.party [aria-disabled=true]').allInnerTexts();
  await becomes(closed, ['3', '4']);
  await kiosk.getByRole('button', { name: '3' }).click({ force: true });
  await sees(kiosk, '.toast', 'Medium table · Paused');
  await server.api('POST', '/lines/pause', { branchId: hall.branchId });
  await becomes(async () => (await closed()).length, 13);
  await sees(kiosk, '.lead', 'No numbers are being given');
});

test('eight services fit at 1280×800, and a button leads to those that do not', async () => {
  const services = [...'ABCDEFGHIJKLMNOP'].map((prefix) => ({
    serviceType: prefix,
    prefix,
    name: `Residence permits, renewals and replacements ${prefix}`,
  }));
  const hall = await server.branch({ ...plain, services: services.slice(0, 8), windows: [{ windowId: 1, serviceTypes: ['A'] }] });
  const kiosk = await kioskOf(hall);
  const buttons = kiosk.locator('.service');
  assert.deepEqual(await Promise.all((await buttons.all()).map(inSight)), Array(8).fill(true));
  assert.equal(await kiosk.locator('.more').count(), 0);
  await hall.put({ services: services.slice(0, 12) });
  await tap(kiosk, 'More services below');
  await gone(kiosk, '.more');
  assert.ok(await inSight(buttons.nth(11)));
});
