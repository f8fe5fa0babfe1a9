import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import axe from 'axe-core';
import { addDays, withBookings } from './booking-hall.js';
import { sizes } from './browser.js';
import { plain } from './halls.js';
import { holdAnswer, inSight, loseAnswers } from './mishaps.js';
import { loseAnswers as loseWrites, save, setting, turnTo } from './office-steps.js';
import { becomes, confirm, gone, press, refresh, rig, sees } from './rig.js';

const { server, open, openAs } = rig();

const usual = { slotMinutes: 30, perSlot: 3, hours: { open: [{ from: '09:00', to: '12:00' }] } };
const described = (booking) => ({ ...plain, services: [{ ...plain.services[0], booking }, ...plain.services.slice(1)] });

/** A hall whose General takes bookings. They are made for a week from today, which is always in next week's calendar. */
async function bookable(booking = usual, timeZone = plain.timeZone) {
  const hall = await withBookings(server, { ...described(booking), timeZone });
  const day = hall.day(7);
  const at = (clock) => hall.time(7, clock);
  return {
    ...hall,
    today: hall.day(0),
    day,
    slots: (from = day) => hall.slots({ all: true, from }),
    book: (clock, name, rest) => hall.book(at(clock), { name, ...rest }),
    block: (from, to) => hall.block(at(from), at(to)),
    unblock: ({ blockId }) => server.api('POST', '/slots/unblock', { branchId: hall.branchId, blockId }),
    move: (booking, clock) => hall.change(booking, 'reschedule', { startTime: at(clock) }),
    settings: async () => (await hall.get()).services[0].booking,
    slot: (office, clock) => office.getByRole('button', { name: `${day} ${clock}:` }),
  };
}

const read = ({ bookingId }) => server.api('GET', `/bookings/${bookingId}`);
const fates = (bookings) => Promise.all(bookings.map((booking) => read(booking).then((now) => now.cancelReason ?? now.status)));
const cancel = ({ bookingId }, reason) => server.api('POST', '/bookings/cancel', { bookingId, reason });
const giveReason = (office, reason) => office.getByLabel('Reason, for the customer').fill(reason);

async function nextWeek(office) {
  await turnTo(office, 'Bookings');
  await press(office, 'Next week');
  return office;
}
const calendarOf = async (hall) => nextWeek(await openAs(hall, 'manager', 'office'));

async function unfoldBookings(office) {
  await turnTo(office, 'Services');
  await office.locator('summary', { hasText: 'General' }).click();
  await office
    .locator('summary', { hasText: /^Bookings$/ })
    .first()
    .click();
  return office;
}
const settingsOf = async (hall) => unfoldBookings(await openAs(hall, 'manager', 'office'));
const box = (office, name) => setting(office, `services[0].booking${name ? `.${name}` : ''}`);

/** Three bookings in a block. */
async function stranded() {
  const hall = await bookable();
  const bookings = [await hall.book('09:00', 'Ana'), await hall.book('09:30', 'Ben'), await hall.book('10:00', 'Cy')];
  const block = await hall.block('09:00', '10:30');
  const office = await calendarOf(hall);
  await sees(office, '.misfits', 'Cy');
  return { hall, bookings, block, office };
}

test('a hall without bookings shows none of them and asks for none', async () => {
  const office = await openAs(await server.branch(plain), 'manager', 'office');
  const asked = [];
  office.on('request', (request) => /bookings|slots|source/.test(request.url()) && asked.push(request.url()));
  await turnTo(office, 'Reports');
  await sees(office, '.figures', 'Tickets');
  await turnTo(office, 'Notices');
  await setting(office, 'notices.everyPlaces').fill('5');
  await save(office);
  assert.doesNotMatch(await office.locator('.office').textContent(), /book/i);
  await turnTo(office, 'Webhooks and failures');
  await press(office, 'New webhook');
  assert.doesNotMatch(await office.locator('.single-events').textContent(), /book/i);
  assert.deepEqual(asked, []);
});

