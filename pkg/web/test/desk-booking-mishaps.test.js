// Each action on a booking, when its answer is lost, it is done twice, someone else acts first, or the clerk changes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bookingHall, overtake, refused, seesRow, slot, startBooking } from './desk-booking-steps.js';
import { inDialog } from './desk-steps.js';
import { plain } from './halls.js';
import { holdAnswer, loseAnswers } from './mishaps.js';
import { becomes, confirm, gone, press, rig, sees } from './rig.js';

const { server, openAs } = rig();
const steps = async (hall, booking) => (await hall.booking(booking)).history.map(({ type }) => type);
const namesOn = async (hall, days) => (await hall.agenda(days)).map(({ name }) => name);

async function agendaOf(hall) {
  const desk = await openAs(hall, 'clerk', 'desk', '&windowId=1');
  await press(desk, 'Bookings');
  return desk;
}

/** A desk that shows Ana's booking, which can be checked in. */
async function expectingAna() {
  const hall = await bookingHall(server);
  const ana = await hall.book(await hall.slotIn(600), { name: 'Ana' });
  return { hall, ana, desk: await agendaOf(hall) };
}

/** The button is pressed again while the first answer is on its way. */
async function pressTwice(desk, pattern, name) {
  const hold = await holdAnswer(desk, pattern, 'POST');
  let sent = 0;
  desk.on('request', (request) => {
    if (request.method() === 'POST') sent++;
  });
  await press(desk, name);
  await becomes(() => hold.reached, true);
  await desk
    .getByRole('button', { name, exact: true })
    .or(desk.getByLabel(name.replace('Check in', 'Show number'), { exact: true }))
    .dispatchEvent('click');
  const answered = desk.waitForResponse(pattern);
  hold.release();
  await answered;
  assert.equal(sent, 1);
}

async function loseAnswer(desk, pattern, name) {
  const mend = await loseAnswers(desk, pattern);
  await confirm(desk, name);
  await refused(desk, 'cannot be reached');
  await mend();
}

async function startMoving(desk, clock) {
  await press(desk, 'Move Ana');
  await confirm(desk, 'Next day');
  await slot(desk, clock).check();
}

test('a booking whose answer was lost is made once, though it filled its slot or the form has changed', async () => {
  const hall = await bookingHall(server);
  const desk = await agendaOf(hall);
  await startBooking(desk, '09:00', 'Ana');
  await loseAnswer(desk, '**/bookings', 'Book');
  await confirm(desk, 'Book');
  await sees(desk, 'dialog:has(.code)', /Ana.*09:00/s);
  await confirm(desk, 'Close');

  await startBooking(desk, '10:00', 'Ben');
  await loseAnswer(desk, '**/bookings', 'Book');
  await slot(desk, '11:00').check();
  await confirm(desk, 'Book');
  await sees(desk, 'dialog:has(.code)', /first try had gone through.*Ben.*10:00/s);
  assert.deepEqual(await namesOn(hall, 1), ['Ana', 'Ben']);
});

test('a refusal that was lost does not stand in the way of another time', async () => {
  const hall = await bookingHall(server);
  const desk = await agendaOf(hall);
  await startBooking(desk, '09:00', 'Ana');
  const mend = await loseAnswers(desk, '**/bookings');
  await overtake(desk, '**/bookings', () => hall.book(hall.time(1, '09:00'), { name: 'Ben' }));
  await confirm(desk, 'Book');
  await refused(desk, 'cannot be reached');
  await mend();
  await slot(desk, '11:00').check();
  await confirm(desk, 'Book');
  await sees(desk, 'dialog:has(.code)', /Ana.*11:00/s);
  assert.equal(await desk.getByRole('alert').count(), 0);
  assert.deepEqual(await namesOn(hall, 1), ['Ben', 'Ana']);
});

test('a slot that someone else takes is never overbooked unasked', async () => {
  const hall = await bookingHall(server);
  const desk = await agendaOf(hall);
  await startBooking(desk, '09:00', 'Ana');
  await hall.book(hall.time(1, '09:00'), { name: 'Ben' });
  await slot(desk, '09:00 Full').waitFor();
  await slot(desk, '09:30').check();
  await overtake(desk, '**/bookings', () => hall.book(hall.time(1, '09:30'), { name: 'Cem' }));
  await confirm(desk, 'Book');
  await refused(desk, 'That time has no place left');
  assert.equal(await inDialog(desk, 'Overbook this time').isChecked(), false);
  await slot(desk, '10:00').check();
  await pressTwice(desk, '**/bookings', 'Book');
  await sees(desk, 'dialog:has(.code)', /Ana.*10:00/s);
  assert.deepEqual(await namesOn(hall, 1), ['Ben', 'Cem', 'Ana']);
});

