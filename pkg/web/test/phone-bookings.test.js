import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { before, test } from 'node:test';
import { bookingHall, bookToMiss, takingBookings } from './appointments.js';
import { clockOf } from './booking-hall.js';
import { sizes } from './browser.js';
import { assertAccessible } from './desk-steps.js';
import { papers, plain, restaurant } from './halls.js';
import { holdAnswer, loseAnswers, wake } from './mishaps.js';
import { becomes, confirm, gone, press, rig, sees } from './rig.js';

const { server, device, open } = rig();
const phoneAt = (address) => open(address, sizes.phone);
const chooseService = (phone, hasText = 'General') => phone.locator('.bookable .service', { hasText }).click();
const links = (phone) => phone.locator('.other b').allInnerTexts();

/** Its time passes while the other tests run. */
let late;
before(async () => {
  // A file's hooks start together, so the server may not be up yet.
  await becomes(async () => (await fetch(`${server.url}/healthz`)).ok, true);
  late = await bookToMiss(server);
});

async function chooseTomorrow(phone, clock) {
  await phone.locator('.days button').nth(1).click();
  await press(phone, clock);
}

async function bookTomorrow(phone, clock) {
  await chooseService(phone);
  await chooseTomorrow(phone, clock);
  await press(phone, 'Book this time');
}

/** A page that learns nothing but what the answers to its own actions bring. */
async function unaware(address) {
  const phone = await device(sizes.phone);
  await phone.addInitScript(() => Object.defineProperty(document, 'hidden', { value: true }));
  await phone.goto(address);
  return phone;
}

test('a booking carries a take’s papers; they outlive a reload and a slot that someone else got first', async () => {
  const hall = await bookingHall(server, { ...takingBookings({}, papers), rules: { askPhone: 'required' } });
  const phone = await phoneAt(hall.address('phone'));
  await chooseService(phone);
  await chooseTomorrow(phone, '10:00');
  await press(phone, 'Book this time');
  await sees(phone, '[role=alert]', 'Please enter a phone number');
  await phone.getByLabel('Phone number').fill('+15550100123');
  for (const item of ['Passport or ID card', 'Proof of address']) await phone.getByLabel(item).check();
  await phone.getByLabel('Full name').fill('Ada King');
  await phone.reload();
  await hall.book(hall.tomorrow('10:00'), { checklist: ['id', 'address'] });
  await press(phone, 'Book this time');
  await sees(phone, '[role=alert]', 'That time is no longer free');
  await sees(phone, '.times', /09:40\s*10:20/);
  const startTime = await hall.soon();
  await press(phone, 'Back');
  await phone.locator('.days button').first().click();
  await press(phone, clockOf(startTime));
  await press(phone, 'Book this time');
  await sees(phone, '.to-bring', /Passport or ID card.*Proof of address/s);
  await sees(phone, 'h1', 'Your appointment');
  const [booking] = await hall.bookedOn(startTime);
  assert.equal((await phone.locator('.booking-code').innerText()).replace(' ', ''), booking.code);
  assert.equal(booking.phone, '+15550100123');
  assert.doesNotMatch(await phone.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }])), /Ada|5550100/);
  await hall.change(booking, 'check-in');
  assert.equal((await server.api('GET', `/tickets/${booking.bookingId}/papers`)).draft.values.name, 'Ada King');
});

test('a booking whose answer is lost is made once, also after Back, a reload and a double press', async () => {
  const hall = await bookingHall(server, takingBookings({ perSlot: 5 }));
  const phone = await phoneAt(hall.address('phone'));
  const mend = await loseAnswers(phone, '**/bookings');
  await bookTomorrow(phone, '10:00');
  await sees(phone, '[role=alert]', 'you will not get two appointments');
  await mend();
  await press(phone, 'Back');
  await phone.reload();
  await sees(phone, '[role=alert]', 'you may already have an appointment for General');
  await phone.locator('.service').first().click();
  await sees(phone, '.booked-day', 'at 10:00');
  await phone.getByRole('button', { name: 'Try again' }).dblclick();
  await sees(phone, '.booked-time', '10:00');
  assert.deepEqual([(await hall.bookedOn(await hall.tomorrow('10:00'))).length, await hall.waiting()], [1, []]);
});

