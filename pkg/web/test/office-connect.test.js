// Keys, webhooks and new branches, when an answer is lost or someone else acts first.
import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { plain } from './halls.js';
import { loseAnswers, reload, turnTo } from './office-steps.js';
import { becomes, confirm, gone, press, rig, sees } from './rig.js';

const received = [];
const receiver = createServer(async (request, answer) => {
  received.push({ headers: request.headers, body: await text(request) });
  answer.writeHead(request.url === '/hook' ? 204 : 404).end();
});
await once(receiver.listen(0, '127.0.0.1'), 'listening');
after(() => receiver.close());
const origin = `http://127.0.0.1:${receiver.address().port}`;

const { server, open, openAs } = rig(async () => ['--webhook-allow', '127.0.0.1']);
const nameBox = (office) => office.getByRole('textbox', { name: /^Name/ });
const shown = (office, name) => office.getByRole('textbox', { name, exact: true }).inputValue();
const hooksOf = async ({ branchId }) => (await server.api('GET', `/branches/${branchId}/webhooks`)).items;
const putHook = ({ branchId }, body) => server.api('PUT', `/branches/${branchId}/webhooks/crm`, body);
const crm = { url: `${origin}/hook`, events: ['notice'], secret: `whsec_${Buffer.alloc(32, 1).toString('base64')}` };

/** Presses a dialog's button while the answer is lost. */
async function unanswered(office, address, button) {
  const mend = await loseAnswers(office, address);
  await confirm(office, button);
  await sees(office, 'dialog [role=alert]', 'cannot be reached');
  mend();
}

test('a key whose answer was lost is shown after a reload, or withdrawn if another is made instead', async () => {
  const hall = await server.branch(plain);
  const office = await openAs(hall, 'manager', 'office');
  await turnTo(office, 'Keys and devices');
  await press(office, 'New staff key');
  await nameBox(office).fill('Ana');
  await unanswered(office, '**/keys', 'Create');
  await reload(office);
  await press(office, 'Try again');
  assert.equal((await server.api('GET', '/keys/self', undefined, await shown(office, 'Key'))).name, 'Ana');
  await confirm(office, 'Close');

  await press(office, 'New staff key');
  await nameBox(office).fill('Bne');
  await unanswered(office, '**/keys', 'Create');
  await nameBox(office).fill('Ben');
  await confirm(office, 'Create');
  await sees(office, 'dialog h2', 'Clerk · Ben');
  const { items } = await server.api('GET', `/keys?branchId=${hall.branchId}`);
  assert.deepEqual(items.map(({ name }) => name).sort(), ['Ana', 'Ben', 'manager']);
});

