import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { bookingHall, bookToMiss, takingBookings } from './appointments.js';
import { clockOf } from './booking-hall.js';
import { assertAccessible } from './desk-steps.js';
import { plain } from './halls.js';
import { openKiosk, scan, tap, type } from './kiosk-steps.js';
import { inSight, loseAnswers } from './mishaps.js';
import { becomes, rig, sees } from './rig.js';

const { server, device } = rig();
const kioskOf = async (hall) => openKiosk(await device(), hall);
const printed = (kiosk) => kiosk.evaluate('printed');

/** Its time passes while the other tests run. */
let late;
before(async () => {
  // A file's hooks start together, so the server may not be up yet.
  await becomes(async () => (await fetch(`${server.url}/healthz`)).ok, true);
  late = await bookToMiss(server);
});

/** The page's clock stands still but for the gaps, so that a busy machine does not slow the keys. */
async function keysApart(kiosk, text, gapMs) {
  await kiosk.clock.pauseAt((await kiosk.evaluate('Date.now()')) + 3000);
  for (const key of [...text, 'Enter']) {
    await type(kiosk, [key]);
    await kiosk.clock.runFor(gapMs);
  }
  await kiosk.clock.resume();
}

async function typeCode(kiosk, code) {
  await tap(kiosk, 'I have an appointment');
  await kiosk.getByLabel('Booking code').fill(code);
  await tap(kiosk, 'Check in');
}

test('a scanned code gives a slip with the booked time and no place in line; scanning again gives the same ticket', async () => {
  const hall = await bookingHall(server);
  await hall.take('GENERAL');
  const booking = await hall.book(hall.soon());
  const kiosk = await kioskOf(hall);
  const told = new RegExp(`A002\\s*Booked for ${clockOf(booking.startTime)}\\s*You will be called at about that time`);
  for (const times of [1, 2]) {
    await scan(kiosk, booking.code);
    await becomes(async () => (await printed(kiosk)).length, times);
    await sees(kiosk, '.outcome', told);
  }
  assert.match((await printed(kiosk))[0], told);
  assert.doesNotMatch((await printed(kiosk))[0], /ahead|next|No window/);
  assert.deepEqual(await hall.waiting(), ['A001', 'A002']);
  await tap(kiosk, 'Done');
  await sees(kiosk, '.service');
  assert.equal(await kiosk.locator('#slip').textContent(), '');
});

test('a mistyped code can be put right, in any case and at any speed', async () => {
  const hall = await bookingHall(server);
  const { code } = await hall.book(hall.soon());
  const kiosk = await kioskOf(hall);
  const field = kiosk.getByLabel('Booking code');
  await typeCode(kiosk, 'abc');
  await sees(kiosk, '.fault', 'has eight letters and digits');
  await field.fill('zzzz zzzz');
  await tap(kiosk, 'Check in');
  await sees(kiosk, '.fault', 'No appointment at this branch has that code');
  assert.equal(await field.inputValue(), 'zzzz zzzz');
  await field.fill('');
  await keysApart(kiosk, `${code.slice(0, 4)}-${code.slice(4)}`.toLowerCase(), 100);
  await sees(kiosk, '.outcome', /You are checked in.*A001/s);
});

test('too early, cancelled, another branch’s and no code at all are told apart, and give no ticket', async () => {
  const [hall, other] = [await bookingHall(server), await bookingHall(server)];
  const cancelled = await hall.book(hall.soon());
  await hall.change(cancelled, 'cancel', { reason: 'A private matter' });
  const kiosk = await kioskOf(hall);
  const cases = [
    [(await hall.book(hall.tomorrow('10:00'))).code, /too early to check in\. Your appointment is on \w+day.* at 10:00.*08:30/],
    [cancelled.code, /^\s*This appointment was cancelled\. Please book again, or ask our staff\.\s*$/],
    [(await other.book(other.soon())).code, 'No appointment at this branch has that code'],
    ['4006381333931', 'neither a ticket nor an appointment'],
  ];
  for (const [code, words] of cases) {
    await scan(kiosk, code);
    await sees(kiosk, '[role=alert]', words);
  }
  assert.deepEqual([await hall.waiting(), await printed(kiosk)], [[], []]);
});

