import assert from 'node:assert/strict';
import { test } from 'node:test';
import { clockOf } from './booking-hall.js';
import { booked, bookingHall, refused, seesRow, slot, startBooking } from './desk-booking-steps.js';
import { assertAccessible, inDialog, listOf } from './desk-steps.js';
import { plain } from './halls.js';
import { holdAnswer } from './mishaps.js';
import { becomes, confirm, gone, hit, press, refresh, rig, sees } from './rig.js';

const { server, openAs } = rig();
const deskAt = (hall) => openAs(hall, 'clerk', 'desk', '&windowId=1');
const names = (desk) => desk.locator('.agenda .ticket-link').allInnerTexts();

async function agendaOf(hall) {
  const desk = await deskAt(hall);
  await press(desk, 'Bookings');
  return desk;
}

async function find(desk, text) {
  await desk.getByLabel('Name, phone or code').fill(text);
  await press(desk, 'Find');
  await sees(desk, 'h2', text);
}

test('a hall without bookings shows none of it, and asks for none', async () => {
  const hall = await server.branch(plain);
  const desk = await deskAt(hall);
  await hall.take('GENERAL');
  await sees(desk, '.rows li', 'A001');
  const asked = await desk.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  assert.ok(asked.some((address) => address.includes('/tickets')));
  assert.doesNotMatch(asked.join(), /bookings|slots/);
  assert.doesNotMatch(await desk.locator('main').innerText(), /book/i);
});

test('Take offers no service that is by appointment only, and goes when all are', async () => {
  const hall = await bookingHall(server);
  const desk = await deskAt(hall);
  await press(desk, 'Take a number');
  assert.deepEqual(await desk.locator('[name=serviceType] option').allInnerTexts(), ['General', 'Repairs']);
  await confirm(desk, 'Back');
  await hall.put({ services: booked({ only: true }).services.slice(0, 2), windows: plain.windows.slice(0, 3) });
  await gone(desk, 'button:has-text("Take a number")');
});

test('the agenda shows any day, and follows what others do', async () => {
  const hall = await bookingHall(server);
  const desk = await agendaOf(hall);
  await sees(desk, '.state', 'No bookings on this day');
  const startTime = await hall.slotIn(600);
  const ana = await hall.book(startTime, { name: '<b>Ana</b>', partySize: 2, staffNote: '<i>Ramp</i>' });
  await seesRow(
    desk,
    new RegExp(`${clockOf(startTime)}.*<b>Ana</b>.*General · Party of 2 · Staff note: <i>Ramp</i>.*Booked`, 's'),
  );
  await hall.book(startTime, { name: 'Ben', overbook: true });
  await seesRow(desk, /Ben.*Overbooked/s);
  await hall.book(startTime, { name: 'Vera', serviceType: 'VIP' });
  await hall.change(ana, 'check-in');
  await seesRow(desk, /Ana.*Arrived/s);
  await sees(desk, '.agenda p', '2 still expected · 1 arrived');
  await becomes(() => names(desk), ['<b>Ana</b>', 'Ben', 'Vera']);
  await assertAccessible(desk);
  await desk.getByLabel('Only those still expected').check();
  await desk.getByLabel('Service').selectOption('General');
  await becomes(() => names(desk), ['Ben']);

  await hall.book(hall.time(3, '09:00'), { name: 'Cem' });
  await desk.getByLabel('Day', { exact: true }).fill(hall.day(3));
  await becomes(() => names(desk), ['Cem']);
  await hall.block(hall.time(3, '09:00'), hall.time(3, '10:00'));
  await refresh(desk);
  await seesRow(desk, /Cem.*Time is blocked/s);
  await press(desk, 'Today');
  await becomes(() => names(desk), ['Ben']);
});

test('a slow answer about one day is not shown under the next', async () => {
  const hall = await bookingHall(server);
  await hall.book(hall.time(1, '09:00'), { name: 'Ana' });
  await hall.book(hall.time(2, '09:00'), { name: 'Ben' });
  const desk = await agendaOf(hall);
  const hold = await holdAnswer(desk, `**/bookings?*day=${hall.day(1)}*`, 'GET');
  await press(desk, 'Next day');
  await becomes(() => hold.reached, true);
  await press(desk, 'Next day');
  await seesRow(desk, 'Ben');
  const answered = desk.waitForResponse(`**/bookings?*day=${hall.day(1)}*`);
  hold.release();
  await (await answered).finished();
  await assertAccessible(desk);
  assert.deepEqual(await names(desk), ['Ben']);
});

