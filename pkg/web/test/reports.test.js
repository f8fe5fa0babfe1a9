import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { plain } from './halls.js';
import { turnTo } from './office-steps.js';
import { becomes, confirm, gone, press, rig, sees } from './rig.js';

const { server, open, openAs } = rig();

test('a dropped service can still be chosen, and a long report is followed to its end', async () => {
  const hall = await server.branch(plain);
  const dropped = plain.services.at(-1);
  const ticket = await hall.take(dropped.serviceType);
  await server.api('POST', '/tickets/cancel', { ticketId: ticket.ticketId });
  await hall.take('GENERAL');
  await server.api('PUT', `/branches/${hall.branchId}`, {
    ...plain,
    services: plain.services.slice(0, 1),
    windows: plain.windows.slice(0, 1),
  });
  await becomes(async () => (await server.api('GET', `/reports?branchId=${hall.branchId}`)).items[0].issued, 2);
  const office = await openAs(hall, 'manager', 'office');
  await office.getByRole('link', { name: 'Reports', exact: true }).click();
  await sees(office, '.figures', /Tickets\s*2/);

  // A real hall needs years of tickets to answer like this: sixty pages without rows, and then the rows.
  let pages = 0;
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await office.route('**/reports?*groupBy=window*', async (route) => {
    if (++pages <= 60) return route.fulfill({ json: { data: { items: [], cursor: 'more' } } });
    await held;
    return route.continue({ url: route.request().url().replace('cursor=more', '') });
  });
  const services = office.getByRole('combobox', { name: 'Service' });
  await services.selectOption({ label: `${dropped.name} (dropped)` });
  await sees(office, '.state', /Adding up a long range/);
  release();
  await sees(office, '.figures', /Tickets\s*1/);
  await gone(office, '.state:has-text("Adding up")');
  assert.equal(await services.inputValue(), dropped.serviceType);
  assert.equal(pages, 61);
});

test('every kind of CSV downloads', async () => {
  const office = await openAs(await server.branch(plain), 'manager', 'office');
  await turnTo(office, 'Reports');
  const headers = new Set();
  for (let index = 0, kinds = 1; index < kinds; index++) {
    await press(office, 'Download CSV');
    kinds = await office.locator('dialog option').count();
    await office.locator('dialog select').selectOption({ index });
    const [download] = await Promise.all([office.waitForEvent('download'), confirm(office, 'Download')]);
    headers.add((await readFile(await download.path(), 'utf8')).split('\r\n')[0]);
    await gone(office, 'dialog');
  }
  assert.equal(headers.size, 6);
});

test('Today follows the business day past midnight, and typed dates stay', async () => {
  const hall = await server.branch(plain);
  const board = await server.api('GET', `/board?branchId=${hall.branchId}`);
  const office = await openAs(hall, 'manager', 'office');
  await office.route('**/board?*', (route) => route.fulfill({ json: { data: board } }));
  const dawn = async (day) => {
    Object.assign(board, { day, services: [{ ...board.services[0], name: day }] });
    await office.evaluate(() => window.dispatchEvent(new Event('online')));
    await office.locator('option', { hasText: day }).waitFor({ state: 'attached' });
  };
  const range = () => office.locator('input[type=date]').evaluateAll((boxes) => boxes.map(({ value }) => value));
  await turnTo(office, 'Reports');
  await press(office, 'Today');
  await dawn('2040-01-02');
  assert.deepEqual(await range(), ['2040-01-02', '2040-01-02']);
  await sees(office, '[aria-pressed=true]', 'Today');

  await office.getByLabel('From').focus();
  await office.keyboard.type('01012');
  await dawn('2040-01-03');
  await office.keyboard.type('040');
  assert.deepEqual(await range(), ['2040-01-01', '2040-01-02']);
});

test('windows go by their names, and the staffing table says what it takes for granted', async () => {
  const lab = { windowId: 1, name: 'Lab', serviceTypes: ['GENERAL', 'VIP'] };
  const hall = await server.branch({ ...plain, windows: [lab, plain.windows[3]] });
  await hall.take('GENERAL');
  await hall.at(1, 'call-next');
  await hall.at(1, 'finish');
  await becomes(async () => (await server.api('GET', `/reports?branchId=${hall.branchId}`)).items[0].finished, 1);
  const office = await openAs(hall, 'manager', 'office');
  // Staffing rests on hours that are over, which a fresh server has none of.
  const data = { targetWaitSeconds: 600, targetPercent: 80, items: [{ weekday: 2, hour: 9, arrivalsPerHour: 30, windows: 3 }] };
  await office.route('**/reports/staffing?*', (route) => route.fulfill({ json: { data } }));
  await turnTo(office, 'Reports');
  await sees(office, '.bars', 'Window 1 · Lab');
  await sees(office, '.staffing .banner', 'one pool');
  await office.getByRole('combobox', { name: 'Service' }).selectOption('General');
  await sees(office, '.staffing .banner', 'serve others too');
  await office.getByRole('combobox', { name: 'Service' }).selectOption('Repairs');
  await sees(office, '.staffing:not(:has(.banner))');
});

test('erasing says what it found, or that it found nothing', async () => {
  const hall = await server.branch(plain);
  await hall.key('customer', { userId: 'ana' });
  const office = await open(hall.address('office', `#key=${server.adminKey}`));
  await turnTo(office, 'Reports');
  await press(office, 'Erase a customer’s data');
  await office.getByLabel('Customer id').fill('Ana');
  await confirm(office, 'Erase');
  await sees(office, 'dialog', 'Nothing was found for “Ana”');
  await office.getByLabel('Customer id').fill('ana');
  await confirm(office, 'Erase');
  await sees(office, '.toast', 'Erased. Tickets: 0. Keys: 1.');
});