test('every booking setting can be set, and saving others loses none', async () => {
  const hall = await bookable(null);
  const office = await settingsOf(hall);
  await box(office).check();
  await box(office, 'slotMinutes').fill('');
  await box(office, 'perSlot').fill('');
  await press(office, 'Save');
  await sees(office, '.save-bar', 'Services › General › Bookings › Length of a slot');
  const numbers = {
    slotMinutes: 20,
    perSlot: 4,
    minNoticeMinutes: 0,
    daysAhead: 14,
    earlyMinutes: 0,
    lateMinutes: 5,
    headStartSeconds: 0,
    maxPerCustomer: 2,
  };
  for (const [name, value] of Object.entries(numbers)) await box(office, name).fill(String(value));
  await box(office, 'only').check();
  await box(office, 'remindBeforeMinutes').fill('120\n0');
  await office.getByText('Hours for bookings').click();
  await box(office, 'hours.open').getByRole('button', { name: 'Add opening time' }).click();
  await press(office, 'Save');
  await sees(office, '.save-bar', 'Reminders (minutes before)');
  await box(office, 'remindBeforeMinutes').fill('120\n15');
  await save(office);
  const hours = { open: [{ days: ['mon', 'tue', 'wed', 'thu', 'fri'], from: '09:00', to: '17:00' }] };
  const wanted = { ...numbers, only: true, hours, remindBeforeMinutes: [120, 15] };
  assert.deepEqual(await hall.settings(), wanted);
  await sees(office, 'nav a', 'Bookings');

  await box(office).uncheck();
  await box(office).check();
  await office.getByLabel('Send reminders').uncheck();
  await save(office);
  const next = await openAs(hall, 'manager', 'office');
  await turnTo(next, 'Notices');
  await next.getByRole('checkbox', { name: 'Reminder of a booking' }).check();
  await next.getByText('In English').click();
  const english = { booked: 'Code {code}', moved: 'Now {bookedTime}', reminder: 'On {bookedDate}', bookingCancelled: '{reason}' };
  for (const [kind, text] of Object.entries(english)) await setting(next, `notices.english.${kind}`).fill(text);
  await save(next);
  assert.deepEqual(await hall.settings(), { ...wanted, remindBeforeMinutes: [] });
  assert.deepEqual((await hall.get()).notices, { off: ['reminder'], english });
});

test('two managers’ booking settings are merged, and turning them off under another’s edit is a clash', async () => {
  const hall = await bookable();
  const office = await settingsOf(hall);
  await box(office, 'perSlot').fill('5');
  await hall.put(described({ ...usual, remindBeforeMinutes: [] }));
  await press(office, 'Save');
  await sees(office, '.save-bar', 'Someone else saved first');
  await save(office);
  assert.deepEqual(await hall.settings(), { ...usual, perSlot: 5, remindBeforeMinutes: [] });

  await box(office, 'perSlot').fill('6');
  await hall.put(described(undefined));
  await press(office, 'Save');
  await sees(office, 'dialog .clash', /General › Bookings.*Places in a slot: 6/s);
  await office.getByLabel('Keep mine').check();
  await confirm(office, 'Continue');
  await save(office);
  assert.deepEqual(await hall.settings(), { ...usual, perSlot: 6, remindBeforeMinutes: [] });
});

test('settings that can give no slot are pointed out in the form’s words', async () => {
  const office = await settingsOf(await bookable());
  await box(office, 'slotMinutes').fill('240');
  await box(office, 'daysAhead').fill('0');
  await box(office, 'minNoticeMinutes').fill('4000');
  await save(office);
  await sees(office, '.warning-bar', 'never open for as long as one slot');
  await sees(office, '.warning-bar', 'longer than the days ahead');
});

test('a webhook can be sent the events of bookings', async () => {
  const office = await openAs(await bookable(), 'manager', 'office');
  await turnTo(office, 'Webhooks and failures');
  await press(office, 'New webhook');
  await office.locator('dialog summary').first().click();
  const names = await office.locator('.single-events label:has([name^=BOOKING], [name=QUEUE_DUE])').allInnerTexts();
  assert.deepEqual(names, ['Booked time came', 'Booked', 'Booking moved', 'Booking cancelled', 'Booking not kept']);
});

