// At the desk, typing is never a command and is never lost, and a note is stored once.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { plain, withPapers } from './halls.js';
import { holdAnswer, loseAnswers } from './mishaps.js';
import { becomes, gone, hit, press, refresh, rig, sees } from './rig.js';

const { server, openAs } = rig();

/** A desk that has called A001, whose customer has a case, while two more wait. */
async function serving(description = plain) {
  const hall = await server.branch(description);
  const userId = `customer-${hall.branchId}`;
  const ticket = await hall.take('GENERAL', { userId });
  await hall.take('GENERAL');
  await hall.take('GENERAL');
  const desk = await openAs(hall, 'clerk', 'desk', '&windowId=1');
  await hit(desk, 'N');
  const note = desk.getByLabel('Note');
  await note.waitFor();
  const theCase = async () => (await server.api('GET', `/cases?userId=${userId}`)).items[0];
  const notes = async () => (await theCase())?.entries.map((entry) => entry.note) ?? [];
  const status = async () => (await hall.ticket(ticket)).status;
  return { hall, ticket, desk, note, theCase, notes, status };
}

test('a note stays under the caret when its call times out, and must be saved before the late finish', async () => {
  const hall = await server.branch({ ...plain, rules: { callTimeoutSeconds: 1, requeue: 'never' } });
  const ticket = await hall.take('GENERAL', { userId: 'c-late' });
  await hall.take('GENERAL');
  const desk = await openAs(hall, 'clerk', 'desk', '&windowId=1');
  // The desk hears nothing after the call, until the clerk is in mid-sentence.
  await desk.routeWebSocket(/./, () => {});
  await desk.reload();
  await sees(desk, '.idle-word', '2 waiting');
  const board = await server.api('GET', `/board?branchId=${hall.branchId}`);
  Object.assign(board.windows[0], { status: 'CALLING', tickets: [await hall.at(1, 'call-next')] });
  await desk.route('**/board*', (route) => route.fulfill({ json: { data: board } }));
  await desk.getByLabel('Note').pressSequentially('Needs a new ');
  await becomes(async () => (await hall.ticket(ticket)).status, 'MISSED');
  await desk.unroute('**/board*');
  await sees(desk, '.banner', 'A001 has left the window');
  await desk.keyboard.type('form, not finished');
  assert.equal(await desk.getByLabel('Note').inputValue(), 'Needs a new form, not finished');

  await press(desk, 'Mark as finished');
  await sees(desk, '.toast', 'Save or clear your case note first');
  await press(desk, 'Save to the case');
  await sees(desk, '.toast', 'Case saved');
  await press(desk, 'Mark as finished');
  await becomes(async () => (await hall.ticket(ticket)).status, 'FINISHED');
  assert.deepEqual(await hall.waiting(), ['A002']);
});

test('words typed with no field under the caret press neither shortcuts nor the focused button', async () => {
  const { hall, desk, status } = await serving();
  await desk.getByRole('button', { name: 'Finish' }).focus();
  // The page's clock stands still meanwhile, so that a busy machine does not make a slow typist.
  await desk.clock.pauseAt(Date.now() + 60_000);
  await desk.keyboard.type('fine for now\nsent');
  await desk.clock.runFor(500);
  await desk.clock.resume();
  await sees(desk, '.toast', 'That looked like typing');
  await desk.keyboard.press('Escape');
  await hit(desk, 'S');
  await becomes(status, 'SERVING');
  assert.deepEqual(await hall.waiting(), ['A002', 'A003']);
});

test('after a field vanishes under the caret, no key is a shortcut until the clerk turns away', async () => {
  const { desk, note, status } = await serving();
  await note.pressSequentially('half');
  await note.evaluate((field) => field.remove());
  await desk.keyboard.press('r');
  await sees(desk, '.toast', 'That looked like typing');
  await desk.locator('.current').click();
  await hit(desk, 'S');
  await becomes(status, 'SERVING');
  assert.equal(await desk.locator('.timeline', { hasText: 'Called again' }).count(), 0);
});

test('no action lets a ticket go while its note is unsaved', async () => {
  const { desk, note, status } = await serving();
  await note.fill('Half a thought');
  for (const name of ['Park', 'Transfer', 'Miss', 'Finish']) {
    await desk.evaluate(() => document.getElementById('toasts').replaceChildren());
    await press(desk, name);
    await sees(desk, '.toast', 'Save or clear your case note first');
  }
  assert.equal(await status(), 'CALLING');
});

