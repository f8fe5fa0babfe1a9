import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sizes } from './browser.js';
import { clinic, plain, serve } from './halls.js';
import { loseAnswers, wake } from './mishaps.js';
import { becomes, confirm, gone, press, rig, sees } from './rig.js';

const { server, device, open } = rig();
const oneStop = { ...plain, rules: { maxDelays: 2, askRating: true } };
const stops = (phone) => async () => (await phone.locator('.route li').allInnerTexts()).map((row) => row.replace(/\s+/g, ' '));
const dropAfterArrival = (route) => route.fetch().then(() => route.abort());

/** A phone that learns of changes only by asking. */
async function withoutSocket(address) {
  const phone = await device(sizes.phone);
  await phone.routeWebSocket(/ws/, () => {});
  await phone.goto(address);
  await sees(phone, '.stub');
  return phone;
}

test('a phone follows a visit from stop to stop, and shows nothing that is for staff', async () => {
  const hall = await server.branch(clinic);
  const ticket = await hall.take('REGISTRATION', { name: 'Maria Garcia', phone: '604 555 0142', staffNote: 'Anxious' });
  const phone = await open(hall.phoneOf(ticket), sizes.phone);
  await sees(phone, '.stub', /Stop 1 of 3\s*Registration/);
  await serve(hall, 1, { toWindowId: 2, note: 'Fever' });
  await sees(phone, '.stub', /Stop 2 of 3\s*Doctor.*Please wait near\s*Window 2 · Room A/s);
  await serve(hall, 2, { serviceType: 'LAB', comeBack: true });
  await becomes(stops(phone), [
    'Registration Window 1 · Front desk Done',
    'Doctor Window 2 · Room A Done',
    '3 Lab Now',
    '4 Doctor Window 2 · Room A To come',
    '5 Pharmacy To come',
  ]);
  await serve(hall, 4, { hold: true });
  await sees(phone, '.stub', /Stop 4 of 5.*Our staff will put you in line.*Afterwards.*Room A/s);
  const { hold } = await server.api('POST', '/tickets/hold', { ticketId: ticket.ticketId, holdSeconds: 900 });
  await sees(phone, '.stub', `We will put you in line at ${hold.untilTime.slice(11, 16)}.`);
  await server.api('POST', '/tickets/resume', { ticketId: ticket.ticketId });
  await sees(phone, '.stub', /Please go back and wait near\s*Window 2 · Room A/);
  await hall.at(2, 'close', { reason: 'Emergency' });
  await sees(phone, '.stub', 'Window 2 cannot see you now. You keep your place');
  assert.doesNotMatch(await phone.locator('#screen').textContent(), /0142|Anxious|Fever|Emergency|wait near|All done/);
  await serve(hall, 3);
  await serve(hall, 5);
  await sees(phone, 'h1', 'All done');
  await sees(phone, '.rating', 'How was your visit?');
});

test('a phone that slept from one stop’s call to the next one’s buzzes again', async () => {
  const hall = await server.branch(clinic);
  const phone = await withoutSocket(hall.phoneOf(await hall.take('REGISTRATION')));
  await phone.locator('h1').click();
  await phone.evaluate('window.buzzes = 0; navigator.vibrate = () => ++window.buzzes; 0');
  await hall.at(1, 'call-next');
  await wake(phone);
  await becomes(() => phone.evaluate('buzzes'), 1);
  await phone.route('**/tickets/*', (route) => route.abort());
  await hall.at(1, 'finish');
  await hall.at(3, 'call-next');
  await phone.unrouteAll();
  await wake(phone);
  await sees(phone, '.destination', 'Room B');
  assert.equal(await phone.evaluate('buzzes'), 2);
});

test('a hall without routes shows none for a transfer, and names a service added meanwhile', async () => {
  const hall = await server.branch(plain);
  const phone = await open(hall.phoneOf(await hall.take('GENERAL')), sizes.phone);
  await sees(phone, '.stub', 'General');
  await hall.put({ services: [...plain.services, { serviceType: 'LOANS', name: 'Loans', prefix: 'L' }] });
  await serve(hall, 1, { serviceType: 'LOANS' });
  await sees(phone, '.stub', 'Loans');
  assert.doesNotMatch(await phone.locator('main').innerText(), /Stop|Your visit|more time/);
});

