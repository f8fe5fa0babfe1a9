import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { sizes } from './browser.js';
import { assertAccessible, inDialog, listOf } from './desk-steps.js';
import { plain } from './halls.js';
import { confirm, gone, hit, press, rig, sees } from './rig.js';

const { server, open } = rig();

/** The example as it is, but open whenever the test runs, and far from the turn of its day. */
async function exampleClinic() {
  const hall = await server.branch(plain);
  const example = readFileSync(new URL('../../../infra/branches/clinic.yaml', import.meta.url), 'utf8');
  const input = example
    .replace(/^branchId: .*/m, `branchId: ${hall.branchId}`)
    .replace(/^timeZone: .*/m, `timeZone: ${plain.timeZone}`)
    .replace(/^hours:\n( .*\n)+/m, '');
  execFileSync(server.binary, ['apply', '-'], {
    input,
    stdio: 'pipe',
    env: { USHER_URL: server.url, USHER_KEY: server.adminKey },
  });
  return hall;
}

test('the clinic example: registration, doctor, lab, the same doctor, pharmacy', async () => {
  const hall = await exampleClinic();
  const deskOf = async (name, windowId) => {
    const key = await hall.key('clerk', { branchId: hall.branchId, name });
    return open(hall.address('desk', `&windowId=${windowId}#key=${key}`));
  };
  const [front, doctor, otherDoctor, lab, pharmacy] = await Promise.all(
    ['Rosa', 'Dr Okafor', 'Dr Lindqvist', 'Lena', 'Paul'].map((name, i) => deskOf(name, i + 1)),
  );

  await press(front, 'Take a number');
  assert.deepEqual(await front.getByRole('dialog').locator('[name=serviceType] option').allTextContents(), ['Registration']);
  await inDialog(front, 'Name').fill('Maria Garcia');
  await inDialog(front, 'Phone').fill('+1 604 555 0100');
  const taken = front.waitForResponse('**/tickets/take');
  await confirm(front, 'Take');
  const ticket = (await (await taken).json()).data;
  await confirm(front, 'Close');
  await gone(front, 'dialog');
  const phone = await open(hall.phoneOf(ticket), sizes.phone);
  await sees(phone, '.stub', /Stop 1 of 3\s*Registration/);

  await hit(front, 'N');
  await sees(front, '.face', /A001\s*Maria Garcia/);
  await sees(front, '.visit', 'Stop 1 of 3');
  await sees(front, '.onward', 'Finish sends them on to Doctor');
  await hit(front, 'F');
  await sees(front, '.toast', 'A001 goes on to Doctor');
  await sees(phone, '.stub', /Stop 2 of 3\s*Doctor/);

  await sees(doctor, '.rows', 'Maria Garcia');
  await hit(doctor, 'N');
  await hit(doctor, 'T');
  await inDialog(doctor, 'Come back').check();
  await sees(doctor, 'dialog', 'Lab → back here → Pharmacy');
  await inDialog(doctor, 'Note').fill('Full blood count, please');
  await doctor.keyboard.press('Enter');
  await sees(doctor, '.own-line', /Coming back after another stop\s*A001.*Lab/s);

  await sees(phone, '.stub', /Stop 3 of 5\s*Lab/);
  await hit(lab, 'N');
  await sees(lab, '.hand-offs', /Full blood count, please\s*Dr Okafor · Doctor · Window 2/);
  await sees(lab, '.visit', 'Stop 3 of 5');
  await sees(lab, '.onward', 'Doctor · Window 2 · Room A');
  await hit(lab, 'H');
  await inDialog(lab, 'Note').fill('Haemoglobin is low');
  await inDialog(lab, 'Hold').selectOption('Until released');
  await assertAccessible(lab);
  await confirm(lab, 'Finish');
  await listOf(doctor, 'Held').getByText('Held until released').waitFor();
  await sees(phone, '.stub', /Stop 4 of 5.*Room A/s);
  await press(lab, 'Release A001');

  await sees(doctor, '.face', '1 for this window alone');
  await sees(otherDoctor, '.long-list', /For other windows\s*A001.*Coming back to Window 2 · Room A/s);
  await sees(otherDoctor, '.idle-word', 'Nobody waiting');
  assert.equal(await otherDoctor.getByLabel('Call A001').count(), 0);
  await hit(otherDoctor, 'N');
  await sees(otherDoctor, '.toast', 'There is nobody to call');

  await hit(doctor, 'N');
  await sees(doctor, '.hand-offs li:first-child', /Haemoglobin is low\s*Lena · Lab · Window 4/);
  await sees(doctor, '.visit', 'Stop 4 of 5');
  await sees(phone, '.destination', 'Room A');
  await hit(doctor, 'F');
  await sees(doctor, '.outcomes', 'Pick an outcome to finish');
  await assertAccessible(doctor);
  await hit(doctor, '2');

  await sees(pharmacy, '.rows', 'A001');
  await sees(phone, '.stub', /Stop 5 of 5\s*Pharmacy/);
  assert.doesNotMatch(await phone.locator('body').innerText(), /blood count|Haemoglobin|Okafor|Follow-up/);
  await hit(pharmacy, 'N');
  await sees(pharmacy, '.route', /Doctor\s*Window 2 · Room A · Follow-up needed/);
  await sees(pharmacy, '.onward', 'This is the last stop');
  await hit(pharmacy, 'F');
  await phone.getByRole('radio', { name: '5 stars' }).check();
  await press(phone, 'Send');
  await sees(phone, '.rating', 'Thank you for your rating');

  const { status, route, rating } = await hall.ticket(ticket);
  assert.equal(rating.stars, 5);
  assert.deepEqual(
    [status, ...route.map(({ serviceType, windowId, outcome = '' }) => `${serviceType} ${windowId} ${outcome}`.trim())],
    ['FINISHED', 'REGISTRATION 1', 'DOCTOR 2', 'LAB 4', 'DOCTOR 2 follow-up', 'PHARMACY 5'],
  );
});
