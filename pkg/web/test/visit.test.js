import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sizes } from './browser.js';
import { readQr } from './camera.js';
import { plain } from './halls.js';
import { becomes, hit, press, rig, sees } from './rig.js';

const { server, open, openAs } = rig(async () => ['--demo']);

test('from the demo’s start page: taken at the kiosk, followed on a phone, called at the desk, shown on the display', async () => {
  const start = await open(`${server.url}/#key=${server.adminKey}`);
  const follow = async (name) => (await Promise.all([start.waitForEvent('popup'), start.getByRole('link', { name }).click()]))[0];
  await sees(start, '.tour');
  assert.ok(!start.url().includes(server.adminKey));
  await sees(await follow(/^Back office/), 'h1', 'Live hall');
  await sees(await follow(/^Phone/), '.service', 'General');
  const display = await follow(/^Display/);
  await sees(display, '.call.idle');
  assert.equal(await readQr(display, '.join .qr'), `${server.url}/phone?branchId=1001`);

  const kiosk = await follow(/^Kiosk/);
  await kiosk.getByRole('button', { name: /VIP/ }).click();
  await sees(kiosk, '.issued', 'V001');
  await sees(display, '.next', 'V001');

  const phone = await open(await readQr(kiosk, '.stub .qr'), sizes.phone);
  await sees(phone, '.stub', 'You are next');

  const desk = await follow(/^Desk/);
  await desk.getByRole('button', { name: /Window 3/ }).click();
  await sees(desk, '.rows', 'V001');
  await hit(desk, 'N');
  await sees(display, '.call.calling', /V001\s*Window 3/);
  await sees(phone, 'h1', 'It’s your turn');
  await sees(phone, '.destination', 'Window 3');
  await becomes(() => display.evaluate('spoken'), ['V001, please go to window 3', '请 V001 到 3 号窗口办理']);

  await press(phone, 'I am on my way');
  await sees(desk, '.face', 'On the way');
  await hit(desk, 'S');
  await sees(phone, 'h1', 'Being served');
  await hit(desk, 'F');
  await sees(phone, 'h1', 'All done');
  await sees(display, '.call.idle');
});

test('users’ text stays text on every screen', async () => {
  const markup = '<img src=x onerror=alert(1)>';
  const services = [{ serviceType: 'GENERAL', name: markup, prefix: 'A', checklist: { items: [{ id: 'a', text: markup }] } }];
  const hall = await server.branch({
    ...plain,
    name: markup,
    announcement: markup,
    services,
    windows: plain.windows.slice(0, 1),
  });
  const ticket = await hall.take('GENERAL', { remark: markup });
  await hall.at(1, 'call-next');
  const screens = [
    [await open(hall.address('display')), '.lines h2'],
    [await open(hall.address('phone')), '.service'],
    [await open(hall.phoneOf(ticket)), '.stub'],
    [await openAs(hall, 'kiosk', 'kiosk'), '.service'],
    [await openAs(hall, 'clerk', 'desk', '&windowId=1'), '.bullets'],
    [await openAs(hall, 'manager', 'office'), 'section h2'],
  ];
  for (const [page, selector] of screens) {
    await sees(page, selector, markup);
    assert.equal(await page.locator('img:not(.logo)').count(), 0);
  }
});
