// At the desk, one clerk's things stay theirs, and the screen says what others have done.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { plain, restaurant } from './halls.js';
import { holdAnswer, loseAnswers } from './mishaps.js';
import { becomes, confirm, gone, hit, press, rig, sees } from './rig.js';

const { server, open, openAs } = rig();
const deskAt = (hall, windowId = 1) => openAs(hall, 'clerk', 'desk', `&windowId=${windowId}`);
const historyOf = async ({ ticketId }) => (await server.api('GET', `/tickets/${ticketId}/history`)).items;
const clerkAt = async (hall) => (await server.api('GET', `/windows?branchId=${hall.branchId}`)).items[0].clerk;

async function sitDown(desk, name) {
  await desk.getByLabel('Your name').fill(name);
  await desk.getByRole('button', { name: /Window 1/ }).click();
}

test('after a key ends, the next clerk gets neither the last one’s name, note nor a fight for the window', async () => {
  const hall = await server.branch(plain);
  const ticket = await hall.take('GENERAL', { userId: 'c-1' });
  const { key, keyId } = await server.api('POST', '/keys', { role: 'clerk', branchId: hall.branchId });
  const desk = await open(hall.address('desk', `#key=${key}`));
  await sitDown(desk, 'Ada');
  await hit(desk, 'N');
  await desk.getByLabel('Note').fill('Ada’s own words');
  await server.api('DELETE', `/keys/${keyId}`);
  // The page reloads as soon as it finds out, and setting the clock of a page that is reloading never returns. So it is left to find out.
  await desk.getByLabel(/^\s*Key/).waitFor({ timeout: 60_000 });

  await desk.getByLabel(/^\s*Key/).fill(await hall.key('clerk'));
  await press(desk, 'Continue');
  assert.equal(await desk.getByLabel('Your name').inputValue(), '');
  await sitDown(desk, 'Ben');
  assert.equal(await desk.getByLabel('Note').inputValue(), '');
  await hit(desk, 'F');
  await becomes(async () => (await historyOf(ticket)).map((record) => record.operatorId), [undefined, 'Ada', 'Ben']);
});

test('two tabs have a name each, and signing out of one frees its window and signs out both', async () => {
  const hall = await server.branch(plain);
  await hall.take('GENERAL');
  const first = await openAs(hall, 'clerk', 'desk');
  await sitDown(first, 'Ada');
  const second = await first.context().newPage();
  await second.goto(hall.address('desk'));
  assert.equal(await second.getByLabel('Your name').inputValue(), '');
  await second.getByLabel('Your name').fill('Ben');
  await hit(first, 'N');
  await sees(second, '.service', 'Ada is here');

  await press(first, 'Sign out');
  await sees(second, 'h1', 'Sign in to the desk');
  assert.equal(await clerkAt(hall), undefined);
});

test('signing out asks before it drops a note', async () => {
  const hall = await server.branch(plain);
  await hall.take('GENERAL', { userId: 'c-2' });
  const key = await hall.key('clerk');
  const desk = await open(hall.address('desk', `&windowId=1#key=${key}`));
  await hit(desk, 'N');
  await desk.getByLabel('Note').fill('Not saved');
  await press(desk, 'Sign out');
  await sees(desk, 'dialog', 'note for A001 is not saved');
  await confirm(desk, 'Sign out');
  await desk.getByLabel(/^\s*Key/).fill(key);
  await press(desk, 'Continue');
  assert.equal(await desk.getByLabel('Note').inputValue(), '');
});

test('a clerk is told on opening an occupied window, and the one displaced is told at once', async () => {
  const hall = await server.branch(plain);
  const ticket = await hall.take('GENERAL');
  const [first, second] = [await openAs(hall, 'clerk', 'desk'), await openAs(hall, 'clerk', 'desk')];
  await sitDown(first, 'Ada');
  await hit(first, 'N');
  await sees(second, '.service', 'Ada is here');
  await sitDown(second, 'Ben');
  await sees(second, '[role=alert]', /Ada has been working this window since \d\d:\d\d/);
  await press(second, 'Take over');
  await gone(second, '[role=alert]');
  await sees(first, '[role=alert]', 'Ben took this window over');
  assert.equal((await hall.ticket(ticket)).status, 'CALLING');
});

test('a ticket that another hand takes from the window leaves word why; the clerk’s own does not', async () => {
  const hall = await server.branch(plain);
  await hall.take('GENERAL');
  const second = await hall.take('GENERAL');
  const desk = await deskAt(hall);
  await hit(desk, 'N');
  await hit(desk, 'F');
  await hit(desk, 'N');
  await sees(desk, '.current', 'A002');
  await hall.at(1, 'release', { reason: 'Needed upstairs', operatorId: 'Maria' });
  await sees(desk, '.departure', /A002 left this window at .*Released · Maria · Needed upstairs/);
  assert.equal(await desk.locator('.departure').count(), 1);
  await hit(desk, 'N');
  await gone(desk, '.departure');
  await server.api('POST', '/tickets/cancel', { ticketId: second.ticketId }, second.ticketToken);
  await sees(desk, '.departure', 'Cancelled · Customer');
});

