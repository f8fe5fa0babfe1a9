import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sizes } from './browser.js';
import { inSevenLanguages, plain } from './halls.js';
import { becomes, confirm, press, rig, sees } from './rig.js';

const { server, device, open, openAs } = rig();

const fetched = (page, pattern) =>
  page.evaluate((source) => {
    const names = performance.getEntriesByType('resource').map(({ name }) => name);
    return names.filter((name) => new RegExp(source).test(name)).map((name) => name.split('/').pop());
  }, pattern.source);

test('a kiosk offers the branch’s languages; a visitor’s slip and ticket are in theirs, and the next starts afresh', async () => {
  const hall = await server.branch(inSevenLanguages);
  const kiosk = await openAs(hall, 'kiosk', 'kiosk');
  await sees(kiosk, 'h1', 'Take a number');
  assert.deepEqual(await fetched(kiosk, /\.json$|arabic/).then((names) => names.filter((name) => name.endsWith('.json'))), []);
  await press(kiosk, 'Español');
  await sees(kiosk, 'header', 'La Ribera');
  await kiosk.getByRole('button', { name: /Trámites/ }).click();
  await sees(kiosk, 'h1', 'Su número');
  await becomes(async () => /La Ribera.*Trámites.*A001.*Escanee/s.test(await kiosk.evaluate('printed[0]')), true);
  const [ticket] = (await server.api('GET', `/tickets?branchId=${hall.branchId}`)).items;
  assert.equal(ticket.language, 'es');
  await becomes(async () => {
    await kiosk
      .getByRole('button', { name: 'Listo' })
      .dispatchEvent('click', {}, { timeout: 500 })
      .catch(() => {});
    return kiosk.locator('h1').textContent();
  }, 'Take a number');
});

test('a phone comes in its browser’s language, right to left and in a font of our own', async () => {
  const hall = await server.branch(inSevenLanguages);
  for (let i = 0; i < 2; i++) await hall.take('GENERAL');
  const ticket = await hall.take('GENERAL');
  const phone = await device(sizes.phone, 'ar-EG');
  await phone.goto(hall.phoneOf(ticket));
  await sees(phone, '.big', 'أمامك شخصان');
  assert.equal(await phone.getAttribute('html', 'dir'), 'rtl');
  await becomes(() => fetched(phone, /\.json$|arabic/), ['noto-sans-arabic.woff2']);

  await phone.getByRole('combobox').selectOption('Deutsch');
  await sees(phone, '.big', '2 Personen vor Ihnen');
  assert.equal(await phone.getAttribute('html', 'dir'), 'ltr');
  await hall.at(1, 'call-next', { ticketId: ticket.ticketId });
  await sees(phone, '.destination', /Schalter 1\s+Labor$/);
  await phone.reload();
  await sees(phone, 'h1', 'Sie sind an der Reihe');
});

test('a refusal reaches a customer in their language', async () => {
  const hall = await server.branch({ ...inSevenLanguages, rules: { requireCheckIn: true, checkInOnSite: true } });
  const phone = await open(hall.phoneOf(await hall.take('GENERAL', {}, ''), '&lang=fr'), sizes.phone);
  await press(phone, 'Je suis sur place');
  await phone.getByLabel('Code sur place').fill('1');
  await confirm(phone, 'Confirmer');
  await sees(phone, 'dialog', 'Ce n’est pas le code affiché');
});

test('a display shows the branch’s first language, and speaks those chosen, each with its name for the window', async () => {
  const hall = await server.branch({ ...inSevenLanguages, locale: 'pt-BR', spokenLanguages: ['es-MX', 'ar', 'de'] });
  await hall.take('GENERAL');
  const display = await open(hall.address('display'), sizes.television);
  await sees(display, '.call', 'Sua senha será chamada aqui');
  await becomes(async () => (await fetched(display, /\.json$/)).sort(), ['ar.json', 'de.json', 'es.json', 'pt.json']);
  await hall.at(1, 'call-next');
  await becomes(
    () => display.evaluate('spoken'),
    [
      'A001, pase a la ventanilla 1, Laboratorio',
      'الرقم A001، يرجى التوجه إلى الشباك 1، المختبر',
      'A001, bitte zu Schalter 1, Labor',
    ],
  );
});

test('a page whose language does not come works on in its own, and changes when it does', async () => {
  const hall = await server.branch({ ...plain, locale: 'es' });
  const display = await device();
  await display.route('**/es.json', (route) => route.fulfill({ status: 503 }));
  await display.goto(hall.address('display'));
  await sees(display, '.call', 'Welcome');
  await display.unrouteAll();
  await sees(display, '.call', 'Bienvenidos');
});

test('a desk stays in a staff language, and prints the slip in the customer’s', async () => {
  const hall = await server.branch(inSevenLanguages);
  const desk = await device(sizes.desktop, 'es-ES');
  await desk.goto(hall.address('desk', `&windowId=1#key=${await hall.key('clerk')}`));
  await press(desk, 'Take a number');
  await desk.getByLabel('Customer’s language').selectOption('العربية');
  await confirm(desk, 'Take');
  await confirm(desk, 'Print');
  await becomes(async () => /خدمات عامة.*A001.*أنت التالي/s.test(await desk.evaluate('printed[0]')), true);
  assert.deepEqual([await desk.getAttribute('#slip', 'dir'), await desk.getAttribute('html', 'dir')], ['rtl', 'ltr']);
});

test('a manager picks languages, and gives names and wording in each', async () => {
  const hall = await server.branch(plain);
  const office = await openAs(hall, 'manager', 'office');
  await office.getByRole('link', { name: 'Branch' }).click();
  await office.getByRole('group', { name: 'Customers may choose' }).getByLabel('Français').check();
  await office.getByLabel('Name in Français').fill('Au bord de l’eau');
  await office.getByRole('link', { name: 'Services' }).click();
  await office.locator('summary').first().click();
  await office.getByLabel('Name in Français').first().fill('Accueil');
  await office.getByRole('link', { name: 'Notices' }).click();
  await office.locator('summary', { hasText: 'Français' }).click();
  await office.getByRole('textbox', { name: 'Called' }).fill('{ticketNo} : à vous');
  await press(office, 'Save');
  await becomes(async () => {
    const { languages, names, services, notices } = await hall.get();
    return [languages, names, services[0].names, notices?.texts];
  }, [['en', 'zh-CN', 'fr'], { fr: 'Au bord de l’eau' }, { fr: 'Accueil' }, { fr: { called: '{ticketNo} : à vous' } }]);
});
