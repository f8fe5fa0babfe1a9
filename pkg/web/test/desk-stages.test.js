import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inDialog, listOf, practice } from './desk-steps.js';
import { plain } from './halls.js';
import { loseAnswers } from './mishaps.js';
import { becomes, confirm, gone, hit, press, rig, sees } from './rig.js';

const { server, open, openAs } = rig();
const deskAt = (hall, windowId) => openAs(hall, 'clerk', 'desk', `&windowId=${windowId}`);
const correct = ({ ticketId }, field, value) => server.api('POST', '/tickets/update', { ticketId, [field]: value });

test('an outcome is picked before or after Finish, is not kept for the next person, and a typed number picks none', async () => {
  const hall = await server.branch(practice);
  const [first, second] = [await hall.take('DOCTOR'), await hall.take('DOCTOR')];
  const desk = await deskAt(hall, 2);
  await hit(desk, 'N');
  await hit(desk, '2');
  await sees(desk, '[aria-pressed=true]', 'Referred');
  await hit(desk, 'F');
  await becomes(async () => (await hall.ticket(first)).outcome, 'ref');

  await hit(desk, 'N');
  await sees(desk, '.current', 'D002');
  await hit(desk, 'F');
  await sees(desk, '.outcomes', 'Pick an outcome to finish');
  await desk.evaluate(() => {
    for (const key of '21') dispatchEvent(new KeyboardEvent('keydown', { key, code: `Digit${key}` }));
  });
  await sees(desk, '.toast', 'That looked like typing');
  await press(desk, 'Treated');
  await becomes(async () => (await hall.ticket(second)).outcome, 'ok');
});

test('a late finish asks for the outcome too', async () => {
  const hall = await server.branch({ ...practice, rules: { callTimeoutSeconds: 1 } });
  const ticket = await hall.take('DOCTOR');
  const desk = await deskAt(hall, 2);
  await hit(desk, 'N');
  await press(desk, 'Mark as finished');
  await inDialog(desk, 'Outcome').selectOption('Referred');
  await confirm(desk, 'Finish');
  await becomes(async () => (await hall.ticket(ticket)).outcome, 'ref');
});

test('a hand-off sets priority, window and stops, and survives a colleague’s change and a window that closes', async () => {
  const hall = await server.branch(practice);
  const ticket = await hall.take('FRONT');
  const desk = await deskAt(hall, 1);
  await hit(desk, 'N');
  await hit(desk, 'H');
  await inDialog(desk, 'Note').fill('Chest pain');
  await inDialog(desk, 'Priority').fill('5');
  await desk.locator('[name=toWindowId]').selectOption('Window 3');
  await confirm(desk, 'Remove Pharmacy');
  await confirm(desk, 'Add a stop');
  await inDialog(desk, 'Stop 2 from here').selectOption('Lab');
  await correct(ticket, 'then', ['DOCTOR']);
  await hall.at(3, 'close');
  await confirm(desk, 'Finish');
  await sees(desk, 'dialog [role=alert]', /changed meanwhile. Stops to come: Doctor\./);
  await confirm(desk, 'Finish');
  await sees(desk, 'dialog [role=alert]', 'That window has closed');
  await desk.locator('[name=toWindowId]').selectOption('Window 2');
  await confirm(desk, 'Finish');
  await sees(desk, '.toast', /^A001 goes on to Doctor · Window 2$/);
  const after = await hall.ticket(ticket);
  assert.deepEqual([after.priority, after.toWindowId, after.then, after.notes[0].text], [5, 2, ['LAB'], 'Chest pain']);
});

test('a hand-off whose answer is lost ends one stage, and says that a note changed since was not saved', async () => {
  const hall = await server.branch(practice);
  const ticket = await hall.take('FRONT');
  const desk = await deskAt(hall, 1);
  await hit(desk, 'N');
  await hit(desk, 'H');
  await inDialog(desk, 'Note').fill('First words');
  const mend = await loseAnswers(desk, '**/windows/finish');
  await confirm(desk, 'Finish');
  await sees(desk, 'dialog', 'cannot be reached');
  await mend();
  await inDialog(desk, 'Note').fill('Second thoughts');
  await confirm(desk, 'Finish');
  await sees(desk, '.toast', 'A001 had been sent on already');
  const { stage, notes } = await hall.ticket(ticket);
  assert.deepEqual([stage, notes.map((note) => note.text)], [2, ['First words']]);
});

