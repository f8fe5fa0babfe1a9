// The back office's live hall.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { plain } from './halls.js';
import { loseAnswers } from './mishaps.js';
import { clinic, rate, serve, visit } from './office-clinic.js';
import { becomes, confirm, gone, press, rig, sees } from './rig.js';

const { server, openAs } = rig();

test('a window’s card has its name, its clerk and for how long, and no removed service', async () => {
  const windows = [{ windowId: 1, name: 'Lab', serviceTypes: ['GENERAL', 'REPAIR'] }];
  const hall = await server.branch({ ...plain, windows });
  await hall.put({ services: plain.services.slice(0, 2), windows: [{ ...windows[0], serviceTypes: ['GENERAL'] }] });
  await hall.take('GENERAL');
  const office = await openAs(hall, 'manager', 'office');
  await hall.at(1, 'call-next', { operatorId: 'Ada' });
  await sees(office, '.window-cards li', /Window 1 · Lab.*Ada, since \d\d:\d\d.*A001.*Just called/s);
  assert.doesNotMatch(await office.locator('.window-cards').textContent(), /REPAIR|removed/);
  await hall.at(1, 'start-service', { operatorId: 'Ada' });
  await sees(office, '.window-cards li', 'Just started');
  await office.clock.setSystemTime(Date.now() + 7 * 60_000);
  await press(office, '中文');
  await sees(office, '.window-cards li', /已办理 [67] 分钟/);
});

test('tickets are found by number, customer and status, ended ones too, and a line can be read past its 50th', async () => {
  const hall = await server.branch(plain);
  await hall.take('GENERAL', { userId: 'c-9' });
  await hall.at(1, 'call-next');
  await hall.at(1, 'finish');
  for (let i = 0; i < 55; i++) await hall.take('GENERAL');
  const office = await openAs(hall, 'manager', 'office');
  const [search, line] = [office.getByRole('search'), office.getByRole('region', { name: 'General' })];
  await line.getByText('and 5 more').waitFor();
  await line.getByRole('button', { name: 'Show more' }).click();
  await line.getByLabel('Cancel A056').waitFor();

  const find = async (text, status, expected) => {
    await search.getByLabel('Number or customer id').fill(text);
    await search.getByLabel('Status').selectOption(status);
    await press(office, 'Find');
    await sees(office, '[role=search] :is(.rows, .state)', expected);
  };
  await find('a053', 'Any', /^\s*A053\s*Waiting/);
  await find('c-9', 'Any', /^\s*A001\s*Finished/);
  await find('Z9', 'Any', 'No such ticket');
  await find('', 'Finished', /^\s*A001\s*Finished/);
  await search.getByRole('button', { name: 'A001', exact: true }).click();
  await sees(office, 'dialog .timeline', /Taken.*Called.*Finished/s);
  await confirm(office, 'Close');

  await find('', 'Any', 'A050');
  await search.getByRole('button', { name: 'Show more' }).click();
  await search.getByLabel('Cancel A056').waitFor();
});

test('clearing a line again later is not taken for a retry of a clear whose answer was lost', async () => {
  const hall = await server.branch(plain);
  const office = await openAs(hall, 'manager', 'office');
  const clear = async () => {
    await office.getByRole('region', { name: 'General' }).getByRole('button', { name: 'Clear' }).click();
    await confirm(office, 'Clear the line');
  };
  await loseAnswers(office, '**/lines/clear');
  await clear();
  await sees(office, 'dialog', 'cannot be reached');
  await confirm(office, 'Back');
  await gone(office, 'dialog');
  await office.unrouteAll();
  await hall.take('GENERAL');
  await clear();
  await becomes(hall.waiting, []);
});

test('the hall shows who waits for one window, who is held, and why a window is closed', async () => {
  const hall = await server.branch(clinic);
  for (const handOff of [{ toWindowId: 2 }, { hold: true }]) {
    await hall.take('REGISTRATION');
    await serve(hall, 1, handOff);
  }
  const office = await openAs(hall, 'manager', 'office');
  await sees(office, '.window-cards li', /Room A.*1 waiting for this window: A001/s);
  await sees(office, '.card:has(> h2:text-is("Held"))', 'A002');
  const doctor = office.getByRole('region', { name: 'Doctor' });
  await doctor.getByText(/1 waiting · .+ · By referral only/).waitFor();
  assert.equal(await doctor.getByRole('button', { name: 'Pause' }).count(), 0);
  await hall.at(2, 'close', { reason: 'On a <b>call' });
  await sees(office, '.window-cards li', 'Reason: On a <b>call');
  await gone(office, '.window-cards li:has-text("waiting for this window")');
  await hall.at(2, 'open');
  await gone(office, '.window-cards li:has-text("Reason")');
});

test('a visit is found by name or phone, read whole, and its customer erased though the answer is lost', async () => {
  const hall = await server.branch(clinic);
  const person = { name: 'María García', phone: '+1 604 555 0142' };
  const ticket = await visit(hall, { person, outcome: 'referred', note: 'Allergic to <i>' });
  await rate(server, ticket, { stars: 4, comment: 'Thorough' });
  const waiting = await hall.take('REGISTRATION', { name: 'Tom Lee', userId: 'maria' });
  const office = await openAs(hall, 'manager', 'office');
  const find = async (text, numbers) => {
    await office.getByLabel('Number, name, phone or customer id').fill(text);
    await press(office, 'Find');
    await becomes(() => office.locator('.found .ticket-link').allTextContents(), numbers);
  };
  await find('maria', ['A002', 'A001']);
  await find('555-0142', ['A001']);
  const whole =
    /María García.*0142.*Registration.*Doctor.*Room A · Referred.*Pharmacy.*Allergic to <i>.*Dr Adams.*★★★★☆ Thorough/s;
  await sees(office, '.found', whole);

  await find('A001', ['A001']);
  await press(office, 'Erase A001');
  await sees(office, 'dialog:not(:has(.banner))', 'María García');
  const mend = await loseAnswers(office, '**/customers/erase');
  await confirm(office, 'Erase');
  await sees(office, 'dialog', 'cannot be reached');
  await mend();
  await confirm(office, 'Erase');
  await sees(office, '.toast', 'The customer of A001 was erased');
  await gone(office, '[aria-label="Erase A001"]');
  assert.doesNotMatch(await office.locator('.found').textContent(), /María|0142|Allergic|Thorough/);
  assert.equal((await hall.ticket(waiting)).name, 'Tom Lee');

  await find('tom', ['A002']);
  await press(office, 'Erase A002');
  await sees(office, 'dialog .banner', 'cancels the ticket');
  await confirm(office, 'Erase');
  await sees(office, '[role=search] .state', 'No such ticket');
  assert.equal((await hall.ticket(waiting)).status, 'CANCELLED');
});