test('the calendar shows how full each slot and day is, and a slot’s bookings as text', async () => {
  const hall = await bookable();
  await hall.book('09:00', '<img src=x onerror=alert(1)>', { remark: '<b>soon</b>' });
  for (const name of ['A', 'B', 'C', 'D']) await hall.book('10:00', name, { overbook: true });
  await cancel(await hall.book('09:00', 'Gone'), 'Ill');
  const office = await calendarOf(hall);
  await office.getByRole('button', { name: `${hall.day.slice(5)}: 5/18 booked` }).focus();
  await sees(office, '.slot.over', '4/3');
  await office.keyboard.press('ArrowDown');
  await office.keyboard.press('Enter');
  await sees(office, '.chosen', /09:00–09:30\s*1\/3 booked.*<img src=x.*<b>soon<\/b>/s);
  await sees(office, '.chosen .booking', /Gone.*Cancelled.*Ill/s);
  assert.equal(await office.locator('.chosen .booking').count(), 2);
  await press(office, 'Close');
  assert.match(await office.locator(':focus').getAttribute('aria-label'), /09:00: 1\/3/);

  await hall.book('11:00', 'New');
  await hall.block('11:30', '12:00');
  await refresh(office);
  await office.getByRole('button', { name: `${hall.day} 11:30: 0/3 booked, Blocked` }).waitFor();
  await office.getByRole('button', { name: `${hall.day.slice(5)}: 6/15 booked` }).click();
  await becomes(() => office.locator('.chosen .booking').count(), 7);
});

test('a slow week does not take the place of the one chosen after it, and the calendar follows the settings', async () => {
  const hall = await bookable();
  const office = await calendarOf(hall);
  await hall.slot(office, '09:00').waitFor();
  const held = await holdAnswer(office, '**/slots?*', 'GET');
  await press(office, 'Next week');
  await becomes(() => held.reached, true);
  await press(office, 'Previous week');
  await hall.slot(office, '09:00').waitFor();
  held.release();
  await hall.slot(office, '09:30').click();
  await sees(office, '.chosen', `${hall.day} 09:30–10:00`);

  await hall.put({
    services: [plain.services[0], { ...plain.services[1], booking: { ...usual, perSlot: 9 } }, plain.services[2]],
  });
  await sees(office, '.slot', '0/9');
  assert.equal(await office.locator('.chosen').count(), 0);
  await hall.put(described(undefined));
  await sees(office, '.state', 'No service takes bookings');
});

test('the hour that comes twice when clocks go back has two slots, and one can be blocked alone', async () => {
  const hours = { open: [{ days: ['sun'], from: '00:00', to: '03:00' }] };
  const hall = await bookable({ ...usual, slotMinutes: 60, hours }, 'Europe/London');
  const days = Array.from({ length: 380 }, (_, index) => addDays(hall.day, index));
  const change = days.find((day) => /-10-(2[5-9]|3.)$/.test(day) && new Date(day).getUTCDay() === 0);
  const office = await calendarOf(hall);
  for (let weeks = Math.floor(days.indexOf(change) / 7); weeks > 0; weeks--) await press(office, 'Next week');
  const twice = office.getByRole('button', { name: `${change} 01:00:` });
  await becomes(() => twice.count(), 2);
  await twice.last().click();
  await press(office, 'Block this slot');
  await confirm(office, 'Block');
  await sees(office, '.slot.blocked');
  const blocked = (await hall.slots(change)).items.filter((slot) => slot.blocked).map((slot) => Date.parse(slot.startTime));
  assert.deepEqual(blocked, [Date.parse(`${change}T01:00:00Z`)]);
});

test('a block whose answer is lost is made once, and shows the bookings under it', async () => {
  const hall = await bookable();
  await hall.book('10:00', 'Ana');
  const office = await calendarOf(hall);
  await hall.slot(office, '09:30').click();
  await press(office, 'Block this slot');
  await office.getByLabel('Until').selectOption({ index: 1 });
  await office.getByLabel('Reason (optional)').fill('<i>Training</i>');
  const mend = await loseAnswers(office, '**/slots/block');
  await confirm(office, 'Block');
  await sees(office, 'dialog [role=alert]', 'cannot be reached');
  await mend();
  await office.getByRole('dialog').getByRole('button', { name: 'Block', exact: true }).dblclick();
  await sees(office, '#misfits:focus');
  await sees(office, '.misfits', /Ana.*In a blocked slot/s);
  await sees(office, '.chosen .blocks', '<i>Training</i>');
  const { items, blocks } = await hall.slots();
  assert.deepEqual(
    items.map((slot) => Boolean(slot.blocked)),
    [false, true, true, false, false, false],
  );
  assert.deepEqual(
    blocks.map((block) => block.serviceType),
    ['GENERAL'],
  );

  await office.locator('.chosen').getByRole('button', { name: 'Unblock' }).click();
  const mendAgain = await loseAnswers(office, '**/slots/unblock');
  await confirm(office, 'Unblock');
  await sees(office, 'dialog [role=alert]', 'cannot be reached');
  await mendAgain();
  await confirm(office, 'Unblock');
  await sees(office, '.toast', 'The block is lifted');
  await gone(office, '.misfits');
  await gone(office, '.slot.blocked');
});