test('several bookings are kept, earliest first, beside a ticket and in a new tab; one too many is refused in words', async () => {
  const hall = await bookingHall(server, takingBookings({ maxPerCustomer: 2 }));
  const phone = await phoneAt(hall.address('phone'));
  for (const clock of ['15:00', '09:00']) {
    await bookTomorrow(phone, clock);
    await sees(phone, '.booked-time', clock);
    await press(phone, 'New appointment or number');
  }
  await bookTomorrow(phone, '11:00');
  await sees(phone, '[role=alert]', 'Too many appointments have been booked from this network');
  const again = await phone.context().newPage();
  await again.goto(hall.address('phone'));
  await becomes(() => links(again), ['09:00', '15:00']);
  await again.getByRole('button', { name: /VIP/ }).click();
  await press(again, 'Join the line');
  await sees(again, '.mine', 'V001');
  await again.reload();
  await again.getByRole('link', { name: /15:00/ }).click();
  await becomes(() => links(again), ['V001', '09:00']);
  await hall.at(3, 'call-next');
  await sees(again, '.urgent', /V001.*It’s your turn/s);
});

test('a service by appointment offers no take, and a hall without bookings shows and asks nothing of them', async () => {
  const hall = await bookingHall(server);
  const phone = await phoneAt(hall.address('phone'));
  await becomes(() => phone.locator('.services:not(.bookable) strong').allInnerTexts(), ['General', 'VIP']);
  await hall.put({ services: takingBookings().services.slice(2), windows: plain.windows.slice(3) });
  await wake(phone);
  await sees(phone, 'h1', 'Book an appointment');
  await chooseService(phone, 'Repairs');
  await hall.put(plain);
  await wake(phone);
  await sees(phone, '[role=alert]', 'no longer offered');

  const other = await device(sizes.phone);
  const asked = [];
  other.on('request', (request) => asked.push(request.url()));
  await other.goto(hall.address('phone'));
  await sees(other, '.service');
  assert.doesNotMatch(`${await other.locator('main').innerText()} ${asked}`, /appointment|slots|bookings/i);
});

test('days lead on past the server’s first page, and a double tap on one chooses no time', async () => {
  const hours = { open: [{ days: ['mon'], from: '09:00', to: '17:00' }] };
  const hall = await bookingHall(server, takingBookings({ daysAhead: 365, hours }));
  const phone = await phoneAt(hall.address('phone'));
  await chooseService(phone);
  await press(phone, 'Later days');
  await becomes(() => phone.locator('.days button', { hasText: 'Monday' }).count(), 24);
  await phone.locator('.days button').nth(1).dblclick();
  await sees(phone, '.times', /^\s*09:00/);
});

test('a party books the table of its size', async () => {
  const booking = { slotMinutes: 60, perSlot: 2, minNoticeMinutes: 0 };
  const hall = await server.branch({
    ...restaurant,
    services: restaurant.services.with(1, { ...restaurant.services[1], booking }),
  });
  const phone = await phoneAt(hall.address('phone'));
  const ask = async (size) => {
    await phone.getByRole('spinbutton', { name: 'How many of you?' }).fill(size);
    await press(phone, 'Choose a day and a time');
  };
  await ask('6');
  await sees(phone, '.toast', 'No table for 6 can be booked');
  await ask('4');
  await chooseTomorrow(phone, '19:00');
  await press(phone, 'Book this time');
  await sees(phone, '.stub', /Medium table · Party of 4.*19:00/s);
});

test('times are the branch’s wherever the phone is, and the calendar file is saved', async () => {
  const hall = await bookingHall(server);
  const booking = await hall.book(hall.tomorrow('00:20'));
  const phone = await device(sizes.phone);
  const session = await phone.context().newCDPSession(phone);
  await session.send('Emulation.setTimezoneOverride', { timezoneId: 'Pacific/Pago_Pago' });
  await phone.goto(`${server.url}/phone${new URL(hall.pageOf(booking)).hash}`);
  await sees(phone, '.stub', new RegExp(`General.* ${Number(booking.day.slice(8))}\\s+00:20`, 's'));
  assert.equal(phone.url(), hall.pageOf(booking));
  const [file] = await Promise.all([phone.waitForEvent('download'), press(phone, 'Add to my calendar')]);
  assert.equal(file.suggestedFilename(), `booking-${booking.day}.ics`);
  assert.match(await readFile(await file.path(), 'utf8'), new RegExp(`^BEGIN:VCALENDAR.*${booking.code}`, 's'));
});

