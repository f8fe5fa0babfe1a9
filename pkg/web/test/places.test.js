import { test } from 'node:test';
import { sizes } from './browser.js';
import { plain } from './halls.js';
import { rig, sees } from './rig.js';

const { server, open, openAs } = rig();

test('the desk and a phone look past those who have not checked in', async () => {
  const hall = await server.branch({ ...plain, rules: { requireCheckIn: true } });
  for (let n = 0; n < 55; n++) await hall.take('GENERAL', {}, '');
  await hall.take('GENERAL');
  const phone = await open(hall.phoneOf(await hall.take('GENERAL')), sizes.phone);
  await sees(phone, '.big', /^1 ahead of you/);
  await sees(phone, '.away', 'Not counting 55 yet to check in');
  const desk = await openAs(hall, 'clerk', 'desk', '&windowId=1');
  await sees(desk, '.long-list li:first-child', 'A056');
  await sees(desk, '.long-list li:nth-child(3)', /A001.*not checked in/s);
});

test('the kiosk and a phone say when the day’s tickets are gone', async () => {
  const hall = await server.branch({ ...plain, services: [{ ...plain.services[0], dailyCap: 1 }, ...plain.services.slice(1)] });
  const kiosk = await openAs(hall, 'kiosk', 'kiosk');
  await hall.take('GENERAL');
  const phone = await open(hall.address('phone'), sizes.phone);
  for (const page of [kiosk, phone]) await sees(page, '.service[aria-disabled=true]', /No tickets left today · opens/);
});
