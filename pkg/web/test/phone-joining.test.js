import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sizes } from './browser.js';
import { papers, plain, withPapers } from './halls.js';
import { holdAnswer, loseAnswers, wake } from './mishaps.js';
import { becomes, gone, press, rig, sees } from './rig.js';

const { server, device, open } = rig();
const general = (changed) => ({ services: [{ ...plain.services[0], ...changed }, ...plain.services.slice(1)] });
const withForm = (changed) => ({ ...plain, ...general({ form: papers.form, ...changed }) });
const choose = (phone) => phone.getByRole('button', { name: /General/ }).click();

async function atForm(hall, rest) {
  const phone = await open(hall.address('phone', rest), sizes.phone);
  await choose(phone);
  return phone;
}

test('what is lacking is named and marked, and so is an answer that the server refuses', async () => {
  const fields = [...papers.form.fields, { id: 'tel', label: 'Mobile', type: 'phone' }];
  const phone = await atForm(await server.branch({ ...plain, ...general({ ...papers, form: { fields } }) }));
  const marked = () => phone.locator('label:has([aria-invalid=true]) > span').allInnerTexts();
  await phone.getByLabel('Passport or ID card').check();
  await phone.getByLabel('Mobile').fill('12');
  await press(phone, 'Join the line');
  await sees(phone, '[role=alert]', 'Still to confirm: Proof of address. Still to answer: Full name.');
  assert.deepEqual(await marked(), ['Proof of address', 'Full name']);
  await phone.getByLabel('Proof of address').check();
  await phone.getByLabel('Full name').fill('Ada');
  await press(phone, 'Join the line');
  await sees(phone, '[role=alert]', /^\s*Mobile: /);
  assert.deepEqual(await marked(), ['Mobile (optional)']);
});

test('typing stays in its question while the form changes, and outlives Back; a reworded item loses its tick', async () => {
  const hall = await server.branch(withPapers);
  const phone = await atForm(hall);
  await phone.getByLabel('Passport or ID card').check();
  await phone.getByLabel('Full name').pressSequentially('Ada');
  const fields = [{ id: 'town', label: 'Town' }, ...papers.form.fields];
  await hall.put(general({ form: { fields }, checklist: { items: [{ id: 'id', text: 'Birth certificate' }] } }));
  await wake(phone);
  await sees(phone, '[role=alert]', 'The checklist has just changed. Still to confirm: Birth certificate.');
  await phone.keyboard.type(' King');
  await press(phone, 'Back');
  await choose(phone);
  assert.equal(await phone.getByLabel('Full name').inputValue(), 'Ada King');
  assert.equal(await phone.getByLabel('Town').inputValue(), '');
  assert.equal(await phone.getByLabel('Birth certificate').isChecked(), false);
});

test('correcting one part of a date leaves the others', async () => {
  const phone = await atForm(await server.branch(withForm({ form: { fields: [{ id: 'born', label: 'Born', type: 'date' }] } })));
  await phone.getByLabel('Born').fill('1990-05-05');
  await phone.getByLabel('Born').press('Backspace');
  await phone.keyboard.type('07');
  assert.match(await phone.getByLabel('Born').inputValue(), /^1990-(05-07|07-05)$/);
});

test('a slow draft loses nothing: neither its own answers, nor what is typed meanwhile', async () => {
  const hall = await server.branch(withForm());
  const key = await hall.key('customer', { userId: 'slow' });
  const values = { name: 'Old', account: 'Savings' };
  await server.api('POST', '/drafts', { branchId: hall.branchId, serviceType: 'GENERAL', values }, key);
  const phone = await device(sizes.phone);
  const [reading, saving] = [await holdAnswer(phone, /\/drafts/, 'GET'), await holdAnswer(phone, /\/drafts/, 'POST')];
  await phone.goto(hall.address('phone', `#key=${key}`));
  await choose(phone);
  await phone.getByLabel('Full name').fill('Ada');
  await press(phone, 'Save for later');
  reading.release();
  await becomes(() => saving.reached, true);
  await phone.getByLabel('Full name').fill('Ada King');
  saving.release();
  await sees(phone, '.toast', 'Saved');
  assert.deepEqual((await server.api('GET', '/drafts', undefined, key)).items[0].values, { ...values, name: 'Ada King' });
});