test('a day is blocked for every service, though another manager blocks and unblocks it first', async () => {
  const hall = await bookable();
  const office = await calendarOf(hall);
  await office.getByRole('button', { name: `${hall.day.slice(5)}:` }).click();
  await press(office, 'Block this day');
  await office.locator('dialog [name=scope]').selectOption('all');
  const block = await hall.block('09:00', '12:00');
  await confirm(office, 'Block');
  await becomes(() => office.locator('.slot.blocked').count(), 6);
  assert.deepEqual(
    (await hall.slots()).blocks.map(({ blockId }) => blockId),
    [block.blockId],
  );
  await office.locator('.week-blocks').getByRole('button', { name: 'Unblock' }).click();
  await hall.unblock(block);
  await confirm(office, 'Unblock');
  await gone(office, 'dialog');
  await gone(office, '.slot.blocked');
});

test('a save shows the bookings that it leaves out, and all are cancelled with a reason', async () => {
  const hall = await bookable();
  const bookings = [await hall.book('09:00', 'Ana'), await hall.book('09:00', 'Ben'), await hall.book('09:00', 'Cy')];
  const office = await settingsOf(hall);
  await box(office, 'perSlot').fill('1');
  await save(office);
  await sees(office, '#misfits:focus', '2');
  await sees(office, '.misfits', 'More than the slot holds');
  assert.ok(await inSight(office.locator('#misfits')));
  await press(office, 'Cancel all');
  await giveReason(office, 'Short of staff');
  await confirm(office, 'Cancel 2 bookings');
  await sees(office, '.toast', '2 bookings are cancelled');
  await gone(office, '.misfits');
  assert.deepEqual((await fates(bookings)).sort(), ['BOOKED', 'Short of staff', 'Short of staff']);
});

test('bookings outlast turning them off, even when that save’s answer is lost, and the next manager finds them', async () => {
  const hall = await bookable();
  const booking = await hall.book('09:00', 'Ana');
  const office = await settingsOf(hall);
  await box(office).uncheck();
  const mend = await loseWrites(office, '**/branches/*');
  await press(office, 'Save');
  await sees(office, '.save-bar', 'No answer');
  mend();
  await refresh(office);
  await sees(office, '.misfits', /Ana.*No longer offered/s);
  await turnTo(office, 'Bookings');
  await press(office, 'Sign out');

  await office.getByLabel('Key').fill(await hall.key('manager'));
  await press(office, 'Continue');
  await unfoldBookings(office);
  assert.equal(await office.locator('.misfits').count(), 0);
  await office.getByRole('link', { name: 'See any bookings that were made earlier' }).click();
  await press(office, 'Cancel Ana');
  await giveReason(office, 'No more bookings');
  await confirm(office, 'Cancel booking');
  await gone(office, '.misfits');
  assert.deepEqual(await fates([booking]), ['No more bookings']);
});

test('cancelling all goes on after a lost answer, and cancels each once', async () => {
  const { bookings, office } = await stranded();
  await press(office, 'Cancel all');
  await giveReason(office, 'Flood');
  const mend = await loseAnswers(office, '**/bookings/cancel');
  await confirm(office, 'Cancel 3 bookings');
  await sees(office, 'dialog [role=alert]', 'cannot be reached');
  assert.deepEqual(await fates(bookings), ['Flood', 'BOOKED', 'BOOKED']);
  await mend();
  await giveReason(office, 'A flood');
  await office.getByRole('button', { name: 'Cancel 3 bookings' }).dblclick();
  await sees(office, '.toast', '3 bookings are cancelled');
  assert.deepEqual(await fates(bookings), ['Flood', 'A flood', 'A flood']);
  for (const booking of bookings) assert.equal((await read(booking)).history.length, 2);
});

test('cancelling all spares what was moved, what fits again, and what was never shown', async () => {
  const { hall, bookings, block, office } = await stranded();
  await press(office, 'Cancel all');
  await giveReason(office, 'Flood');
  bookings.push(await hall.book('11:30', 'Di'));
  await hall.move(bookings[0], '11:00');
  await hall.unblock(block);
  await hall.block('10:00', '12:00');
  await confirm(office, 'Cancel 3 bookings');
  await sees(office, '.toast', /Cancelled: 1\. Left alone.*: 2/);
  assert.deepEqual(await fates(bookings), ['BOOKED', 'BOOKED', 'Flood', 'BOOKED']);
  await sees(office, '.misfits', /Ana.*11:00.*Di/s);
});