test('a move keeps the old time if the new one is taken, and is made once if its answer is lost', async () => {
  const hall = await bookingHall(server);
  const booking = await hall.book(hall.tomorrow('10:00'));
  const phone = await phoneAt(hall.pageOf(booking));
  await press(phone, 'Change the time');
  await chooseTomorrow(phone, '11:00');
  await hall.book(hall.tomorrow('11:00'));
  await confirm(phone, 'Move it');
  await sees(phone, 'main', /Now: .* at 10:00.*no longer free.*10:40\s*11:20/s);
  await loseAnswers(phone, '**/bookings/reschedule');
  await press(phone, '11:20');
  await confirm(phone, 'Move it');
  await sees(phone, 'main', /has a new time.*11:20/s);
  await gone(phone, 'dialog');
  assert.equal(await phone.locator('.toast').count(), 0);
  assert.equal((await hall.booking(booking)).version, 2);
});

test('neither a move nor a cancellation undoes what staff did first', async () => {
  const hall = await bookingHall(server);
  const booking = await hall.book(hall.tomorrow('10:00'));
  const phone = await unaware(hall.pageOf(booking));
  await press(phone, 'Cancel my appointment');
  await hall.change(booking, 'reschedule', { startTime: await hall.tomorrow('14:00') });
  await confirm(phone, 'Cancel my appointment');
  await sees(phone, '.toast', 'Nothing was done');
  await sees(phone, 'main', /has a new time.*Your appointment.*14:00/s);
  await press(phone, 'Change the time');
  await chooseTomorrow(phone, '11:00');
  await hall.change(booking, 'cancel', { reason: '<img src=x onerror=alert(1)>' });
  await confirm(phone, 'Move it');
  await sees(phone, 'main', /Appointment cancelled.*14:00.*<img src=x/s);
  assert.equal(await phone.locator('dialog, .qr, main img').count(), 0);
});

test('a cancellation whose answer is lost is shown as done; one by staff stays listed until it has been seen', async () => {
  const hall = await bookingHall(server);
  const [mine, theirs] = [await hall.book(hall.tomorrow('10:00')), await hall.book(hall.tomorrow('11:00'))];
  const phone = await phoneAt(hall.pageOf(theirs));
  await sees(phone, '.booked-time', '11:00');
  await phone.goto(hall.pageOf(mine));
  await loseAnswers(phone, '**/bookings/cancel');
  await press(phone, 'Cancel my appointment');
  await confirm(phone, 'Cancel my appointment');
  await sees(phone, 'h1', 'Appointment cancelled');
  assert.equal(await phone.locator('.toast').count(), 0);
  await hall.change(theirs, 'cancel', { reason: 'The hall is flooded' });
  await phone.goto(hall.address('phone'));
  await sees(phone, '.other', 'Appointment cancelled');
  assert.deepEqual(await links(phone), ['11:00']);
  await phone.locator('.other').click();
  await sees(phone, '.reason', 'The hall is flooded');
  await press(phone, 'New appointment or number');
  await sees(phone, '.service');
  assert.deepEqual(await links(phone), []);
});

test('a read that was overtaken does not bring a cancelled booking back', async () => {
  const hall = await bookingHall(server);
  const phone = await phoneAt(hall.pageOf(await hall.book(hall.tomorrow('10:00'))));
  await press(phone, 'Cancel my appointment');
  const read = await holdAnswer(phone, /\/bookings\/\d+$/, 'GET');
  await wake(phone);
  await becomes(() => read.reached, true);
  await confirm(phone, 'Cancel my appointment');
  await sees(phone, 'h1', 'Appointment cancelled');
  read.release();
  await (await phone.waitForResponse(/\/bookings\/\d+$/)).finished();
  assert.equal(await phone.locator('h1').innerText(), 'Appointment cancelled');
});