test('a check-in that is lost, repeated or done elsewhere gives the one number', async () => {
  const { hall, desk } = await expectingAna();
  const mend = await loseAnswers(desk, '**/bookings/check-in');
  await press(desk, 'Check in Ana');
  await sees(desk, '.toast', 'Ana may have been checked in');
  await mend();
  await press(desk, 'Show number Ana');
  await sees(desk, 'dialog', 'Number A001');
  await confirm(desk, 'Close');

  await hall.book(await hall.slotIn(2400), { name: 'Ben' });
  await pressTwice(desk, '**/bookings/check-in', 'Check in Ben');
  await sees(desk, 'dialog', 'Number A002');
  await confirm(desk, 'Close');

  const vera = await hall.book(await hall.slotIn(600), { name: 'Vera', serviceType: 'VIP' });
  await overtake(desk, '**/bookings/check-in', () => hall.change(vera, 'check-in').then(() => hall.at(3, 'call-next')));
  await press(desk, 'Check in Vera');
  await sees(desk, 'dialog', /Number V001.*Window 3/s);
  assert.deepEqual(await hall.waiting(), ['A001', 'A002']);
});

test('a check-in says so if the booking has just been cancelled, or moved to another day', async () => {
  const { hall, ana, desk } = await expectingAna();
  await overtake(desk, '**/bookings/check-in', () => hall.change(ana, 'cancel'));
  await press(desk, 'Check in Ana');
  await sees(desk, '.toast', 'this booking has been cancelled');
  await seesRow(desk, /Ana.*Cancelled/s);

  const ben = await hall.book(ana.startTime, { name: 'Ben' });
  await overtake(desk, '**/bookings/check-in', () => hall.change(ben, 'reschedule', { startTime: hall.time(2, '11:00') }));
  await press(desk, 'Check in Ben');
  await sees(desk, '.toast', /too early.* at 09:00/);
  assert.deepEqual(await hall.waiting(), []);
});

test('a move whose answer was lost happens once, and another time can be chosen after it', async () => {
  const { hall, ana, desk } = await expectingAna();
  await startMoving(desk, '09:00');
  await loseAnswer(desk, '**/bookings/reschedule', 'Move');
  await pressTwice(desk, '**/bookings/reschedule', 'Move');
  await sees(desk, '.toast', /Ana is now booked for .* at 09:00/);
  assert.deepEqual(await steps(hall, ana), ['BOOKING_MADE', 'BOOKING_MOVED']);

  await press(desk, 'Next day');
  await startMoving(desk, '10:00');
  await loseAnswer(desk, '**/bookings/reschedule', 'Move');
  await slot(desk, '11:00').check();
  await confirm(desk, 'Move');
  await refused(desk, /moved meanwhile, to .* at 10:00/);
  await confirm(desk, 'Move');
  await gone(desk, 'dialog');
  assert.equal((await hall.booking(ana)).startTime, hall.time(2, '11:00'));
});

test('a move yields to whoever takes the slot, or moves or cancels the booking first', async () => {
  const { hall, ana, desk } = await expectingAna();
  await startMoving(desk, '09:00');
  await overtake(desk, '**/bookings/reschedule', () => hall.book(hall.time(1, '09:00')));
  await confirm(desk, 'Move');
  await refused(desk, 'That time has no place left');
  assert.equal((await hall.booking(ana)).startTime, ana.startTime);

  await slot(desk, '10:00').check();
  await hall.change(ana, 'reschedule', { startTime: hall.time(1, '15:00') });
  await confirm(desk, 'Move');
  await refused(desk, /moved meanwhile, to .* at 15:00/);
  await hall.change(ana, 'cancel');
  await confirm(desk, 'Move');
  await refused(desk, 'this booking has been cancelled');
  assert.deepEqual(await steps(hall, ana), ['BOOKING_MADE', 'BOOKING_MOVED', 'BOOKING_CANCELLED']);
});