test('Back stops cancelling all', async () => {
  const { bookings, office } = await stranded();
  await press(office, 'Cancel all');
  await giveReason(office, 'Flood');
  const held = await holdAnswer(office, '**/bookings/cancel', 'POST');
  await confirm(office, 'Cancel 3 bookings');
  await becomes(() => held.reached, true);
  await confirm(office, 'Back');
  held.release();
  await sees(office, '.toast', 'Stopped. Cancelled: 1. Not cancelled: 2.');
  assert.deepEqual(await fates(bookings), ['Flood', 'BOOKED', 'BOOKED']);
});

test('one booking is cancelled only as it was seen', async () => {
  const hall = await bookable();
  const bookings = [await hall.book('09:00', 'Ana'), await hall.book('09:00', 'Ben')];
  const office = await calendarOf(hall);
  await hall.slot(office, '09:00').click();
  const overtakers = { Ana: () => hall.move(bookings[0], '11:00'), Ben: () => cancel(bookings[1], 'Rang us') };
  for (const [name, overtake] of Object.entries(overtakers)) {
    await press(office, `Cancel ${name}`);
    await giveReason(office, 'Flood');
    await overtake();
    await confirm(office, 'Cancel booking');
    await gone(office, 'dialog');
    await sees(office, '.toast', 'Nothing was done');
    await gone(office, `[aria-label="Cancel ${name}"]`);
  }
  assert.deepEqual(await fates(bookings), ['BOOKED', 'Rang us']);
});

test('a booking is found and erased, after a lost answer or another manager’s erasing too', async () => {
  const hall = await bookable();
  const [ana, anabel] = [await hall.book('09:00', 'Ana'), await hall.book('09:00', 'Anabel'), await hall.book('09:00', 'Ben')];
  const office = await calendarOf(hall);
  await office.getByLabel('Booking code, name or phone number').fill('ana');
  await press(office, 'Find');
  await press(office, 'Erase Ana');
  await sees(office, 'dialog', 'frees its slot');
  const mend = await loseAnswers(office, '**/customers/erase');
  await confirm(office, 'Erase');
  await sees(office, 'dialog [role=alert]', 'cannot be reached');
  await mend();
  await confirm(office, 'Erase');
  await sees(office, '.toast', 'The booking is erased');
  await assert.rejects(read(ana), /BOOKING_NOT_FOUND/);

  await press(office, 'Erase Anabel');
  await server.api('POST', '/customers/erase', { bookingId: anabel.bookingId });
  await confirm(office, 'Erase');
  await gone(office, 'dialog');
  await sees(office, '[role=search]', 'No bookings');
  await office.getByRole('button', { name: `${hall.day} 09:00: 1/3` }).waitFor();
});

test('another branch shows only its own, and erasing a customer counts their bookings', async () => {
  const [hall, other] = [await bookable(), await bookable({ ...usual, perSlot: 7 })];
  await hall.book('09:00', 'Ana', { userId: 'ana-with-a-booking' });
  await hall.block('09:00', '09:30');
  const office = await nextWeek(await open(hall.address('office', `#key=${server.adminKey}`)));
  await hall.slot(office, '09:00').click();
  await sees(office, '.chosen', 'Ana');
  await office.getByRole('combobox', { name: 'Branch' }).selectOption(String(other.branchId));
  await sees(office, '.slot', '0/7');
  await press(office, 'Next week');
  await other.slot(office, '09:00').click();
  await sees(office, '.chosen', 'No bookings');
  assert.equal(await office.locator('.misfits, .slot.blocked, .booking').count(), 0);

  await turnTo(office, 'Reports');
  await press(office, 'Erase a customer’s data');
  await office.getByLabel('Customer id').fill('ana-with-a-booking');
  await confirm(office, 'Erase');
  await sees(office, '.toast', 'Bookings: 1.');
});