test('more time lets others go first, once for each wish even if its answer is lost', async () => {
  const hall = await server.branch(oneStop);
  const phone = await withoutSocket(hall.phoneOf(await hall.take('GENERAL')));
  await press(phone, 'I need more time');
  await confirm(phone, 'Let them go first');
  await sees(phone, 'dialog [role=alert]', 'Nobody is waiting behind you');
  for (let i = 0; i < 4; i++) await hall.take('GENERAL');

  await phone.route(/\/tickets\/\d+/, (route) => route.abort());
  await loseAnswers(phone, '**/tickets/delay');
  await phone.getByLabel('How many may go first?').selectOption('2');
  await confirm(phone, 'Let them go first');
  await sees(phone, 'dialog [role=alert]', 'cannot be reached');
  await confirm(phone, 'Back');
  await press(phone, 'I need more time');
  // The press comes before the page has heard how the first one went.
  let answer;
  const answered = new Promise((resolve) => {
    answer = resolve;
  });
  await phone.route(/\/tickets\/\d+/, (route) => answered.then(() => route.continue()));
  await confirm(phone, 'Let them go first');
  answer();
  await sees(phone, '.toast', 'You have moved back');
  assert.deepEqual(await hall.waiting(), ['A002', 'A003', 'A001', 'A004', 'A005']);

  await phone.unrouteAll();
  await press(phone, 'I need more time');
  await sees(phone, 'dialog', 'Times you can still do this: 1');
  await confirm(phone, 'Let them go first');
  await sees(phone, '.big', '3 ahead of you');
  assert.equal(await phone.getByRole('button', { name: 'I need more time' }).count(), 0);
});

test('a rating is found again from the hall’s address, and its comment outlives a reload and a failure', async () => {
  const hall = await server.branch(oneStop);
  const ticket = await hall.take('GENERAL');
  await serve(hall, 1);
  const phone = await open(hall.phoneOf(ticket), sizes.phone);
  await phone.getByLabel('Comment').fill('Quick <b>and</b> kind');
  await press(phone, 'Send');
  await sees(phone, '[role=alert]', 'one to five stars');
  await phone.getByRole('radio', { name: '4 stars' }).check();

  await phone.goto(hall.address('phone'));
  await sees(phone, '.service');
  await phone.getByRole('link', { name: 'How was your visit?' }).click();
  await phone.route('**/tickets/*', (route) => route.abort());
  await press(phone, 'Send');
  await sees(phone, '.rating [role=alert]', 'cannot be reached');
  assert.equal(await phone.getByLabel('Comment').inputValue(), 'Quick <b>and</b> kind');
  await phone.unrouteAll();
  await phone.route('**/tickets/rate', dropAfterArrival, { times: 1 });
  await press(phone, 'Send');
  await sees(phone, '.rating', 'Thank you for your rating');
  const { stars, comment } = (await hall.ticket(ticket)).rating;
  assert.deepEqual([stars, comment], [4, 'Quick <b>and</b> kind']);
  assert.doesNotMatch(await phone.evaluate('JSON.stringify([localStorage, sessionStorage])'), /Quick|ut_/);
  await phone.reload();
  await phone.getByRole('img', { name: '4 stars' }).waitFor();
});

test('a visit that was rated on another phone keeps that rating, and says so', async () => {
  const hall = await server.branch(oneStop);
  const ticket = await hall.take('GENERAL');
  await serve(hall, 1);
  const phone = await open(hall.phoneOf(ticket), sizes.phone);
  await phone.getByRole('radio', { name: '1 star' }).check();
  await server.api('POST', '/tickets/rate', { ticketId: ticket.ticketId, stars: 5 }, ticket.ticketToken);
  await press(phone, 'Send');
  await sees(phone, '[role=alert]', 'already been rated');
  await phone.getByRole('img', { name: '5 stars' }).waitFor();
});

test('joining asks for a name and a phone number, shows refusals at their fields, and then forgets both', async () => {
  const quick = { serviceType: 'QUICK', name: 'Quick question', prefix: 'Q', rules: { askName: 'off', askPhone: 'off' } };
  const hall = await server.branch({ ...clinic, services: [...clinic.services, quick] });
  const phone = await open(hall.address('phone'), sizes.phone);
  await becomes(() => phone.locator('.service strong').allInnerTexts(), ['Registration', 'Quick question']);
  await phone.getByRole('button', { name: /Quick/ }).click();
  await sees(phone, 'h1', 'Quick question');
  assert.equal(await phone.locator('input').count(), 0);
  await press(phone, 'Back');
  await phone.getByRole('button', { name: /Registration/ }).click();
  await press(phone, 'Join the line');
  await sees(phone, '#about-name', /Please enter a name.*display shows part of the name/s);
  await phone.getByLabel('Name').fill(' 王小明 ');
  await phone.getByLabel('Phone number (optional)').fill('12');
  await press(phone, 'Join the line');
  await sees(phone, '#about-phone', 'does not look like a phone number');
  assert.equal(await phone.getByRole('alert').count(), 1);
  await phone.getByLabel('Phone number').fill('604 555 0142');
  await gone(phone, '.fault');
  await press(phone, 'Join the line');
  await sees(phone, '.mine', 'A001');
  const [ticket] = (await server.api('GET', `/tickets?branchId=${hall.branchId}`)).items;
  assert.deepEqual([ticket.name, ticket.phone], ['王小明', '604 555 0142']);
  const kept = await phone.evaluate('JSON.stringify([localStorage, sessionStorage, location.href, document.body.textContent])');
  assert.doesNotMatch(kept, /王小明|555 0142/);
});