test('a stale Parked row does not cancel someone who is being served', async () => {
  const hall = await server.branch(plain);
  const ticket = await hall.take('GENERAL');
  await hall.at(2, 'call-next');
  await hall.at(2, 'park');
  const desk = await deskAt(hall);
  await press(desk, 'Cancel A001');
  await hall.at(2, 'call-next', { ticketId: ticket.ticketId });
  await hall.at(2, 'start-service');
  await gone(desk, 'h2:text("Parked")');
  await confirm(desk, 'Cancel ticket');
  await sees(desk, 'dialog', 'now stands as “Serving”');
  assert.equal((await hall.ticket(ticket)).status, 'SERVING');
});

test('a take whose answer is lost gives one number, even if the form is corrected; the next person gets their own', async () => {
  const hall = await server.branch({ ...plain, rules: { priorityStepSeconds: 300 } });
  const desk = await deskAt(hall);
  await press(desk, 'Take a number');
  await sees(desk, 'dialog', /having come 5 min earlier.*The customer can read it/s);
  await loseAnswers(desk, '**/tickets/take');
  await confirm(desk, 'Take');
  await sees(desk, 'dialog', 'cannot be reached');
  await desk.unrouteAll();
  await desk.getByLabel('Remark').fill('Wheelchair');
  await confirm(desk, 'Take');
  await sees(desk, 'dialog h2', 'Number A001');
  await sees(desk, '.toast', 'What you changed since is not in it');
  await confirm(desk, 'Close');

  await press(desk, 'Take a number');
  await confirm(desk, 'Take');
  await sees(desk, 'dialog h2', 'Number A002');
  await confirm(desk, 'Close');
  await desk.locator('.ticket-link', { hasText: 'A001' }).click();
  await confirm(desk, 'Print the slip again');
  await becomes(async () => /A001.*Scan to follow/s.test(await desk.evaluate('printed[0]')), true);
});

test('a host who presses again after a lost answer calls one party', async () => {
  const hall = await server.branch(restaurant);
  for (let i = 0; i < 2; i++) await hall.take(undefined, { partySize: 2 });
  const stand = await deskAt(hall);
  // The server has the request, and a Wi-Fi sign-in page answers in its place.
  await stand.route('**/call-next', (route) => route.fetch().then(() => route.fulfill({ body: '<h1>Accept our terms</h1>' })));
  await hit(stand, 'N');
  await sees(stand, '.toast', 'cannot be reached');
  await stand.unrouteAll();
  await Promise.all([stand.waitForResponse('**/call-next'), hit(stand, 'N')]);
  assert.deepEqual(await hall.waiting('SMALL'), ['S002']);
});

test('a host can seat any party that timed out, without scrolling', async () => {
  const hall = await server.branch({ ...restaurant, rules: { callTimeoutSeconds: 1 } });
  const first = await hall.take(undefined, { partySize: 2 });
  await hall.take(undefined, { partySize: 2 });
  await hall.at(1, 'call-next');
  await hall.at(1, 'call-next');
  const stand = await deskAt(hall);
  await sees(stand, '.banner', 'S002 timed out');
  const seated = stand.getByRole('button', { name: 'Seated S001' });
  assert.ok((await seated.boundingBox()).y < 400);
  await seated.click();
  await becomes(async () => (await hall.ticket(first)).status, 'FINISHED');
});

test('a transfer warns of a table that is too small, and of a line without a window', async () => {
  const windows = [{ windowId: 1, name: 'Terrace', serviceTypes: ['SMALL', 'MEDIUM'], slots: 4 }];
  const hall = await server.branch({ ...restaurant, windows });
  await hall.take(undefined, { partySize: 4 });
  const stand = await deskAt(hall);
  await sees(stand, 'h1', 'Window 1 · Terrace');
  await hit(stand, 'N');
  await sees(stand, '.parties li', 'Party of 4');
  await hit(stand, 'T');
  await sees(stand, 'dialog', 'These tables seat 2, and the party is of 4');
  await stand.getByRole('dialog').getByLabel('To').selectOption('Large table');
  await sees(stand, 'dialog', 'No window serves this line');
  assert.doesNotMatch(await stand.getByRole('dialog').textContent(), /These tables seat/);
});

test('a refusal is shown in words', async () => {
  const hall = await server.branch(plain);
  const desk = await deskAt(hall);
  await server.api('POST', '/lines/pause', { branchId: hall.branchId, reason: 'Lunch', forSeconds: 600 });
  await press(desk, 'Take a number');
  await confirm(desk, 'Take');
  await sees(desk, 'dialog [role=alert]', /^This line is paused\. \(Lunch\) Numbers are given again from \d\d:\d\d\.$/);
});

test('a refusal that comes after its dialog was closed is still told', async () => {
  const hall = await server.branch(plain);
  const desk = await deskAt(hall);
  await server.api('POST', '/lines/pause', { branchId: hall.branchId });
  const { release } = await holdAnswer(desk, '**/tickets/take', 'POST');
  await press(desk, 'Take a number');
  await confirm(desk, 'Take');
  await confirm(desk, 'Back');
  await gone(desk, 'dialog');
  release();
  await sees(desk, '.toast', 'This line is paused');
});
