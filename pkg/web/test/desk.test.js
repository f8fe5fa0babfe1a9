import assert from 'node:assert/strict';
import { test } from 'node:test';
import { plain, restaurant } from './halls.js';
import { becomes, confirm, gone, hit, press, rig, sees } from './rig.js';

const { server, openAs } = rig();
const deskAt = (hall, windowId = 1) => openAs(hall, 'clerk', 'desk', `&windowId=${windowId}`);

test('by keyboard: next, recall, miss, requeue, park, call back, transfer', async () => {
  const hall = await server.branch(plain);
  const ticket = await hall.take('GENERAL');
  const desk = await deskAt(hall);
  await hit(desk, 'N');
  await sees(desk, '[role=timer]', /Times out in [23]:\d\d/);
  await hit(desk, 'R');
  await sees(desk, '.timeline', 'Called again');
  await hit(desk, 'M');
  await press(desk, 'Requeue A001');
  await becomes(hall.waiting, ['A001']);
  await hit(desk, 'N');
  await hit(desk, 'P');
  await sees(desk, 'h2', 'Parked');
  await press(desk, 'Call A001');
  await hit(desk, 'T');
  await desk.getByLabel('To').selectOption('Repairs');
  await confirm(desk, 'Transfer');
  await becomes(async () => (await hall.ticket(ticket)).serviceType, 'REPAIR');
});

test('a recall reaches the history where calls never time out', async () => {
  const hall = await server.branch({ ...plain, rules: { callTimeoutSeconds: 0 } });
  await hall.take('GENERAL');
  const desk = await deskAt(hall);
  await hit(desk, 'N');
  await sees(desk, '.timeline', 'Called');
  await hit(desk, 'R');
  await sees(desk, '.timeline', 'Called again');
});

test('a history that failed to load comes with the next board', async () => {
  const hall = await server.branch(plain);
  await hall.take('GENERAL');
  const desk = await deskAt(hall);
  await desk.route('**/history*', (route) => route.abort());
  await hit(desk, 'N');
  await desk.getByRole('button', { name: 'Try again' }).waitFor();
  await desk.unroute('**/history*');
  await hall.take('REPAIR');
  await sees(desk, '.timeline', 'Called');
});

test('a reload keeps the window, its ticket and a half-written note; typing presses no keys', async () => {
  const hall = await server.branch(plain);
  const ticket = await hall.take('GENERAL', { userId: 'c-1' });
  const desk = await deskAt(hall);
  await hit(desk, 'N');
  await desk.getByLabel('Note').pressSequentially('form sent');
  await desk.goto(`${server.url}/desk`);
  await sees(desk, '.current', 'A001');
  assert.equal(await desk.getByLabel('Note').inputValue(), 'form sent');
  await hit(desk, 'F');
  await sees(desk, '.toast', 'Save or clear your case note first');

  await server.api('POST', '/cases', { ticketId: ticket.ticketId, note: 'from a colleague' });
  await press(desk, 'Save to the case');
  await sees(desk, '.note', 'from a colleague');
  await press(desk, 'Save to the case');
  await sees(desk, '.note', 'form sent');
  assert.equal((await hall.ticket(ticket)).status, 'CALLING');
});

test('the lists follow other windows, and a clerk without powers can still call a missed ticket', async () => {
  const hall = await server.branch({ ...plain, clerksMay: [] });
  const desk = await deskAt(hall);
  await sees(desk, '.idle-word', 'Nobody waiting');
  for (let i = 0; i < 3; i++) await hall.take('GENERAL');
  await sees(desk, '.rows', /A001.*A002.*A003/s);
  assert.equal(await desk.getByLabel('Call A003').count(), 0);
  await hall.at(2, 'call-next');
  await gone(desk, '.ticket-link:text("A001")');
  await hall.at(2, 'miss');
  await press(desk, 'Call A001');
  await sees(desk, '.current', 'A001');

  await hall.at(2, 'call-next');
  await gone(desk, '.ticket-link:text("A002")');
  await hall.at(2, 'park');
  await desk.clock.setSystemTime(Date.now() + 10_000);
  await desk.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await sees(desk, 'section', /Parked\s*A002/);
});

test('a second clerk is told, and may take over, which does not carry out what was refused', async () => {
  const hall = await server.branch(plain);
  await hall.take('GENERAL');
  await hit(await deskAt(hall), 'N');
  const second = await deskAt(hall);
  await hit(second, 'F');
  await sees(second, 'dialog', 'Window 1 is in use');
  await confirm(second, 'Take over');
  await gone(second, 'dialog');
  await hit(second, 'S');
  await sees(second, '.face.serving', 'A001');
});

test('a ticket that timed out can still be finished', async () => {
  const hall = await server.branch({ ...plain, rules: { callTimeoutSeconds: 1 } });
  const ticket = await hall.take('GENERAL');
  const desk = await deskAt(hall);
  await hit(desk, 'N');
  await press(desk, 'Mark as finished');
  await becomes(async () => (await hall.ticket(ticket)).status, 'FINISHED');
});

test('a number is taken and printed for someone, found, and the window closed', async () => {
  const hall = await server.branch(plain);
  await hall.take('GENERAL');
  const desk = await deskAt(hall);
  await press(desk, 'Take a number');
  await desk.getByLabel('Priority').fill('2');
  await confirm(desk, 'Take');
  await confirm(desk, 'Print');
  await gone(desk, 'dialog');
  assert.match(await desk.evaluate('printed[0]'), /A002/);
  assert.deepEqual(await hall.waiting(), ['A002', 'A001']);

  await press(desk, 'Find');
  await desk.getByLabel('Number', { exact: true }).fill('a002');
  await confirm(desk, 'Find');
  await sees(desk, 'dialog', 'Priority 2');
  await confirm(desk, 'Close');
  await press(desk, 'Close window');
  await sees(desk, '.idle-word', 'Closed');
});

test('a host’s stand calls several parties by table, and seats one', async () => {
  const hall = await server.branch(restaurant);
  const [, four] = [await hall.take(undefined, { partySize: 2 }), await hall.take(undefined, { partySize: 4 })];
  const stand = await deskAt(hall);
  await stand.getByRole('button', { name: /Table for 4/ }).dblclick({ delay: 50 });
  await sees(stand, '.parties li', /M001.*Party of 4/s);
  assert.deepEqual(await hall.waiting('SMALL'), ['S001']);
  await stand.getByRole('button', { name: /Table for 8/ }).click();
  await sees(stand, '.parties li', 'S001');
  await stand.locator('.parties li', { hasText: 'M001' }).getByRole('button', { name: 'Seated' }).click();
  await sees(stand, 'h2', '1 / 4');
  assert.equal((await hall.ticket(four)).status, 'FINISHED');
});