test('a dialog left open does not end the same ticket’s next stage at this window', async () => {
  const hall = await server.branch(practice);
  const ticket = await hall.take('FRONT');
  await correct(ticket, 'then', ['FRONT', 'DOCTOR']);
  const key = await hall.key('clerk');
  const at = (action) =>
    server.api('POST', `/windows/${action}`, { branchId: hall.branchId, windowId: 1, operatorId: 'Ada' }, key);
  const desk = await open(hall.address('desk', `#key=${key}`));
  await desk.getByLabel('Your name').fill('Ada');
  await desk.getByRole('button', { name: /Window 1/ }).click();
  await hit(desk, 'N');
  await hit(desk, 'H');
  await inDialog(desk, 'Note').fill('Of the first stage');
  await at('finish');
  await at('call-next');
  await confirm(desk, 'Finish');
  await sees(desk, 'dialog [role=alert]', 'Nothing was changed');
  assert.equal((await hall.ticket(ticket)).stage, 2);
});

test('a waiting ticket is held for a time, and not released over a colleague’s newer hold', async () => {
  const hall = await server.branch(practice);
  const ticket = await hall.take('DOCTOR');
  const desk = await deskAt(hall, 2);
  await press(desk, 'D001');
  await confirm(desk, 'Hold');
  await desk.locator('[name=hold]').selectOption('For a time');
  await inDialog(desk, 'Minutes').fill('30');
  await confirm(desk, 'Hold');
  await gone(desk, 'dialog');
  const { hold } = await hall.ticket(ticket);
  assert.equal(Date.parse(hold.untilTime) - Date.parse(hold.sinceTime), 30 * 60_000);
  await listOf(desk, 'Held')
    .getByText(`Held until ${hold.untilTime.slice(11, 16)}`)
    .waitFor();
  await press(desk, 'D001');
  await sees(desk, 'dialog', 'Held until');
  await server.api('POST', '/tickets/hold', { ticketId: ticket.ticketId });
  await confirm(desk, 'Release');
  await sees(desk, '.toast', 'this ticket has just changed');
  await listOf(desk, 'Held').getByText('Held until released').waitFor();
  await press(desk, 'Release D001');
  await becomes(() => hall.waiting('DOCTOR'), ['D001']);
});

test('a clerk who may not call out of turn is offered only the held ticket that waits for their window', async () => {
  const hall = await server.branch({ ...practice, clerksMay: [] });
  await server.api('POST', '/tickets/hold', { ticketId: (await hall.take('DOCTOR')).ticketId });
  const { ticketNo } = await hall.take('FRONT');
  await hall.at(1, 'call-next');
  await hall.at(1, 'finish', { toWindowId: 2, hold: true });
  const desk = await deskAt(hall, 2);
  await listOf(desk, 'Held').getByRole('button', { name: 'Release D001' }).waitFor();
  assert.equal(await desk.getByRole('button', { name: 'Call D001' }).count(), 0);
  await press(desk, `Call ${ticketNo}`);
  await sees(desk, '.face.calling', ticketNo);
});

test('closing a window says who counts on it, and takes a reason before or after', async () => {
  const hall = await server.branch(practice);
  const ticket = await hall.take('FRONT');
  await hall.at(1, 'call-next');
  await hall.at(1, 'finish', { toWindowId: 2 });
  const desk = await deskAt(hall, 2);
  await sees(desk, '.own-line', 'A001');
  await press(desk, 'Close window');
  await sees(desk, 'dialog', '1 person waits for this window, and will go to the shared line');
  await inDialog(desk, 'Reason').fill('Lunch');
  await confirm(desk, 'Close window');
  await sees(desk, '.face', /Closed.*Lunch/s);
  await sees(desk, '.rows', 'Was waiting for Window 2');
  assert.equal((await hall.ticket(ticket)).toWindowId, undefined);

  await press(desk, 'Open window');
  await sees(desk, '.idle-word', '1 waiting');
  await desk.locator('[aria-keyshortcuts=N][aria-disabled=false]').waitFor();
  await press(desk, 'Close window');
  await press(desk, 'Give a reason');
  await inDialog(desk, 'Reason').fill('Training');
  await confirm(desk, 'Save');
  await sees(desk, '.face', /Closed.*Training/s);
});

test('a branch without stages or names gets none of their controls or requests', async () => {
  const hall = await server.branch(plain);
  await hall.take('GENERAL');
  const desk = await deskAt(hall, 1);
  const lists = [];
  desk.on('request', (request) => /status=(CALLING|SERVING)/.test(request.url()) && lists.push(request.url()));
  await press(desk, 'Take a number');
  assert.equal(await desk.locator('[name=name], [name=phone], [name=staffNote]').count(), 0);
  await confirm(desk, 'Back');
  await hit(desk, 'N');
  await hit(desk, 'T');
  await sees(desk, 'dialog', 'Transfer A001');
  assert.equal(await desk.locator('dialog :is(input, select), [aria-keyshortcuts=H], .outcomes, .visit').count(), 2);
  await confirm(desk, 'Transfer');
  await sees(desk, '.idle-word', 'Nobody waiting');
  assert.deepEqual(lists, []);
});
