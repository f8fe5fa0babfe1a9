import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bookingHall, takingBookings } from './appointments.js';
import { clockOf } from './booking-hall.js';
import { sizes } from './browser.js';
import { readQr } from './camera.js';
import { openKiosk, scan } from './kiosk-steps.js';
import { becomes, hit, press, rig, sees } from './rig.js';

const { server, device, open, openAs } = rig();

test('booked on a phone, checked in at the kiosk, called at the desk, shown on the display, and finished', async () => {
  const hall = await bookingHall(server, { ...takingBookings(), rules: { askName: 'required' } });
  const startTime = await hall.soon();
  const clock = clockOf(startTime);

  const phone = await open(hall.address('phone'), sizes.phone);
  await phone.locator('.bookable .service', { hasText: 'Repairs' }).click();
  await phone.locator('.days button').first().click();
  await press(phone, clock);
  await phone.getByLabel('Name').fill('Ada King');
  await press(phone, 'Book this time');
  await sees(phone, '.stub', new RegExp(`Repairs.*${clock}\\s*Ada King`, 's'));

  const display = await open(hall.address('display'));
  await sees(display, '.lines li', /Repairs\s*Nobody waiting\s*By appointment only/);
  const kiosk = await openKiosk(await device(), hall);
  await scan(kiosk, await readQr(phone, '.stub .qr'));
  await sees(kiosk, '.outcome', new RegExp(`You are checked in.*R001\\s*Booked for ${clock}`, 's'));
  await sees(phone, '.stub', new RegExp(`R001.*Booked for ${clock}`, 's'));
  assert.equal(await readQr(kiosk, '.stub .qr'), phone.url());
  await sees(display, '.next', 'R001');

  const desk = await openAs(hall, 'clerk', 'desk', '&windowId=4');
  await sees(desk, '.rows', 'R001');
  await hit(desk, 'N');
  await sees(desk, '.face', 'Ada King');
  await sees(display, '.call.calling', /R001\s*Window 4/);
  await becomes(() => display.evaluate('spoken[0]'), 'R001, please go to window 4');
  await sees(phone, '.destination', 'Window 4');
  await hit(desk, 'S');
  await sees(phone, 'h1', 'Being served');
  await hit(desk, 'F');
  await sees(phone, 'h1', 'All done');

  const [booking, ...more] = await hall.bookedOn(startTime);
  assert.deepEqual([booking.status, (await hall.ticket(booking)).status, more], ['ARRIVED', 'FINISHED', []]);
  await phone.goto(hall.address('phone'));
  await sees(phone, 'h1', 'Take a number');
  assert.equal(await phone.locator('.other').count(), 0);
});