/** A hall in which, today, one walk-in and one of two bookings have been served. */
async function served() {
  const hall = await bookable({
    slotMinutes: 60,
    perSlot: 2,
    minNoticeMinutes: 0,
    earlyMinutes: 600,
    hours: { open: [{ from: '15:00', to: '19:00' }] },
  });
  const [{ startTime }] = (await hall.slots(hall.today)).items;
  const { bookingId } = await hall.book('', 'Ana', { startTime });
  await hall.book('', 'Ben', { startTime });
  await server.api('POST', '/bookings/check-in', { bookingId });
  await hall.take('GENERAL');
  for (const action of ['call-next', 'finish', 'call-next', 'finish']) await hall.at(1, action);
  await becomes(async () => (await server.api('GET', `/reports?branchId=${hall.branchId}`)).items[0].finished, 2);
  return hall;
}

test('reports tell booked from walk-in and how full the slots were, on the page and as CSV', async () => {
  const hall = await served();
  const office = await openAs(hall, 'manager', 'office');
  await turnTo(office, 'Reports');
  await press(office, 'Today');
  await sees(office, '.booking-figures .figures', /Bookings\s*2\s*Places filled\s*25%\s*No-show rate\s*0%/);
  await sees(office, '.booking-figures tr', /Booked\s*1\s*1/);
  await sees(office, '.booking-figures tr', /Walk-in\s*1\s*1/);
  const csv = async (kind) => {
    await press(office, 'Download CSV');
    await office.locator('dialog select').selectOption(kind);
    const [download] = await Promise.all([office.waitForEvent('download'), confirm(office, 'Download')]);
    await gone(office, 'dialog');
    return readFile(await download.path(), 'utf8');
  };
  assert.match(await csv('bookings'), new RegExp(`noShowRate\r\n${hall.today},GENERAL,General,8,2,1,`));
  assert.match(await csv('day-source'), /^(?=.*,booked,)(?=.*,walkIn,)/s);

  // A no-show takes minutes to come about.
  const items = [{ places: 10, bookings: 5, arrived: 3, late: 1, noShows: 1, overbooked: 0, fillRate: 0.5, noShowRate: 0.25 }];
  await office.route('**/reports/bookings?*', (route) => route.fulfill({ json: { data: { items, cursor: null } } }), {
    times: 3,
  });
  await press(office, '7 days');
  await sees(office, '.booking-figures .figures', /No-show rate\s*25%\s*Came late\s*1/);
  await office.getByRole('combobox', { name: 'Service' }).selectOption('Repairs');
  await sees(office, '.figures', /Tickets\s*0/);
  assert.equal(await office.locator('.booking-figures, [role=alert]').count(), 0);
});

for (const [language, size] of [
  ['en', 'desktop'],
  ['zh-CN', 'phone'],
]) {
  test(`axe-core finds no WCAG 2.2 AA violation in the views of bookings, in ${language} on a ${size}`, async () => {
    const hall = await served();
    for (const name of ['Ana Lopez', 'Ben Okafor', '陈伟'])
      await hall.book('15:00', name, { overbook: true, phone: '+442079460000' });
    for (const clock of ['16:00', '17:00', '17:00', '18:00']) await hall.book(clock, 'Di Rossi');
    await hall.block('17:00', '18:00');
    const office = await open(hall.address('office', `&lang=${language}#key=${await hall.key('manager')}`), sizes[size]);
    const faults = [];
    const check = async (view, ready) => {
      await sees(office, ready);
      await office.evaluate(axe.source);
      const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
      const { violations } = await office.evaluate((runOnly) => window.axe.run({ runOnly }), runOnly);
      faults.push(...violations.flatMap(({ id, nodes }) => nodes.map((node) => `${view}: ${id} at ${node.target}`)));
      if (await office.evaluate(() => document.documentElement.scrollWidth > innerWidth)) faults.push(`${view} scrolls sideways`);
    };
    await office.locator('nav [href="#bookings"]').click();
    await office.locator('.filters button').last().click();
    await office.locator('.slot.over').click();
    await check('calendar', '.chosen .booking');
    const dialogs = {
      block: '.chosen .spread > button',
      cancel: '.misfits button',
      erase: '.booking button:last-child',
      unblock: '.blocks button',
    };
    for (const [view, button] of Object.entries(dialogs)) {
      await office.locator(button).first().click();
      await check(view, 'dialog');
      await office.keyboard.press('Escape');
    }
    await office.locator('nav [href="#reports"]').click();
    await check('reports', '.booking-figures');
    await office.locator('nav [href="#services"]').click();
    await box(office).evaluate((tick) => {
      for (let fold = tick.closest('details'); fold; fold = fold.parentElement.closest('details')) fold.open = true;
    });
    await check('settings', '[id="services[0].booking.perSlot"]');
    assert.deepEqual(faults, []);
  });
}
