import assert from 'node:assert/strict';
import { test } from 'node:test';
import { clinic, restaurant, serve } from './halls.js';
import { openKiosk, scan, tap, type } from './kiosk-steps.js';
import { inSight, loseAnswers } from './mishaps.js';
import { becomes, rig, sees } from './rig.js';

const { server, device } = rig();
const kioskOf = async (hall) => openKiosk(await device(), hall);
const people = async (hall) =>
  (await server.api('GET', `/tickets?branchId=${hall.branchId}`)).items.map(({ name, phone }) => [name, phone]);
const typedIn = (kiosk) => kiosk.locator('input').evaluateAll((inputs) => inputs.map(({ value }) => value));

test('it asks for a name, takes quick typing for no scan, and gives one number and a slip with the stops', async () => {
  const hall = await server.branch(clinic);
  const kiosk = await kioskOf(hall);
  assert.deepEqual(await kiosk.locator('.service strong').allInnerTexts(), ['Registration']);
  await tap(kiosk, /Registration/);
  await tap(kiosk, 'Get my number');
  await sees(kiosk, '#about-name', /Please enter a name.*display shows part of the name/s);
  assert.equal(await kiosk.getByRole('button', { name: 'Skip' }).count(), 0);
  await type(kiosk, [...'Maria Garcia', 'Enter', ...'12', 'Enter']);
  await sees(kiosk, '#about-phone', 'does not look like a phone number');
  await kiosk.getByLabel('Phone number').fill('604 555 0142');

  const mend = await loseAnswers(kiosk, '**/tickets/take');
  await tap(kiosk, 'Get my number');
  await sees(kiosk, '.outcome', 'No answer came');
  assert.doesNotMatch(await kiosk.locator('body').textContent(), /Maria|0142/);
  await mend();
  await tap(kiosk, 'Try again');
  await sees(kiosk, '.stub', /Stop 1 of 3\s*Registration\s*A001/);
  assert.deepEqual(await people(hall), [['Maria Garcia', '604 555 0142']]);
  assert.deepEqual(await kiosk.locator('.slip-stops li').allTextContents(), ['Registration', 'Doctor', 'Pharmacy']);
  assert.doesNotMatch(await kiosk.evaluate('JSON.stringify([printed, localStorage, sessionStorage])'), /Maria|555 0142/);
  assert.ok(await inSight(kiosk.getByRole('button', { name: 'Done' })));
  await tap(kiosk, 'Done');
  await tap(kiosk, /Registration/);
  await becomes(() => typedIn(kiosk), ['', '']);
});

test('what was typed goes when its visitor does, and a slip scanned into a field is no name', async () => {
  const hall = await server.branch(clinic);
  const ticket = await hall.take('REGISTRATION');
  const kiosk = await kioskOf(hall);
  const leavings = [
    () => tap(kiosk, 'Back'),
    () => kiosk.clock.fastForward(20_000),
    () => scan(kiosk, hall.phoneOf(ticket)).then(() => tap(kiosk, 'Done')),
  ];
  await tap(kiosk, /Registration/);
  for (const leave of leavings) {
    await kiosk.getByLabel('Name').fill('Maria');
    await leave();
    await tap(kiosk, /Registration/);
    await becomes(() => typedIn(kiosk), ['', '']);
  }
  assert.deepEqual(await hall.waiting('REGISTRATION'), ['A001']);
});

test('optional details are skipped with one touch, and a transfer-only table is no party’s', async () => {
  const services = restaurant.services.with(2, { ...restaurant.services[2], transferOnly: true });
  const hall = await server.branch({ ...restaurant, services, rules: { askName: 'optional', askPhone: 'optional' } });
  const kiosk = await kioskOf(hall);
  assert.deepEqual(await kiosk.locator('.party-sizes button').allInnerTexts(), ['1', '2', '3', '4']);
  await tap(kiosk, '3');
  await kiosk.getByLabel('Name (optional)').fill('Ma');
  assert.doesNotMatch(await kiosk.locator('form').innerText(), /display/);
  await tap(kiosk, 'Skip');
  await sees(kiosk, '.stub', /Party of 3\s*M001/);
  assert.deepEqual(await people(hall), [[undefined, undefined]]);
});

test('a scanned slip says where its visit stands, and where to go', async () => {
  const hall = await server.branch(clinic);
  const kiosk = await kioskOf(hall);
  const ticket = await hall.take('REGISTRATION');
  await serve(hall, 1, { toWindowId: 3 });
  await scan(kiosk, hall.phoneOf(ticket));
  await sees(kiosk, '.outcome', /You are in line.*Stop 2 of 3\s*Doctor.*Please wait near\s*Window 3 · Room B/s);
  await serve(hall, 3, { hold: true });
  await scan(kiosk, hall.phoneOf(ticket));
  await sees(kiosk, '.outcome', /On hold.*Stop 3 of 3\s*Pharmacy.*Our staff will put you in line/s);
  assert.equal((await hall.ticket(ticket)).status, 'PARKED');
});