test('what is typed during a slow save stays', async () => {
  const { desk, note, notes } = await serving();
  const { release } = await holdAnswer(desk, '**/cases', 'POST');
  await note.fill('Part ordered.');
  await press(desk, 'Save to the case');
  await becomes(notes, ['Part ordered.']);
  await note.fill('Part ordered. Call on Friday.');
  release();
  await becomes(() => note.inputValue(), 'Call on Friday.');
});

test('a note whose answer is lost is stored once, even after a reload', async () => {
  const { desk, note, notes } = await serving();
  await loseAnswers(desk, '**/cases');
  await desk.route('**/papers', (route) => route.abort());
  await note.fill('Part ordered');
  await press(desk, 'Save to the case');
  await sees(desk, '.toast', 'cannot be reached');
  await desk.unrouteAll();
  await desk.reload();
  await sees(desk, '.note', 'Part ordered');
  await press(desk, 'Save to the case');
  await sees(desk, '.toast', 'nothing to save');
  assert.deepEqual(await notes(), ['Part ordered']);
});

test('Finish carries out a ticked “Close the case”, and a later note leaves it closed', async () => {
  const { hall, ticket, desk, note, theCase, status } = await serving();
  await desk.getByLabel('Close the case').check();
  await press(desk, 'Finish');
  await becomes(status, 'FINISHED');
  assert.equal((await theCase()).status, 'closed');

  await hall.take('GENERAL', { userId: ticket.userId, priority: 5 });
  await hit(desk, 'N');
  await desk.getByLabel('Reopen the case').waitFor();
  await note.fill('Came back to say thanks');
  await press(desk, 'Save to the case');
  await sees(desk, '.note', 'say thanks');
  assert.equal((await theCase()).status, 'closed');
});

test('a note whose ticket is cancelled stays to be read, until it is discarded', async () => {
  const { ticket, desk, note } = await serving();
  await note.fill('Wants a refund');
  await server.api('POST', '/tickets/cancel', { ticketId: ticket.ticketId });
  await sees(desk, '.banner', 'A001 has left the window');
  assert.equal(await note.inputValue(), 'Wants a refund');
  await press(desk, 'Discard');
  await gone(desk, 'textarea');
});

test('a key pressed while an action is on its way follows it, or is said to have been dropped', async () => {
  const { hall, desk, status } = await serving();
  const { release } = await holdAnswer(desk, '**/windows/finish', 'POST');
  await hit(desk, 'F');
  await becomes(status, 'FINISHED');
  await desk.keyboard.press('f');
  await sees(desk, '.toast', '“Finish” was not done');
  await desk.keyboard.press('n');
  // Timers fire in order, so by then the key has stopped waiting for a next letter, and waits for the answer.
  await desk.evaluate(() => new Promise((resolve) => setTimeout(resolve, 300)));
  release();
  await sees(desk, '.current', 'A002');
  assert.deepEqual(await hall.waiting(), ['A003']);
});

test('a draft that is corrected after the call reaches the desk', async () => {
  const hall = await server.branch(withPapers);
  const owner = { branchId: hall.branchId, serviceType: 'GENERAL', userId: 'c-draft' };
  const { draftId } = await server.api('POST', '/drafts', { ...owner, values: { name: 'Ana Smiht' } });
  await hall.take('GENERAL', { userId: owner.userId, draftId });
  const desk = await openAs(hall, 'clerk', 'desk', '&windowId=1');
  await hit(desk, 'N');
  await sees(desk, '.facts', 'Ana Smiht');
  await server.api('POST', '/drafts', { ...owner, values: { name: 'Ana Smith' } });
  await refresh(desk);
  await sees(desk, '.facts', 'Ana Smith');
});

test('more typed while a lost save is still in doubt does not store its start twice', async () => {
  const { desk, note, notes } = await serving();
  await loseAnswers(desk, '**/cases');
  await desk.route('**/papers', (route) => route.abort());
  for (const text of ['Part ordered.', 'Part ordered. Call on Friday.']) {
    await desk.evaluate(() => document.getElementById('toasts').replaceChildren());
    await note.fill(text);
    await press(desk, 'Save to the case');
    await sees(desk, '.toast', 'cannot be reached');
  }
  await desk.unrouteAll();
  await press(desk, 'Save to the case');
  await becomes(notes, ['Part ordered.', 'Call on Friday.']);
});
