import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sizes } from './browser.js';
import { plain } from './halls.js';
import { inSight, loseAnswers } from './mishaps.js';
import { becomes, gone, press, rig, sees } from './rig.js';

const { server, device, open } = rig();
const withLab = { ...plain, windows: plain.windows.with(0, { ...plain.windows[0], name: 'Lab' }) };
const miss = (hall) => hall.at(1, 'call-next').then(() => hall.at(1, 'miss'));

async function join(phone, name, ticketNo) {
  await phone.getByRole('button', { name }).click();
  await press(phone, 'Join the line');
  await sees(phone, '.mine', ticketNo);
}

test('an old ticket, opened by Back or from its slip, leads to the live one, which the phone keeps', async () => {
  const hall = await server.branch(plain);
  const old = await hall.take('GENERAL');
  await hall.at(1, 'call-next');
  await hall.at(1, 'finish');
  const phone = await open(hall.phoneOf(old), sizes.phone);
  await press(phone, 'Take a new number');
  await join(phone, /General/, 'A002');
  await phone.goBack();
  await sees(phone, 'h1', 'All done');
  await sees(phone, '.other', 'A002');

  const tab = await phone.context().newPage();
  for (const slip of [old, { ...old, ticketToken: 'torn' }]) {
    await tab.goto(hall.phoneOf(slip));
    await tab.getByRole('link', { name: /A002/ }).click();
    await sees(tab, '.mine', 'A002');
  }
  await tab.goto(hall.address('phone'));
  await sees(tab, '.mine', 'A002');
});

test('it holds tickets for two services, and shows the call of the one that is not open', async () => {
  const hall = await server.branch(withLab);
  const phone = await open(hall.address('phone'), sizes.phone);
  await join(phone, /General/, 'A001');
  await press(phone, 'Take another number');
  await join(phone, /Repairs/, 'R001');
  await phone.goto(hall.address('phone'));
  await sees(phone, '.others', /A001\s*You are next\s*General/);
  await press(phone, 'Cancel my ticket');
  await hall.at(1, 'call-next');
  await phone.getByRole('link', { name: /A001.*It’s your turn.*Window 1 · Lab/ }).click();
  await sees(phone, '.destination', 'Window 1 Lab');
  await sees(phone, '.others', 'R001');
});

test('a ticket that release 1’s page remembered is still there', async () => {
  const hall = await server.branch(plain);
  const { hash } = new URL(hall.phoneOf(await hall.take('GENERAL')));
  const phone = await open(server.url);
  await phone.evaluate(([name, value]) => localStorage.setItem(name, value), [`usher.ticket.${hall.branchId}`, `"${hash}"`]);
  await phone.goto(hall.address('phone'));
  await sees(phone, '.mine', 'A001');
});

test('a call closes a dialog and keeps what was typed; being on the way needs no code', async () => {
  const hall = await server.branch({ ...plain, rules: { checkInOnSite: true } });
  const phone = await open(hall.phoneOf(await hall.take('GENERAL', {}, '')), sizes.phone);
  await press(phone, 'I am here: check in');
  await phone.getByLabel('On-site code').pressSequentially('123');
  await hall.at(1, 'call-next');
  await gone(phone, 'dialog');
  await phone.keyboard.type('456 \n');
  await press(phone, 'I am on my way');
  await sees(phone, '.details', 'The window knows you are coming');
  await press(phone, 'Cancel my ticket');
  await hall.at(1, 'miss');
  await gone(phone, 'dialog');
  await press(phone, 'Rejoin the line');
  assert.equal(await phone.getByLabel('On-site code').inputValue(), '123');
});

test('a rejoin whose answer was lost does not swallow the next one', async () => {
  const hall = await server.branch(plain);
  const phone = await open(hall.phoneOf(await hall.take('GENERAL')), sizes.phone);
  await miss(hall);
  const mend = await loseAnswers(phone, '**/tickets/requeue');
  let lost = 0;
  phone.on('requestfailed', () => lost++);
  await press(phone, 'Rejoin the line');
  await becomes(() => lost, 3);
  await mend();
  await miss(hall);
  await sees(phone, '.details', 'Times you can still rejoin: 2');
  await press(phone, 'Rejoin the line');
  await becomes(hall.waiting, ['A001']);
  assert.equal(await phone.locator('.toast').count(), 0);
});

test('“Nearly your turn” agrees with the estimate', async () => {
  for (const [serviceSeconds, banners] of [
    [60, 1],
    [2400, 0],
  ]) {
    const hall = await server.branch({ ...plain, services: plain.services.with(0, { ...plain.services[0], serviceSeconds }) });
    await hall.take('GENERAL');
    await hall.take('GENERAL');
    const phone = await open(hall.phoneOf(await hall.take('GENERAL')), sizes.phone);
    await sees(phone, '.wait', 'min');
    assert.equal(await phone.getByText('Nearly your turn').count(), banners);
  }
});

test('a phone on its side shows the window, and no service’s id while the branch loads', async () => {
  const hall = await server.branch(withLab);
  const phone = await device({ width: 667, height: 300 });
  await phone.route('**/board?*', (route) => route.abort());
  const ticket = await hall.take('GENERAL');
  await hall.at(1, 'call-next');
  await phone.goto(hall.phoneOf(ticket));
  await sees(phone, '.destination', 'Window 1 Lab');
  assert.ok(await inSight(phone.locator('.destination')));
  assert.doesNotMatch(await phone.locator('main').innerText(), /GENERAL/);
});