test('a draft that is corrected after joining reaches the ticket', async () => {
  const hall = await server.branch(withForm());
  const phone = await atForm(hall, `#key=${await hall.key('customer', { userId: 'corrects' })}`);
  await phone.getByLabel('Full name').fill('Ado');
  await press(phone, 'Join the line');
  await press(phone, 'Take another number');
  await choose(phone);
  await phone.getByLabel('Full name').fill('Ada');
  await press(phone, 'Join the line');
  await sees(phone, '.mine', 'A001');
  const { ticketId } = await hall.at(1, 'call-next');
  assert.deepEqual((await server.api('GET', `/tickets/${ticketId}/papers`)).draft.values, { name: 'Ada' });
});

test('a take whose answer is lost gives its one number, after Back, a reload, a new form and the cap', async () => {
  const hall = await server.branch(withForm({ dailyCap: 1 }));
  const phone = await atForm(hall);
  const mend = await loseAnswers(phone, '**/tickets/take');
  await phone.getByLabel('Full name').fill('Ada');
  await press(phone, 'Join the line');
  await sees(phone, '[role=alert]', 'No answer came');
  assert.ok(await phone.getByLabel('Full name').isDisabled());
  await mend();
  await hall.put(general({ dailyCap: 1, ...papers }));
  await hall.at(1, 'call-next');
  await press(phone, 'Back');
  await phone.reload();
  await sees(phone, '[role=alert]', 'you may already have a number for General');
  await press(phone, 'Try again');
  await sees(phone, 'main', /It’s your turn.*A001/s);
});

test('a line that fills while its form is open says so, keeps the answers, and does not point to the kiosk', async () => {
  const hall = await server.branch(withForm({ dailyCap: 1 }));
  const [told, refused] = [await atForm(hall), await atForm(hall)];
  for (const phone of [told, refused]) await phone.getByLabel('Full name').fill('Ada');
  await refused.waitForLoadState('networkidle');
  await hall.take('GENERAL');
  await wake(told);
  await refused.getByLabel('Full name').press('Enter');
  for (const phone of [told, refused]) {
    await sees(phone, '[role=alert]', 'No tickets left today');
    await sees(phone, '.primary[aria-disabled=true]', 'Join the line');
    assert.equal(await phone.getByLabel('Full name').inputValue(), 'Ada');
    assert.doesNotMatch(await phone.locator('main').innerText(), /kiosk/);
  }
});

test('a branch that gives phones no numbers points to the kiosk only while that has some', async () => {
  const hall = await server.branch({ ...plain, remoteJoin: 'off' });
  const phone = await open(hall.address('phone'));
  await sees(phone, '.banner', 'at the kiosk');
  await server.api('POST', '/lines/pause', { branchId: hall.branchId });
  await wake(phone);
  await sees(phone, '.banner', 'No numbers are being given');
});

test('a customer whose sign-in has ended is told so, and can join as anyone can', async () => {
  const hall = await server.branch(plain);
  const phone = await atForm(hall, '#key=ended');
  await press(phone, 'Join the line');
  await sees(phone, '[role=alert]', 'You are not signed in');
  await press(phone, 'Join the line');
  await sees(phone, '.mine', 'A001');
});

test('a branch that does not exist has a way out, on the phone and on the start page', async () => {
  const hall = await server.branch(plain);
  const phone = await open(`${server.url}/phone?branchId=9`);
  await phone.getByLabel('Branch number').fill(String(hall.branchId));
  await press(phone, 'Open');
  await sees(phone, '.service', 'General');

  const start = await open(`${server.url}/?branchId=9#key=${await hall.key('clerk')}`);
  await sees(start, '[role=alert]', 'needs an administrator’s or a manager’s key');
  await start.getByLabel('Admin or manager key').fill(server.adminKey);
  await press(start, 'Continue');
  await sees(start, '[role=alert]', 'does not exist');
  await press(start, 'Continue');
  await sees(start, '.tour');
  await gone(start, '[role=alert]');
});
