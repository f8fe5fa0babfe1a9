import { fromQuery, putInQuery, takeKeyFromAddress } from '../lib/address.js';
import { asRefusal } from '../lib/api.js';
import { field } from '../lib/dialog.js';
import { icon, logo } from '../lib/icons.js';
import { languageSwitch, t, useOwnLanguage } from '../lib/language.js';
import { deviceMemory } from '../lib/memory.js';
import { html, nothing, redraw, setTitle, show, submitted } from '../lib/screen.js';
import { loading, problem } from '../lib/states.js';
import { readyScreens } from './pairing.js';

let branchId = Number(fromQuery('branchId')) || deviceMemory.get('start-branch', 0);
let busy = false;
let failure = '';
/** The key being tried, so that a failure does not make anyone find it again. */
let tried = '';

/** @param {string} key */
async function useKey(key) {
  if (!key) return;
  busy = true;
  tried = key;
  redraw();
  try {
    branchId = await readyScreens(encodeURI(key), Number(fromQuery('branchId')));
    failure = tried = '';
    deviceMemory.set('start-branch', branchId);
    putInQuery('branchId', branchId);
    if (!branchId) location.assign('/office');
  } catch (thrown) {
    const refusal = asRefusal(thrown);
    failure = refusal.message;
    if (refusal.error === 'BRANCH_NOT_FOUND') {
      failure = t('start.branchInPagesAddressDoes');
      branchId = 0;
      putInQuery('branchId', '');
    }
  } finally {
    busy = false;
    redraw();
  }
}

/** @param {Parameters<typeof icon>[0]} screen @param {string} name @param {string} purpose @param {Record<string, string>} query */
function screenLink(screen, name, purpose, query = {}) {
  const search = `${new URLSearchParams(branchId ? { branchId: String(branchId), ...query } : {})}`;
  return html`<li><a class="card" href="/${screen}${search && `?${search}`}" target="_blank">${icon(screen)}<strong>${name}</strong><span class="soft">${purpose}</span></a></li>`;
}

const screens = () =>
  html`<ul class="screens">
    ${screenLink('kiosk', t('start.kiosk'), t('start.kioskHelp'), { print: 'button' })}
    ${screenLink('phone', t('start.phone'), t('start.phoneHelp'))}
    ${screenLink('desk', t('staff.desk'), t('start.callAndServe'))}
    ${screenLink('display', t('staff.display'), t('start.showsAndSpeaksEachCall'))}
    ${screenLink('office', t('staff.backOffice'), t('start.settingsKeysLiveHall'))}
  </ul>`;

const tour = () =>
  html`<section class="stack">
    <h2>${t('start.tryItInMinute')}</h2>
    <ol class="tour">
      <li>${t('start.openDisplay')}</li>
      <li>${t('start.takeNumberAtKiosk')}</li>
      <li>${t('start.atDesk')}</li>
    </ol>
  </section>`;

const keyForm = () =>
  html`<form class="card stack key" @submit=${submitted(({ key }) => useKey(key))}>
    <h2>${t('start.setUpThisBrowser')}</h2>
    ${field(t('start.adminOrManagerKey'), html`<input name="key" type="password" .value=${tried} required />`, t('start.adminOrManagerKeyHelp'))}
    <button class="button primary">${t('page.continue')}</button>
  </form>`;

function start() {
  setTitle();
  return html`<header class="bar">${logo()}<strong class="grow">Usher</strong>${languageSwitch()}</header>
    <main>
      <div class="hero">
        <div>
          <h1>${t('start.takeNumber')}</h1>
          <p>${t('start.fiveScreensRunHall')}</p>
        </div>
        <div class="stub" aria-hidden="true"><p class="number">A001</p><p>${icon('arrow')}${t('start.window')}</p></div>
      </div>
      <div class="stack below">
        ${busy ? html`<div class="card">${loading()}</div>` : screens()}${problem(failure)}
        ${busy ? nothing : branchId && !failure ? tour() : keyForm()}
        <p class="soft">${t('start.forDevelopers')} <a href="/openapi.json">openapi.json</a></p>
      </div>
    </main>`;
}

await useOwnLanguage();
addEventListener('hashchange', () => useKey(takeKeyFromAddress()));
useKey(takeKeyFromAddress());
show(start);
