import assert from 'node:assert/strict';
import { test } from 'node:test';
import { plain } from './halls.js';
import { becomes, confirm, press, rig, sees } from './rig.js';

const { server, device, open, openAs } = rig(async () => ['--max-displays', '1']);

const types = Array.from({ length: 30 }, (_, i) => `PERMITS_AND_LICENCES_OF_KIND_${i}`);
const large = {
  ...plain,
  services: types.map((serviceType, i) => ({ serviceType, prefix: String.fromCharCode(65 + Math.floor(i / 26), 65 + (i % 26)) })),
  windows: Array.from({ length: 40 }, (_, i) => ({ windowId: i + 1, serviceTypes: types })),
};

/** Opens an address, and notes the frames that the page's sockets get. */
async function listening(address, page) {
  page ??= await device();
  const frames = [];
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => frames.push(JSON.parse(payload))));
  await page.goto(address);
  const hears = (type) => becomes(() => frames.some((frame) => frame.type === type), true);
  return { page, frames, hears };
}

test('a display whose board is too large to be pushed fetches it at each frame', async () => {
  const hall = await server.branch(large);
  const page = await device();
  // No refresh by the clock can bring the call.
  await page.clock.install();
  const { frames, hears } = await listening(hall.address('display'), page);
  await hears('PONG');
  await page.clock.pauseAt(Date.now() + 60_000);
  for (const windowId of [1, 2, 3]) {
    const { ticketNo } = await hall.take(types[0]);
    await hall.at(windowId, 'call-next');
    await sees(page, '.display', ticketNo);
  }
  await hears('QUEUE_CALL');
  assert.deepEqual(
    frames.filter((frame) => frame.board),
    [],
  );
});

test('a display paired in the back office gets its frames past strangers, and carries on when it is revoked', async () => {
  const hall = await server.branch(plain);
  const stranger = await listening(hall.address('display'));
  await stranger.hears('PONG');

  const office = await openAs(hall, 'manager', 'office');
  await office.getByRole('link', { name: 'Keys and devices' }).click();
  await office.getByLabel('The display shows').selectOption({ label: 'General' });
  await press(office, 'Pair a display');
  await office.getByRole('dialog').getByLabel('Name').fill('Lobby');
  await confirm(office, 'Create');
  const link = await office.getByRole('dialog').getByRole('textbox', { name: 'Link to open on the device' }).inputValue();
  assert.match(link, /\/display\?branchId=\d+&serviceType=GENERAL#key=/);

  const page = await open(link);
  await sees(page, 'h1', 'Riverside');
  assert.doesNotMatch(page.url(), /key=/);
  await page.goto('about:blank');
  const paired = await listening(hall.address('display'), page);
  await paired.hears('PONG');
  await hall.take('GENERAL');
  await paired.hears('QUEUE_TAKEN');

  const { items } = await server.api('GET', `/keys?branchId=${hall.branchId}`);
  await server.api('DELETE', `/keys/${items.find((key) => key.role === 'display').keyId}`);
  await stranger.page.close();
  await page.goto('about:blank');
  const revoked = await listening(hall.address('display'), page);
  await revoked.hears('PONG');
  assert.equal(revoked.frames[0].data.code, 401);
  assert.equal(await page.evaluate(() => Object.keys(localStorage).filter((name) => name.includes('key')).length), 0);
});
