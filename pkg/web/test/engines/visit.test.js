import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { Select } from 'selenium-webdriver';
import { sizes } from '../browser.js';
import { withPapers } from '../halls.js';
import { Server } from '../server.js';
import { drive, firefox, webkit } from './drivers.js';
import { Phone } from './phone.js';

/** A driver can wait for ever on a browser that has hung. */
const VISIT_MS = 300_000;

const server = new Server();
before(() => server.start());
after(() => server.remove());

async function join(phone) {
  await phone.press('General');
  await (await phone.field('Passport or ID card')).click();
  await (await phone.field('Proof of address')).click();
  await (await phone.field('Full name')).sendKeys('Ana Lima');
  await new Select(await phone.field('Account')).selectByVisibleText('Savings');
  await phone.inspect('papers');
  // A short window, as with the keyboard up, has to scroll to the button. The ticket must open at its top all the same.
  const frame = phone.driver.manage().window();
  await frame.setRect({ ...sizes.phone, height: 450 });
  await phone.press('Join the line');
  await phone.heading('in line');
  assert.equal(await phone.driver.executeScript(() => window.scrollY), 0);
  await frame.setRect(sizes.phone);
}

for (const engine of [webkit, firefox]) {
  test(`a whole visit by phone in ${engine.name}`, { timeout: VISIT_MS }, async (t) => {
    const hall = await server.branch(withPapers);
    const phone = new Phone(await drive(t, engine), engine.name.toLowerCase());
    const papers = { checklist: ['id', 'address'] };
    await hall.take('GENERAL', papers);

    await phone.open(hall.address('phone', '&lang=en'));
    await phone.sees('Repairs');
    await phone.inspect('services');
    await join(phone);
    await phone.sees('A002');
    await phone.sees('1 ahead');
    // The branch's name comes in the same answer as its socket's address.
    await phone.sees('Riverside');
    await phone.inspect('waiting');

    let ticket;
    await phone.bySocketAlone(async () => {
      await hall.at(1, 'call-next');
      await phone.sees('You are next');
      ticket = await hall.at(2, 'call-next');
      await phone.heading('your turn');
      await phone.sees('Window 2');
    });
    assert.deepEqual((await server.api('GET', `/tickets/${ticket.ticketId}/papers`)).draft.values, {
      name: 'Ana Lima',
      account: 'Savings',
    });
    await phone.inspect('called');

    await phone.press('on my way');
    await phone.sees('knows you are coming');
    assert.equal((await hall.ticket(ticket)).onTheWay, true);

    await hall.at(2, 'miss');
    await phone.heading('missed');
    await phone.inspect('missed');
    await phone.press('Rejoin');
    await phone.heading('in line');
    assert.deepEqual(await hall.waiting(), ['A002']);
    await phone.inspect('rejoined');

    await phone.reload();
    await phone.sees('A002');
    await phone.inspect('reloaded');
    // The hall's own address has no ticket in it, so the browser must have remembered.
    await phone.open(hall.address('phone', '&lang=en'));
    await phone.sees('A002');
    await phone.press('中文');
    await phone.heading('排队');
    await phone.inspect('chinese');
    await phone.press('English');
    await phone.press('Cancel my ticket');
    await phone.sees('Give up A002');
    await phone.inspect('dialog');
    await phone.press('Keep it');

    await hall.at(2, 'call-next');
    await hall.at(2, 'start-service');
    await phone.heading('Being served');
    await hall.at(2, 'finish');
    await phone.heading('All done');
    await phone.inspect('finished');
  });
}