test('a cancellation whose answer was lost happens once, and one that comes second says whose reason stands', async () => {
  const { hall, ana, desk } = await expectingAna();
  await press(desk, 'Cancel Ana');
  await inDialog(desk, 'Reason').fill('Ill');
  await loseAnswer(desk, '**/bookings/cancel', 'Cancel booking');
  await pressTwice(desk, '**/bookings/cancel', 'Cancel booking');
  await sees(desk, '.toast', 'The booking of Ana is cancelled');
  assert.deepEqual(await steps(hall, ana), ['BOOKING_MADE', 'BOOKING_CANCELLED']);

  const ben = await hall.book(ana.startTime, { name: 'Ben' });
  await press(desk, 'Cancel Ben');
  await inDialog(desk, 'Reason').fill('Ill');
  await hall.change(ben, 'cancel', { reason: 'Abroad' });
  await confirm(desk, 'Cancel booking');
  await sees(desk, '.toast', 'cancelled already, so this reason was not kept');
  await seesRow(desk, /Ben.*Reason: Abroad/s);
});

test('a cancellation yields to a move or a check-in that came first', async () => {
  const { hall, ana, desk } = await expectingAna();
  await press(desk, 'Cancel Ana');
  await hall.change(ana, 'reschedule', { startTime: await hall.slotIn(2400), waiveNotice: true });
  await confirm(desk, 'Cancel booking');
  await refused(desk, 'moved meanwhile');
  await hall.change(ana, 'check-in');
  await confirm(desk, 'Cancel booking');
  await refused(desk, 'this booking has been checked in');
  assert.deepEqual(await hall.waiting(), ['A001']);
});

test('an open booking follows what others do, and the agenda goes when bookings are turned off', async () => {
  const { hall, ana, desk } = await expectingAna();
  await press(desk, 'Ana');
  await hall.change(ana, 'check-in', { operatorId: 'Ben' });
  await sees(desk, '.timeline', /Checked in.*Ben/s);
  await gone(desk, 'dialog [aria-label="Cancel Ana"]');
  await confirm(desk, 'Close');
  await hall.put(plain);
  await sees(desk, 'h1', 'Window 1');
  await gone(desk, 'button:has-text("Bookings")');
});

test('the next clerk gets neither the last one’s search, form nor unanswered booking, and acts in their own name', async () => {
  const hall = await bookingHall(server);
  const desk = await openAs(hall, 'clerk', 'desk');
  await desk.getByLabel('Your name').fill('Ada');
  await press(desk, 'Bookings');
  await desk.getByLabel('Name, phone or code').fill('Silva');
  await press(desk, 'Find');
  await startBooking(desk, '09:00', 'Ana');
  await loseAnswer(desk, '**/bookings', 'Book');
  await confirm(desk, 'Back');
  await sees(desk, '.toast', 'the booking may have been made');

  await press(desk, 'Choose your window');
  await desk.getByLabel('Your name').fill('Bo');
  await press(desk, 'Bookings');
  assert.equal(await desk.getByLabel('Name, phone or code').inputValue(), '');
  await press(desk, 'New booking');
  assert.equal(await inDialog(desk, 'Name (optional)').inputValue(), '');
  await confirm(desk, 'Back');
  await startBooking(desk, '09:30', 'Cem');
  await confirm(desk, 'Book');
  await sees(desk, 'dialog:has(.code)', 'Cem');
  await confirm(desk, 'Close');
  await press(desk, 'Next day');
  await press(desk, 'Move Ana');
  await slot(desk, '10:00').check();
  await confirm(desk, 'Move');
  await seesRow(desk, /10:00.*Ana/s);
  await press(desk, 'Cancel Ana');
  await confirm(desk, 'Cancel booking');
  await hall.book(await hall.slotIn(600), { name: 'Dara' });
  await press(desk, 'Today');
  await press(desk, 'Check in Dara');
  await sees(desk, 'dialog', 'Number A001');
  const all = [...(await hall.agenda(0)), ...(await hall.agenda(1))];
  assert.deepEqual(
    all.map(({ name, history }) => [name, ...history.map(({ operatorId }) => operatorId)]),
    [
      ['Dara', undefined, 'Bo'],
      ['Cem', 'Bo'],
      ['Ana', 'Ada', 'Bo', 'Bo'],
    ],
  );
});