test('a booking is found by name, phone or code, on whichever day it is', async () => {
  const hall = await bookingHall(server);
  const { code } = await hall.book(hall.time(200, '09:00'), { name: 'José Silva', phone: '604 555 0100' });
  await hall.book(hall.time(1, '09:00'), { name: 'Rita Silva' });
  const desk = await agendaOf(hall);
  await find(desk, 'silva');
  await becomes(() => names(desk), ['Rita Silva', 'José Silva']);
  await assertAccessible(desk);
  for (const text of ['555-0100', `${code.slice(0, 4)}-${code.slice(4)}`.toLowerCase()]) {
    await find(desk, text);
    await becomes(() => names(desk), ['José Silva']);
  }
  await find(desk, '<b>Nobody</b>');
  await sees(desk, '.state', 'No booking from today on matches');
  await press(desk, 'Show the day');
  await sees(desk, '.state', 'No bookings on this day');
});

test('a clerk books for a caller, reads out the code, moves it and cancels it', async () => {
  // The server is started without --sms, so nothing is sent.
  const hall = await bookingHall(server, booked({}, { notices: { sms: { countryCodes: ['+1'] } } }));
  const desk = await agendaOf(hall);
  await startBooking(desk, '09:30', 'Ana');
  await inDialog(desk, 'Phone').fill('+1 604 555 0100');
  await inDialog(desk, 'reminders by text').check();
  await inDialog(desk, 'Party size').fill('3');
  await inDialog(desk, 'Staff note').fill('Needs a ramp');
  await assertAccessible(desk);
  const subscribed = desk.waitForResponse('**/bookings/subscribe');
  await confirm(desk, 'Book');
  assert.equal((await (await subscribed).json()).data.subscriptions[0].channel, 'sms');
  await sees(desk, 'dialog:has(.code)', /Ana.*General · .* at 09:30.*from 07:30 to 09:40.*Passport or ID card/s);
  const [made] = await hall.agenda(1);
  assert.equal((await desk.locator('.code').innerText()).replace(' ', ''), made.code);
  assert.deepEqual([made.partySize, made.staffNote, made.overbooked], [3, 'Needs a ramp', undefined]);
  await assertAccessible(desk);

  await confirm(desk, 'Move Ana');
  assert.ok(await slot(desk, '09:30').isDisabled());
  await confirm(desk, 'Move');
  await refused(desk, 'Choose a time');
  await slot(desk, '11:00').check();
  await assertAccessible(desk);
  await confirm(desk, 'Move');
  await sees(desk, '.toast', /Ana is now booked for .* at 11:00/);

  await press(desk, 'Next day');
  await press(desk, 'Cancel Ana');
  await inDialog(desk, 'Reason').fill('<b>Rang</b> to cancel');
  await assertAccessible(desk);
  await confirm(desk, 'Cancel booking');
  await seesRow(desk, /Reason: <b>Rang<\/b> to cancel.*Cancelled/s);
  await press(desk, 'Ana');
  await sees(desk, '.timeline', /Booked.*09:30.*Booking moved.*11:00.*Booking cancelled.*<b>Rang<\/b> to cancel/s);
  assert.deepEqual(await desk.getByRole('dialog').getByRole('button').allInnerTexts(), ['Close']);
});

test('a phone number that is wrong is corrected in the form, and one that cannot be texted keeps its booking', async () => {
  const hall = await bookingHall(server, booked({}, { notices: { sms: { countryCodes: ['+1'] } } }));
  const desk = await agendaOf(hall);
  await startBooking(desk, '09:30', 'Ana');
  await inDialog(desk, 'Phone').fill('none');
  await confirm(desk, 'Book');
  await refused(desk, 'Phone (optional):');
  await inDialog(desk, 'Phone').fill('+44 7700 900123');
  await inDialog(desk, 'reminders by text').check();
  await confirm(desk, 'Book');
  await sees(desk, 'dialog:has(.code)', 'The booking is made, but they will get no texts');
  assert.equal((await hall.agenda(1)).length, 1);
});