for (const [meanwhile, name, step] of [
  ['nothing changes', 'crm', (office) => confirm(office, 'Save')],
  [
    'an event is added',
    'crm',
    (office) =>
      office
        .getByLabel('Everything')
        .check()
        .then(() => confirm(office, 'Save')),
  ],
  [
    'its name is corrected',
    '客服',
    (office) =>
      nameBox(office)
        .fill('客服')
        .then(() => confirm(office, 'Save')),
  ],
  ['the page is reloaded', 'crm', (office) => reload(office).then(() => press(office, 'Try again'))],
]) {
  test(`a webhook whose answer was lost is made once, with the secret shown, when ${meanwhile}`, async () => {
    const hall = await server.branch(plain);
    const office = await openAs(hall, 'manager', 'office');
    await turnTo(office, 'Webhooks and failures');
    await press(office, 'New webhook');
    await nameBox(office).fill('crm');
    await office.getByLabel('Address').fill(crm.url);
    await unanswered(office, '**/webhooks/*', 'Save');
    await step(office);
    const secret = Buffer.from((await shown(office, 'Signing secret')).replace('whsec_', ''), 'base64');
    await confirm(office, 'Close');
    await sees(office, '.rows', name);
    assert.equal((await hooksOf(hall)).length, 1);
    await press(office, 'Send a test');
    await sees(office, '.rows', 'The test was delivered');
    const { headers, body } = received.findLast(({ body }) => body.includes('webhook.test'));
    const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`;
    assert.equal(headers['webhook-signature'], `v1,${createHmac('sha256', secret).update(signed).digest('base64')}`);
  });
}

test('a change that never arrived, and was given up, is not made by the next save', async () => {
  const hall = await server.branch(plain);
  await putHook(hall, crm);
  const office = await openAs(hall, 'manager', 'office');
  await turnTo(office, 'Webhooks and failures');
  await press(office, 'Edit');
  await office.getByLabel('Everything').check();
  await office.route('**/webhooks/crm', (route) => route.fulfill({ body: '<p>Sign in to the Wi-Fi</p>' }));
  await confirm(office, 'Save');
  await sees(office, 'dialog [role=alert]');
  await office.unrouteAll();
  await confirm(office, 'Back');
  await press(office, 'New webhook');
  await nameBox(office).fill('erp');
  await office.getByLabel('Address').fill(crm.url);
  await confirm(office, 'Save');
  await sees(office, 'dialog', 'Signing secret');
  assert.deepEqual(
    (await hooksOf(hall)).map(({ events }) => events),
    [['notice'], ['notice']],
  );
});

test('two managers do not overwrite each other’s webhook, and its failures are told in words', async () => {
  const hall = await server.branch(plain);
  const office = await openAs(hall, 'manager', 'office');
  await turnTo(office, 'Webhooks and failures');
  await sees(office, '.state', 'No webhooks yet');
  await putHook(hall, crm);
  await press(office, 'New webhook');
  await nameBox(office).fill('crm');
  await office.getByLabel('Address').fill(`${origin}/other`);
  await confirm(office, 'Save');
  await sees(office, 'dialog', 'already a webhook called crm');
  await confirm(office, 'Back');

  await press(office, 'Edit');
  await office.getByText('Single events').click();
  await office.getByLabel('Ticket taken').check();
  await putHook(hall, { url: `${origin}/moved`, events: ['QUEUE_CALL'] });
  await confirm(office, 'Save');
  await sees(office, 'dialog', /Someone else has just changed.*is sent: Called\./s);
  await confirm(office, 'Save');
  await sees(office, '.rows', 'Ticket taken, Called');
  await press(office, 'Send a test');
  await sees(office, '.rows', 'not delivered. The receiver has nothing at that address');

  await hall.take('GENERAL');
  await becomes(() => press(office, 'Refresh').then(() => office.locator('tbody tr').count()), 1);
  await sees(office, 'tr', /A001 · Ticket taken\s*The receiver has nothing at that address/);

  await press(office, 'Remove');
  await putHook(hall, { events: ['hall'] });
  await confirm(office, 'Remove');
  await sees(office, 'dialog', 'Press Remove again');
  assert.equal((await hooksOf(hall)).length, 1);
  await confirm(office, 'Remove');
  await gone(office, '.rows');
});

test('customers’ ids are sent only while a manager wants that, whatever answer is lost', async () => {
  const hall = await server.branch(plain);
  await putHook(hall, crm);
  const includesIds = async () => Boolean((await hooksOf(hall))[0].includeIds);
  const office = await openAs(hall, 'manager', 'office');
  const ids = office.getByLabel('Send customers’ ids too');
  await turnTo(office, 'Webhooks and failures');
  await press(office, 'Edit');
  await ids.check();
  await unanswered(office, '**/webhooks/*', 'Save');
  assert.equal(await includesIds(), true);
  await ids.uncheck();
  await confirm(office, 'Save');
  await gone(office, 'dialog');
  assert.equal(await includesIds(), false);
  await gone(office, '.rows:has-text("with customers’ ids")');

  await press(office, 'Edit');
  await office.getByText('Single events').click();
  assert.doesNotMatch(await office.locator('dialog').innerText(), /QUEUE_/);
  await office.getByLabel('Visit rated').check();
  await putHook(hall, { includeIds: true });
  await confirm(office, 'Save');
  await sees(office, 'dialog [role=alert]', 'with customers’ ids');
  await confirm(office, 'Save');
  await sees(office, '.rows', 'Visit rated, with customers’ ids');
});

test('a branch whose answer was lost is made once', async () => {
  const branchNames = async () =>
    (await server.api('GET', '/branches')).items.map(({ name }) => name).filter((name) => name !== plain.name);
  const office = await open(`${server.url}/office#key=${server.adminKey}`);
  const create = async (name) => {
    await press(office, 'New branch');
    await nameBox(office).fill(name);
    await unanswered(office, '**/branches/*', 'Create');
  };
  await create('Hilside');
  await nameBox(office).fill('Hillside');
  await confirm(office, 'Create');
  await office.waitForURL(/branchId/);
  await create('Lakeside');
  await reload(office);
  await press(office, 'New branch');
  await nameBox(office).fill('Lakeside');
  await confirm(office, 'Create');
  await sees(office, 'dialog', 'Lakeside was created after all');
  assert.deepEqual(await branchNames(), ['Hillside', 'Lakeside']);
});
