import assert from 'node:assert/strict';
import { test } from 'node:test';
import { plain } from './halls.js';
import { setting, turnTo } from './office-steps.js';
import { confirm, gone, press, rig, sees } from './rig.js';

const { server, open, openAs } = rig();

test('hours are read as they are typed, and a probable slip is pointed out until it is mended', async () => {
  const hall = await server.branch({ ...plain, timeZone: 'Asia/Shanghai' });
  const office = await openAs(hall, 'manager', 'office');
  await turnTo(office, 'Hours');
  await press(office, 'Add opening time');
  await setting(office, 'hours.open[0].from').fill('9am');
  await setting(office, 'hours.open[0].to').fill('5:00');
  await press(office, 'Add a date');
  await setting(office, 'hours.dates[0].date').fill('2027/10/9');
  await office.getByLabel('Holidays').fill('2027/10/1～2027/10/7');
  await turnTo(office, 'Services');
  await office.getByText('General').click();
  await setting(office, 'services[0].dailyCap').fill('1.000');
  await press(office, 'Save');
  await sees(office, '.fault', '1000 or as 1');
  await setting(office, 'services[0].dailyCap').fill('４０');
  await press(office, 'Save');
  await sees(office, '.warning-bar', /Hours › Open › To: .*20 hours/);
  const { hours, services } = await hall.get();
  assert.deepEqual(
    [hours.open[0].from, hours.dates, hours.holidays, services[0].dailyCap],
    ['09:00', [{ date: '2027-10-09', from: '09:00', to: '17:00' }], ['2027-10-01..2027-10-07'], 40],
  );

  await press(office, 'Show');
  await office.locator('[id="hours.open[0].to"]:focus').waitFor();
  await sees(office, '.doubt', 'write 17:00');
  await setting(office, 'hours.open[0].to').fill('5pm');
  await gone(office, '.doubt');
  await press(office, 'Save');
  await gone(office, '.save-bar');
  assert.equal(await office.locator('.warning-bar').count(), 0);
  assert.equal(await setting(office, 'hours.open[0].to').inputValue(), '17:00');
});

test('the warnings of a new branch are shown, in Chinese too', async () => {
  const office = await open(`${server.url}/office?lang=zh#key=${server.adminKey}`);
  await press(office, '新建网点');
  await office.getByLabel('网点名称').fill('滨江');
  await office.getByLabel('时区').fill('Etc/GMT+8');
  await confirm(office, '创建');
  await sees(office, '.warning-bar', 'UTC-08:00');
  await sees(office, '.warning-bar', '当地现在是');
});

test('reports stay on the day under way when the settings say another', async () => {
  const hall = await server.branch({ ...plain, timeZone: 'Etc/GMT+12' });
  const { day } = await server.api('GET', `/board?branchId=${hall.branchId}`);
  await server.api('PUT', `/branches/${hall.branchId}`, { ...plain, timeZone: 'Pacific/Kiritimati' });
  const office = await openAs(hall, 'manager', 'office');
  await turnTo(office, 'Reports');
  assert.equal(await office.locator('input[type=date]').last().inputValue(), day);
});
