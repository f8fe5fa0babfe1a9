import assert from 'node:assert/strict';
import { test } from 'node:test';
import { plain } from './halls.js';
import { becomes, gone, rig, sees } from './rig.js';

const { server, openAs } = rig();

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