test('overbooking and waiving the notice each take a tick, for that slot alone', async () => {
  const hall = await bookingHall(server, booked({ minNoticeMinutes: 3 * 24 * 60, daysAhead: 5 }));
  await hall.book(hall.time(1, '09:00'));
  await hall.block(hall.time(1, '10:00'), hall.time(1, '10:30'));
  const desk = await agendaOf(hall);
  await startBooking(desk, '10:00 Blocked', 'Ana');
  await inDialog(desk, 'A manager has blocked it').check();
  await slot(desk, '09:00 Full Short notice').check();
  assert.equal(await inDialog(desk, 'Overbook this time').isChecked(), false);
  await inDialog(desk, 'Waive the notice').check();
  await confirm(desk, 'Book');
  assert.equal(await desk.locator('input:invalid').getAttribute('name'), 'overbook');
  await inDialog(desk, 'Overbook this time').check();
  await assertAccessible(desk);
  await confirm(desk, 'Book');
  await sees(desk, '.timeline', /09:00 · Overbooked/);

  await confirm(desk, 'Move Ana');
  await confirm(desk, 'Next free day');
  await becomes(() => desk.getByRole('dialog').getByLabel('Day', { exact: true }).inputValue(), hall.day(3));
  await desk.getByRole('dialog').getByLabel('Day', { exact: true }).fill(hall.day(6));
  await confirm(desk, 'Next free day');
  await sees(desk, 'dialog [role=status]', 'No later day');
  await slot(desk, '09:00 1 free Not open yet').check();
  await inDialog(desk, 'cannot book this far ahead').check();
  await confirm(desk, 'Move');
  await becomes(async () => (await hall.agenda(6)).map(({ name, overbooked }) => [name, overbooked]), [['Ana', undefined]]);
});

test('someone who checks in early gets a number and no place in line, and shows their time at the window', async () => {
  const hall = await bookingHall(server);
  const startTime = await hall.slotIn(600);
  const clock = clockOf(startTime);
  await hall.book(startTime, { name: 'Ana' });
  const desk = await agendaOf(hall);
  await press(desk, 'Check in Ana');
  await sees(desk, 'dialog', new RegExp(`Number A001.*They are early, and will be called at about ${clock}`, 's'));
  await assertAccessible(desk);
  await confirm(desk, 'Print');
  await becomes(() => desk.evaluate(() => window.printed.length), 1);
  assert.doesNotMatch(await desk.evaluate(() => window.printed[0]), /next|ahead/);

  await hall.take('GENERAL');
  await gone(desk, 'dialog');
  await desk.keyboard.press('n');
  await sees(desk, '.toast', 'typing');
  await press(desk, 'Window 1');
  await listOf(desk, 'General')
    .getByText(new RegExp(`A002.*Here early.*A001.*Booked for ${clock}`, 's'))
    .waitFor();
  await assertAccessible(desk);
  await press(desk, 'Call A001');
  await sees(desk, '.face', new RegExp(`Booked for ${clock}.*A001`, 's'));
});

test('someone who is on time has a place in line, and a latecomer is told and marked', async () => {
  const hall = await bookingHall(server, booked({ slotMinutes: 1, lateMinutes: 0 }));
  const startTime = await hall.slotIn(5);
  const ana = await hall.book(startTime, { name: 'Ana' });
  await hall.put(booked({ slotMinutes: 1 }));
  await hall.book(await hall.slotIn(-120), { name: 'Ben' });
  const desk = await agendaOf(hall);
  await press(desk, 'Check in Ben');
  await sees(desk, 'dialog', /Number A001.*Booked for.*You are next/s);
  await confirm(desk, 'Close');

  // Slots start on the minute, and the server's clock is the real one.
  await desk.locator('.agenda li', { hasText: 'Did not come' }).waitFor({ timeout: 90_000 });
  await press(desk, 'Check in Ana');
  await sees(
    desk,
    'dialog',
    new RegExp(`Number A002.*late for ${clockOf(startTime)}, and have joined the line as a walk-in`, 's'),
  );
  assert.equal((await hall.booking(ana)).late, true);
  await confirm(desk, 'Close');
  await seesRow(desk, /Ana.*Arrived late/s);
  await press(desk, 'Window 1');
  await sees(desk, '.rows li', /A002.*Late for/s);
  await hit(desk, 'N');
  await sees(desk, '.face', /Booked for.*A001/s);
});
