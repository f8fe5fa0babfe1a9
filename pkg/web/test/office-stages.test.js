// Reports of stages, outcomes and ratings.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { plain } from './halls.js';
import { holdAnswer } from './mishaps.js';
import { clinic, rate, visit } from './office-clinic.js';
import { turnTo } from './office-steps.js';
import { becomes, confirm, gone, press, rig, sees } from './rig.js';

const { server, openAs } = rig();
const total = async ({ branchId }) => (await server.api('GET', `/reports?branchId=${branchId}`)).items[0];

/** Some columns of a table, a text for each row. */
const columns = (office, name, ...wanted) =>
  office
    .getByRole('group', { name, exact: true })
    .locator('tbody tr')
    .evaluateAll((rows, wanted) => rows.map(({ cells }) => wanted.map((i) => cells[i].textContent).join('|')), wanted);

async function download(office, label) {
  await press(office, 'Download CSV');
  await office.locator('dialog select').selectOption({ label });
  const [file] = await Promise.all([office.waitForEvent('download'), confirm(office, 'Download')]);
  await gone(office, 'dialog');
  return readFile(await file.path(), 'utf8');
}

async function reportsOf(hall) {
  const office = await openAs(hall, 'manager', 'office');
  await turnTo(office, 'Reports');
  return office;
}

test('doctors have their own counts, outcomes and ratings, and the files follow the page', async () => {
  const hall = await server.branch(clinic);
  await rate(server, await visit(hall, { outcome: 'treated' }), { stars: 5, comment: '<b>Kind</b>' });
  await rate(server, await visit(hall, { outcome: 'treated' }), { stars: 4 });
  await visit(hall, {});
  await rate(server, await visit(hall, { room: 3, outcome: 'referred' }), { stars: 1, comment: 'Slow' });
  await becomes(async () => (await total(hall)).ratings, 3);
  const office = await reportsOf(hall);
  await sees(office, '.figures', /Visits\s*4\s*Stages\s*12.*Stars, 3 ratings\s*3\.3/s);
  assert.deepEqual(await columns(office, 'By clerk', 0, 2, 6, 7), [
    'Dr Adams|3|2|4.5',
    'Dr Brown|1|1|1.0',
    'Pat|4|3|3.3',
    'Rita|4|3|3.3',
  ]);
  assert.ok((await columns(office, 'By window', 0, 2)).includes('Window 3 · Room B|1'));
  const outcomes = ['Doctor|Treated|2|50%', 'Doctor|None given|1|25%', 'Doctor|Referred|1|25%'];
  assert.deepEqual(await columns(office, 'By outcome', 0, 1, 2, 3), outcomes);
  assert.match(await download(office, 'Each clerk'), /Dr Adams,3,3,/);

  await press(office, 'Visits');
  await sees(office, '.figures', /^\s*Visits\s*4\s*Median/);
  assert.ok((await columns(office, 'By service', 0, 2)).includes('Doctor|0'));
  assert.deepEqual(await columns(office, 'By outcome', 0, 1, 2, 3), outcomes);
  assert.match(await download(office, 'Each clerk'), /Dr Adams,0,0,/);
  assert.match(await download(office, 'Each service and outcome'), /Doctor,treated,Treated,2,/);

  const comments = office.getByRole('region', { name: 'Comments' });
  const said = () => comments.locator('.written').allTextContents();
  await becomes(said, ['Slow', '<b>Kind</b>']);
  const slow = await holdAnswer(office, '**/ratings?*', 'GET');
  await comments.getByLabel('Clerk').selectOption('Dr Brown');
  await becomes(() => slow.reached, true);
  await comments.getByLabel('Clerk').selectOption('Dr Adams');
  await becomes(said, ['<b>Kind</b>']);
  slow.release();
  await comments.getByLabel('without a comment').check();
  await comments.getByRole('img', { name: '4 of 5 stars' }).waitFor();
  assert.doesNotMatch(await download(office, 'Every rating, for the window and clerk under Comments'), /Slow/);
  await comments.getByLabel('Window').selectOption('Window 3 · Room B');
  await comments.getByText('Nothing in these days').waitFor();
});

test('comments are read page by page, and a page that failed is asked for again', async () => {
  const hall = await server.branch({ ...plain, rules: { askRating: true } });
  for (let n = 1; n <= 24; n++) {
    const ticket = await hall.take('GENERAL');
    await hall.at(1, 'call-next');
    await hall.at(1, 'finish');
    await rate(server, ticket, { stars: 3, comment: `Visit ${n}` });
  }
  const office = await openAs(hall, 'manager', 'office');
  let failing = false;
  await office.route('**/ratings?*', (route) =>
    failing
      ? route.fulfill({ status: 429, json: { message: 'too many requests' } })
      : route.continue({ url: route.request().url().replace('limit=200', 'limit=7') }),
  );
  await turnTo(office, 'Reports');
  const said = () => office.locator('.written').allTextContents();
  const all = Array.from({ length: 24 }, (_, i) => `Visit ${24 - i}`);
  await becomes(said, all.slice(0, 20));
  failing = true;
  await press(office, 'Show more');
  await sees(office, '[role=alert]', 'Too many requests');
  failing = false;
  await press(office, 'Try again');
  await becomes(said, all);
  assert.equal(await office.getByRole('button', { name: /Show more|Stages/ }).count(), 0);
});

test('a plain branch is shown, and asks for, none of this until a ticket is transferred', async () => {
  const hall = await server.branch(plain);
  await hall.take('GENERAL');
  await hall.at(1, 'call-next');
  await becomes(async () => (await total(hall)).issued, 1);
  const office = await openAs(hall, 'manager', 'office');
  const asked = [];
  office.on('request', (request) => /\/(reports|ratings)/.test(request.url()) && asked.push(request.url()));
  await turnTo(office, 'Reports');
  await sees(office, '.figures', /Tickets\s*1/);
  assert.doesNotMatch(await office.locator('main').innerText(), /stage|outcome|rating|comment|by window/i);
  assert.deepEqual([asked.length, asked.filter((url) => /count=|outcome|ratings/.test(url))], [7, []]);

  await hall.at(1, 'transfer', { serviceType: 'REPAIR' });
  await becomes(async () => (await total(hall)).transferred, 1);
  await press(office, 'Today');
  await sees(office, '.figures', /Visits\s*1\s*Stages\s*2/);
  await sees(office, '.counting [aria-pressed=true]', 'Stages');
});