test('after a lost answer, Try again gives the one ticket as it stands now', async () => {
  const hall = await bookingHall(server);
  const { code } = await hall.book(hall.soon());
  const kiosk = await kioskOf(hall);
  const mend = await loseAnswers(kiosk, '**/bookings/check-in');
  await typeCode(kiosk, code);
  await sees(kiosk, '[role=alert]', 'No answer came');
  await mend();
  await hall.at(1, 'call-next');
  await tap(kiosk, 'Try again');
  await sees(kiosk, '.outcome', /It’s your turn.*A001.*Window 1/s);
  assert.deepEqual(await hall.waiting(), []);
});

test('a code that is left behind does not reach the next visitor, however the last one left', async () => {
  const hall = await bookingHall(server);
  const [left, next] = [await hall.book(hall.soon()), await hall.book(hall.soon())];
  const kiosk = await kioskOf(hall);
  const field = kiosk.getByLabel('Booking code');
  await tap(kiosk, 'I have an appointment');
  for (const leave of [() => tap(kiosk, 'Back'), () => kiosk.clock.fastForward(20_000), () => kiosk.reload()]) {
    await field.fill(left.code);
    await leave();
    await tap(kiosk, 'I have an appointment');
    assert.equal(await field.inputValue(), '');
  }
  await field.fill(left.code);
  await keysApart(kiosk, next.code, 10);
  await sees(kiosk, '.outcome', `Booked for ${clockOf(next.startTime)}`);
  assert.equal((await hall.booking(left)).status, 'BOOKED');
});

test('a code scanned into someone’s name field checks in, and a typed name that looks like a code is a name', async () => {
  const hall = await bookingHall(server, { ...takingBookings(), rules: { askName: 'required' } });
  const booking = await hall.book(hall.soon(), { name: 'Ada' });
  const kiosk = await kioskOf(hall);
  await tap(kiosk, /General/);
  await kiosk.getByLabel('Name').fill('Half a na');
  await keysApart(kiosk, booking.code, 10);
  await sees(kiosk, '.outcome', /You are checked in.*A001/s);
  await tap(kiosk, 'Done');
  await tap(kiosk, /General/);
  await kiosk.getByLabel('Name').click();
  await keysApart(kiosk, 'MARGARET', 100);
  await sees(kiosk, '.outcome', /Your number.*A002/s);
});

test('the way in for appointments leaves room for three services, or eight, at 1280×800', async () => {
  for (const count of [3, 8]) {
    const services = [...'ABCDEFGH'.slice(0, count)].map((prefix) => ({
      serviceType: prefix,
      prefix,
      booking: { slotMinutes: 20, perSlot: 1 },
    }));
    const hall = await bookingHall(server, { ...takingBookings(), services, windows: [{ windowId: 1, serviceTypes: ['A'] }] });
    const kiosk = await kioskOf(hall);
    const buttons = await kiosk.locator('.appointment, .service').all();
    assert.deepEqual(await Promise.all(buttons.map(inSight)), Array(count + 1).fill(true));
    assert.equal(await kiosk.locator('.more').count(), 0);
  }
});

test('a service by appointment gives no number; without bookable services nothing is offered, and a booking still gets in', async () => {
  const hall = await bookingHall(server);
  const booking = await hall.book(hall.soon());
  const kiosk = await kioskOf(hall);
  await sees(kiosk, '.service[aria-disabled=true]', /Repairs.*By appointment only/s);
  await kiosk.getByRole('button', { name: /Repairs/ }).click({ force: true });
  await hall.put(plain);
  await becomes(() => kiosk.locator('.appointment').count(), 0);
  assert.deepEqual(await hall.waiting('REPAIR'), []);
  await scan(kiosk, booking.code);
  await sees(kiosk, '.outcome', /You are checked in.*A001/s);
});

test('a latecomer is told why a paused line is shut to them, and then that they have joined as a walk-in', async () => {
  const { hall, booking, passed } = late;
  await passed();
  await becomes(async () => (await hall.booking(booking)).status, 'NO_SHOW');
  await hall.take('GENERAL');
  const kiosk = await kioskOf(hall);
  await server.api('POST', '/lines/pause', { branchId: hall.branchId });
  await scan(kiosk, booking.code);
  await sees(kiosk, '[role=alert]', /Your booked time has passed.*This line is paused/);
  await server.api('POST', '/lines/resume', { branchId: hall.branchId });
  await scan(kiosk, booking.code);
  const told = new RegExp(`A002\\s*You came too late for ${clockOf(booking.startTime)}.*as a walk-in\\.\\s*1 ahead of you`, 's');
  await sees(kiosk, '.outcome', told);
  assert.match((await printed(kiosk))[0], told);
  assert.ok(await inSight(kiosk.getByRole('button', { name: 'Done' })));
  await assertAccessible(kiosk);
});
