import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, inDialog, practice } from './desk-steps.js';
import { restaurant } from './halls.js';
import { loseAnswers } from './mishaps.js';
import { confirm, gone, hit, press, rig, sees } from './rig.js';

const { server, openAs } = rig();
const deskAt = (hall, windowId = 1) => openAs(hall, 'clerk', 'desk', `&windowId=${windowId}`);
const correct = ({ ticketId }, changes) => server.api('POST', '/tickets/update', { ticketId, ...changes });
const hosted = { ...restaurant, rules: { askName: 'optional', askPhone: 'optional' } };
// The server is started without --sms, so nothing is sent.
const texting = { ...hosted, notices: { sms: { countryCodes: ['+1'] } } };

test('a host takes a name and a phone, sees the quote, and texts once', async () => {
  const hall = await server.branch(texting);
  const stand = await deskAt(hall);
  await press(stand, 'Take a number');
  await inDialog(stand, 'Party size').fill('4');
  await inDialog(stand, 'Name').fill('<b>Nguyen</b>');
  await inDialog(stand, 'Phone').fill('+1 604 555 0100');
  await inDialog(stand, 'updates by text').check();
  await inDialog(stand, 'Staff note').fill('Birthday');
  const subscribed = stand.waitForResponse('**/tickets/subscribe');
  await confirm(stand, 'Take');
  assert.equal((await (await subscribed).json()).data.subscriptions[0].channel, 'sms');
  await confirm(stand, 'Close');
  await sees(stand, '.rows li', /M001.*<b>Nguyen<\/b>.*quoted .*min · Party of 4 · Staff note: Birthday/s);

  await press(stand, 'Text M001');
  await sees(stand, '.toast', 'A text to M001 is on its way');
  await sees(stand, '.rows li', /Texted at \d\d:\d\d/);
  await hit(stand, 'N');
  await sees(stand, '.parties li', /Nguyen.*Texted at/s);
  await assertAccessible(stand);
  await press(stand, 'Text “table is ready” M001');
  await sees(stand, '.toast', 'no second text was sent');
});

test('a number that cannot be texted still gets its ticket, and without texts the phone is a link', async () => {
  const hall = await server.branch(texting);
  const stand = await deskAt(hall);
  await press(stand, 'Take a number');
  await inDialog(stand, 'Party size').fill('2');
  await inDialog(stand, 'Phone').fill('+44 7700 900123');
  await inDialog(stand, 'updates by text').check();
  await confirm(stand, 'Take');
  await sees(stand, 'dialog', /Number S001.*they will get no texts. This phone number cannot be texted/s);
  await confirm(stand, 'Close');
  await press(stand, 'Text S001');
  await sees(stand, '.toast', 'This phone number cannot be texted');

  await hall.put({ notices: undefined });
  await gone(stand, '[aria-label="Text S001"]');
  assert.equal(await stand.locator('.rows a').getAttribute('href'), 'tel:+447700900123');
});

test('a correction leaves a colleague’s other changes, and asks before replacing the same one', async () => {
  const hall = await server.branch(hosted);
  const ticket = await hall.take(undefined, { partySize: 2, name: 'Ana' });
  const stand = await deskAt(hall);
  const startCorrecting = async () => {
    await press(stand, 'S001');
    await confirm(stand, 'Correct');
  };
  await startCorrecting();
  await inDialog(stand, 'Party size').fill('4');
  await correct(ticket, { staffNote: 'High chair' });
  await confirm(stand, 'Save');
  await sees(stand, '.toast', 'S001 is now in the line for Medium table');

  await startCorrecting();
  await inDialog(stand, 'Name').fill('Anna');
  await correct(ticket, { name: 'Hannah', priority: 1 });
  await confirm(stand, 'Save');
  await sees(stand, 'dialog [role=alert]', 'Name: Hannah');
  assert.deepEqual([await inDialog(stand, 'Name').inputValue(), await inDialog(stand, 'Priority').inputValue()], ['Anna', '1']);
  await confirm(stand, 'Save');
  await gone(stand, 'dialog');
  const { name, staffNote, priority, partySize } = await hall.ticket(ticket);
  assert.deepEqual([name, staffNote, priority, partySize], ['Anna', 'High chair', 1, 4]);

  await press(stand, 'S001');
  await sees(stand, 'dialog .timeline', /Service: from Small table to Medium table.*Name: from Hannah to Anna/s);
});

test('a correction whose answer was lost can be taken back in the same form', async () => {
  const hall = await server.branch(hosted);
  const ticket = await hall.take(undefined, { partySize: 2, name: 'Ana' });
  const stand = await deskAt(hall);
  await press(stand, 'S001');
  await confirm(stand, 'Correct');
  await inDialog(stand, 'Name').fill('Wrong');
  const mend = await loseAnswers(stand, '**/tickets/update');
  await confirm(stand, 'Save');
  await sees(stand, 'dialog [role=alert]', 'cannot be reached');
  await mend();
  await inDialog(stand, 'Name').fill('Ana');
  await confirm(stand, 'Save');
  await sees(stand, 'dialog [role=alert]', 'Name: Wrong');
  await confirm(stand, 'Save');
  await gone(stand, 'dialog');
  assert.equal((await hall.ticket(ticket)).name, 'Ana');
});

test('the form asks what the service’s rules say, and Find takes a name, a phone or a number', async () => {
  const hall = await server.branch(practice);
  await hall.take('FRONT', { name: 'José Silva', phone: '604 555 0100' });
  await hall.take('DOCTOR', { name: 'Rita Silva' });
  const desk = await deskAt(hall);
  await press(desk, 'Take a number');
  await inDialog(desk, 'Phone').waitFor();
  await inDialog(desk, 'Service').selectOption('Doctor');
  await gone(desk, '[name=phone]');
  await confirm(desk, 'Back');

  const find = async (text) => {
    await gone(desk, 'dialog');
    await press(desk, 'Find');
    await inDialog(desk, 'Number, name or phone').fill(text);
    await confirm(desk, 'Find');
  };
  await find('silva');
  await sees(desk, 'dialog', '2 tickets found');
  await confirm(desk, 'D001');
  await sees(desk, 'dialog:has(.timeline)', 'Rita Silva');
  await confirm(desk, 'Close');
  for (const text of ['555-0100', 'a1']) {
    await find(text);
    await sees(desk, 'dialog:has(.route)', 'José Silva');
    await confirm(desk, 'Close');
  }
  await find('Nobody');
  await sees(desk, 'dialog', 'No ticket of today matches “Nobody”');
});
