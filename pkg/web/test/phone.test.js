import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sizes } from './browser.js';
import { plain, withPapers } from './halls.js';
import { confirm, press, rig, sees } from './rig.js';

const { server, device, open, openAs } = rig();

async function tickAll(phone) {
  await phone.getByLabel('Passport or ID card').check();
  await phone.getByLabel('Proof of address').check();
}

test('checklist, form, join; the clerk sees the answers, and the token stays out of every address sent', async () => {
  const hall = await server.branch(withPapers);
  const phone = await device(sizes.phone);
  const addresses = [];
  phone.on('request', (request) => addresses.push(request.url().split('#')[0]));
  phone.on('websocket', (socket) => addresses.push(socket.url()));
  await phone.goto(hall.address('phone'));
  await phone.getByRole('button', { name: /General/ }).click();
  await phone.getByLabel('Full name').fill('李明');
  await phone.getByLabel('Resident').selectOption('No');
  await press(phone, 'Join the line');
  assert.deepEqual(await hall.waiting(), []);

  await phone.reload();
  await tickAll(phone);
  await press(phone, 'Join the line');
  await sees(phone, '.mine', 'A001');
  const desk = await openAs(hall, 'clerk', 'desk', '&windowId=1');
  await hall.at(1, 'call-next');
  await sees(desk, '.facts', /Full name\s*李明\s*Resident\s*No/);
  await sees(phone, '.destination', 'Window 1');
  const token = new URLSearchParams(new URL(phone.url()).hash.slice(1)).get('token');
  assert.deepEqual(
    addresses.filter((address) => address.includes(token) || new URL(address).host !== new URL(server.url).host),
    [],
  );

  const again = await phone.context().newPage();
  await again.goto(hall.address('phone'));
  await sees(again, '.mine', 'A001');
});

test('a checklist that changes meanwhile must be confirmed again', async () => {
  const hall = await server.branch(withPapers);
  const phone = await open(hall.address('phone'));
  await phone.getByRole('button', { name: /General/ }).click();
  await tickAll(phone);
  const [general, ...others] = withPapers.services;
  await hall.put({ services: [{ ...general, checklist: { items: [{ id: 'id', text: 'Birth certificate' }] } }, ...others] });
  await press(phone, 'Join the line');
  await sees(phone, '[role=alert]', 'The checklist has just changed');
  await sees(phone, '.tick', 'Birth certificate');
  assert.equal(await phone.getByLabel('Birth certificate').isChecked(), false);
});

test('its place moves; after a miss it rejoins with the on-site code; then it cancels', async () => {
  const hall = await server.branch({ ...plain, rules: { checkInOnSite: true, requeue: 'hold' } });
  await hall.take('GENERAL');
  const phone = await open(hall.phoneOf(await hall.take('GENERAL', {}, '')), sizes.phone);
  await sees(phone, '.big', '1 ahead of you');
  await hall.at(1, 'call-next');
  await sees(phone, '.big', 'You are next');
  await hall.at(2, 'call-next');
  await hall.at(2, 'miss');
  await sees(phone, '.details', /Rejoin by \d\d:\d\d.*Everyone who was already waiting goes first/);

  await press(phone, 'Rejoin the line');
  await phone.getByLabel('On-site code').fill('12');
  await confirm(phone, 'Confirm');
  await sees(phone, 'dialog [role=alert]');
  await phone.getByLabel('On-site code').fill((await server.api('GET', `/branches/${hall.branchId}/on-site-code`)).code);
  await confirm(phone, 'Confirm');
  await sees(phone, 'h1', 'You are in line');

  await press(phone, 'Cancel my ticket');
  await confirm(phone, 'Give it up');
  await press(phone, 'Take a new number');
  await sees(phone, '.service', 'General');
});

test('it catches up on waking, though its timers stood still and its socket is dead', async () => {
  const hall = await server.branch(plain);
  const phone = await device(sizes.phone);
  await phone.clock.install();
  await phone.routeWebSocket(/ws/, () => {});
  await phone.goto(hall.phoneOf(await hall.take('GENERAL')));
  await sees(phone, '.bar', 'Riverside');
  // Far enough ahead that a busy machine has not passed it.
  await phone.clock.pauseAt(Date.now() + 15_000);
  await hall.at(1, 'call-next');
  await phone.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await sees(phone, '.destination', 'Window 1');
});

test('a signed-in customer’s draft and ticket are there on another device', async () => {
  const hall = await server.branch({ ...withPapers, remoteJoin: 'customers' });
  await sees(await open(hall.address('phone')), '.banner', 'in our app');
  const address = hall.address('phone', `#key=${await hall.key('customer', { userId: 'c-1' })}`);
  const [first, second] = [await open(address), await open(address)];
  await first.getByRole('button', { name: /General/ }).click();
  await first.getByLabel('Full name').fill('Saved name');
  await press(first, 'Save for later');
  await sees(first, '.toast', 'Saved');
  await second.getByRole('button', { name: /General/ }).click();
  await second.waitForFunction(() => document.querySelector('input[type=text]')?.value === 'Saved name');
  for (const phone of [first, second]) {
    await tickAll(phone);
    await press(phone, 'Join the line');
    await sees(phone, '.mine', 'A001');
  }
});

test('a wrong token is explained', async () => {
  const hall = await server.branch(plain);
  const ticket = await hall.take('GENERAL');
  for (const ticketToken of ['wrong', '号票'])
    await sees(await open(hall.phoneOf({ ...ticket, ticketToken })), 'h1', 'Ticket not found');
});
