// The settings of a visit: routes, outcomes, and what is asked of a customer.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { plain } from './halls.js';
import { clinic, routed } from './office-clinic.js';
import { loseAnswers, reload, save, setting, turnTo } from './office-steps.js';
import { confirm, gone, press, rig, sees } from './rig.js';

const { server, open, openAs } = rig();
// The examples have the numbers from 2001.
server.nextBranchId = 3001;
const [registration, ...later] = clinic.services;
const card = (office, index) => office.locator('[id=services] > .card').nth(index);
const pressIn = (within, name) => within.getByRole('button', { name, exact: true }).click();

async function unfoldStages(office, index) {
  await card(office, index).locator('summary').first().click();
  await card(office, index).getByText('Stages and outcomes').click();
  return card(office, index);
}

async function servicesOf(description) {
  const hall = await server.branch(description);
  const office = await openAs(hall, 'manager', 'office');
  await turnTo(office, 'Services');
  return { hall, office };
}

test('a route is built, reordered and cut, with a stop repeated, and outlives a reload', async () => {
  const { hall, office } = await servicesOf(plain);
  const general = await unfoldStages(office, 0);
  for (let stops = 0; stops < 4; stops++) await pressIn(general, 'Add a stop');
  await office.locator('[id="services[0].then[3]"]:focus').selectOption('Repairs');
  await sees(office, 'summary', '→ VIP → Repairs → General → Repairs');
  await pressIn(general, 'Move up: Stop 3');
  await office.locator('[id="services[0].then[0]"]:focus').waitFor();
  await general.getByLabel('Remove: Stop 4').dblclick();
  await (await unfoldStages(office, 2)).getByLabel('By referral only').check();
  assert.equal(await reload(office), true);
  await sees(office, 'summary', '→ Repairs → VIP → Repairs');
  await save(office);
  const { services } = await hall.get();
  assert.deepEqual([services[0].then, services[2].transferOnly], [['REPAIR', 'VIP', 'REPAIR'], true]);
});

test('an outcome needs a name, and its id follows that only until it may have been saved', async () => {
  const { hall, office } = await servicesOf(plain);
  const name = setting(office, 'services[0].outcomes[0].name');
  await pressIn(await unfoldStages(office, 0), 'Add an outcome');
  await press(office, 'Save');
  await sees(office, '.save-bar', 'Services › General › Outcomes › New outcome › Outcome: is required');
  await name.fill('Sent home');
  const mend = await loseAnswers(office, '**/branches/*');
  await press(office, 'Save');
  await sees(office, '.save-bar', 'No answer came');
  const [{ id }] = (await hall.get()).services[0].outcomes;
  assert.match(id, /^SENT_HOME-\w{6}$/);
  mend();
  await name.fill('Discharged');
  await save(office);
  assert.deepEqual((await hall.get()).services[0].outcomes, [{ id, name: 'Discharged' }]);
});

test('routes and the last message follow a service that is renamed or removed, and warnings name no id', async () => {
  const { hall, office } = await servicesOf({ ...clinic, services: [routed(registration, 'DOCTOR', 'LAB', 'DOCTOR'), ...later] });
  await press(office, 'Add service');
  await setting(office, 'services[4].name').fill('Scan');
  await (await unfoldStages(office, 0)).getByLabel('Stop 3', { exact: true }).selectOption('Scan');
  await setting(office, 'services[4].name').fill('X-ray');
  await card(office, 4).getByText('Stages and outcomes').click();
  await pressIn(card(office, 4), 'Add a stop');
  await card(office, 1).locator('summary').first().click();
  await pressIn(card(office, 1), 'Remove');
  await turnTo(office, 'Windows');
  for (const room of ['Room A', 'Room B']) {
    await office.locator('summary', { hasText: room }).click();
    await press(office, 'Remove');
  }
  await save(office);
  const { services, notices } = await hall.get();
  assert.deepEqual([services[0].then, notices], [[services[3].serviceType], undefined]);
  await sees(office, '.warning-bar li', 'What comes next: the visit ends with “X-ray”');
  const windowless = office.locator('.warning-bar li', { hasText: 'What comes next › Stop 2: no window calls “X-ray”' });
  await pressIn(windowless, 'Show');
  await office.locator('[id="services[0].then[0]"]:focus').waitFor();
  assert.doesNotMatch(await office.locator('form').innerText(), /X_RAY/);
  await setting(office, 'services[0].then[0]').selectOption('Lab');
  await gone(office, '[id="services[0].then"] .doubt');
});

test('two managers choose between their routes, and about a service that one removed and the other made a stop', async () => {
  const { hall, office } = await servicesOf(clinic);
  await pressIn(await unfoldStages(office, 0), 'Add a stop');
  await hall.put({
    services: [routed(registration, 'PHARMACY', 'DOCTOR'), later[0], later[2]],
    windows: clinic.windows.filter(({ name }) => name !== 'Lab'),
  });
  await press(office, 'Save');
  await sees(office, '.clash', /What comes next.*Pharmacy → Doctor.*Doctor → Pharmacy → Lab/s);
  await sees(office, '.clash', /Services › Lab.*Removed.*Kept/s);
  for (const mine of await office.getByLabel('Keep mine').all()) await mine.check();
  await confirm(office, 'Continue');
  await save(office);
  assert.deepEqual((await hall.get()).services[0].then, ['DOCTOR', 'PHARMACY', 'LAB']);
});

test('what is asked, shown and told can be set, and a refused rule is pointed at', async () => {
  const { hall, office } = await servicesOf(plain);
  await turnTo(office, 'Rules');
  await office.getByLabel('Ask for a name').selectOption('Yes, required');
  await office.getByLabel('Ask for a rating').selectOption('Yes');
  await office.getByLabel('let others go first').fill('21');
  await turnTo(office, 'Branch');
  await office.getByLabel('Names with calls').selectOption({ index: 1 });
  await turnTo(office, 'Notices');
  await office.getByLabel('Keep the last message for').selectOption('Repairs');
  await office.getByRole('checkbox', { name: 'Next stage' }).check();
  await office.getByText('In English').click();
  await setting(office, 'notices.english.ready').fill('Come in, {ticketNo}');
  await press(office, 'Save');
  await office.locator('[id="rules.maxDelays"][aria-invalid=true]:focus').fill('2');
  await save(office);
  const { rules, displayNames, notices } = await hall.get();
  assert.deepEqual([rules, displayNames], [{ askName: 'required', askRating: true, maxDelays: 2 }, 'masked']);
  assert.deepEqual(notices, { off: ['stage'], lastMessageFor: 'REPAIR', english: { ready: 'Come in, {ticketNo}' } });
  await turnTo(office, 'Keys and devices');
  await sees(office, '.soft', 'sees the masked names');
});

test('the example clinic goes through the forms and loses nothing', async () => {
  const file = fileURLToPath(new URL('../../../infra/branches/clinic.yaml', import.meta.url));
  execFileSync(server.binary, ['apply', file], { env: { USHER_URL: server.url, USHER_KEY: server.adminKey } });
  const before = await server.api('GET', '/branches/2002');
  const office = await open(`${server.url}/office?branchId=2002#key=${server.adminKey}`);
  for (const page of ['Services', 'Windows', 'Rules', 'Notices', 'Branch']) await turnTo(office, page);
  assert.equal(await office.locator('.save-bar').count(), 0);
  await office.getByLabel('Notice line').fill('Welcome');
  await save(office);
  assert.deepEqual(await server.api('GET', '/branches/2002'), {
    ...before,
    announcement: 'Welcome',
    revision: before.revision + 1,
  });
});