test('checking in asks for the on-site code, outlives a lost answer, and leads to a ticket that shows its time', async () => {
  const hall = await bookingHall(server, { ...takingBookings(), rules: { checkInOnSite: true } });
  await hall.take('GENERAL');
  const booking = await hall.book(hall.soon());
  const phone = await phoneAt(hall.pageOf(booking));
  await press(phone, 'I am here: check in');
  await phone.getByLabel('On-site code').fill('0');
  await confirm(phone, 'Confirm');
  await sees(phone, 'dialog [role=alert]', 'not the code shown at the kiosk');
  await phone.getByLabel('On-site code').fill((await server.api('GET', `/branches/${hall.branchId}/on-site-code`)).code);
  const mend = await loseAnswers(phone, '**/bookings/check-in');
  await confirm(phone, 'Confirm');
  await sees(phone, 'main', /No connection.*You are checked in/s);
  await mend();
  await sees(phone, '.stub', new RegExp(`A002.*Booked for ${clockOf(booking.startTime)}`, 's'));
  assert.doesNotMatch(await phone.locator('main').innerText(), /ahead|next|No window|Your appointments/);
  assert.deepEqual(await hall.waiting(), ['A001', 'A002']);
  await phone.goto(hall.pageOf(booking));
  await sees(phone, '.mine', 'A002');
});

test('a check-in after staff moved the booking to another day says when to come', async () => {
  const hall = await bookingHall(server);
  const booking = await hall.book(hall.soon());
  const phone = await unaware(hall.pageOf(booking));
  await sees(phone, '.qr');
  await hall.change(booking, 'reschedule', { startTime: await hall.tomorrow('14:00') });
  await press(phone, 'I am here: check in');
  await sees(phone, '.toast', /too early to check in.* at 14:00/);
  assert.equal(await phone.getByRole('button', { name: 'check in' }).count(), 0);
});

test('a check-in at the desk brings the ticket, and its call, to a phone that is on another page', async () => {
  const hall = await bookingHall(server);
  const booking = await hall.book(hall.soon());
  const phone = await phoneAt(hall.pageOf(booking));
  await press(phone, 'New appointment or number');
  await hall.change(booking, 'check-in');
  await sees(phone, '.other', /A001\s*Booked for/);
  assert.deepEqual(await links(phone), ['A001']);
  await hall.at(1, 'call-next');
  await sees(phone, '.urgent', 'Window 1');
});

test('a signed-in customer asks for text messages, and can stop them after a reload; nobody else is offered them', async () => {
  const hall = await bookingHall(server, { ...takingBookings(), notices: { sms: { countryCodes: ['+1'] } } });
  const phone = await phoneAt(hall.address('phone', `#key=${await hall.key('customer', { userId: 'texted' })}`));
  const subscriptions = async (act) => {
    const [answer] = await Promise.all([phone.waitForResponse('**/bookings/subscribe'), act()]);
    return (await answer.json()).data.subscriptions.filter(({ budget }) => budget !== 0).map(({ channel }) => channel);
  };
  await bookTomorrow(phone, '10:00');
  await press(phone, 'Tell me by text message');
  await phone.getByLabel('Mobile number').fill('+12025550123');
  assert.deepEqual(await subscriptions(() => confirm(phone, 'Confirm')), ['sms']);
  await gone(phone, 'dialog');
  await phone.reload();
  await press(phone, 'Stop text messages');
  assert.deepEqual(await subscriptions(() => confirm(phone, 'Confirm')), []);
  const other = await phoneAt(phone.url());
  await sees(other, 'button', 'Change the time');
  assert.doesNotMatch(await other.locator('main').innerText(), /text message/);
});

test('a torn link says so, and does not cost the phone its booking', async () => {
  const hall = await bookingHall(server);
  const booking = await hall.book(hall.tomorrow('10:00'));
  const phone = await phoneAt(hall.pageOf(booking));
  await sees(phone, '.qr');
  await phone.goto(hall.pageOf({ ...booking, bookingToken: 'torn✂' }));
  await sees(phone, 'h1', 'Appointment not found');
  await phone.reload();
  await becomes(() => links(phone), ['10:00']);
});

test('a no-show is told so, may still check in, and is then told that they are a walk-in', async () => {
  const { hall, booking, passed } = late;
  await passed();
  await becomes(async () => (await hall.booking(booking)).status, 'NO_SHOW');
  await hall.take('GENERAL');
  const phone = await phoneAt(hall.pageOf(booking));
  await sees(phone, 'main', /Appointment missed.*You can still check in today/s);
  await assertAccessible(phone);
  await phone.getByRole('button', { name: 'I am here: check in' }).dblclick();
  await sees(phone, '.stub', /A002.*joined the line as a walk-in.*1 ahead of you/s);
  await assertAccessible(phone);
});
