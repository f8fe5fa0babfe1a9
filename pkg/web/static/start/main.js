import { fromQuery, putInQuery, takeKeyFromAddress } from '../lib/address.js';
import { asRefusal } from '../lib/api.js';
import { field } from '../lib/dialog.js';
import { icon, logo } from '../lib/icons.js';
import { languageSwitch, t, useOwnLanguage } from '../lib/language.js';
import { deviceMemory } from '../lib/memory.js';
import { html, nothing, redraw, setTitle, show, submitted } from '../lib/screen.js';
import { loading, problem } from '../lib/states.js';
import { readyScreens } from './pairing.js';

let branchId = Number(fromQuery('branchId')) || deviceMemory.get('start.branch', 0);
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
    deviceMemory.set('start.branch', branchId);
    putInQuery('branchId', branchId);
    if (!branchId) location.assign('/office');
  } catch (thrown) {
    const refusal = asRefusal(thrown);
    failure = refusal.message;
    if (refusal.error === 'BRANCH_NOT_FOUND') {
      failure = t(
        'The branch in this page’s address does not exist. Continue to use your first one.',
        '网址中的网点不存在。点按“继续”即可使用第一个网点。',
      );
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
    ${screenLink('kiosk', t('Kiosk', '取号机'), t('Take a number and get a slip.', '现场取号、打印号票。'), { print: 'button' })}
    ${screenLink('phone', t('Phone', '手机'), t('Join from anywhere and follow your place.', '随时随地取号、查看进度。'))}
    ${screenLink('desk', t('Desk', '叫号台'), t('Call and serve, one key for each step.', '一键叫号、办理。'))}
    ${screenLink('display', t('Display', '叫号屏'), t('Shows and speaks each call to the hall.', '在大厅显示并播报叫号。'))}
    ${screenLink('office', t('Back office', '管理后台'), t('Settings, keys, the live hall and reports.', '设置、密钥、实时大厅和报表。'))}
  </ul>`;

const tour = () =>
  html`<section class="stack">
    <h2>${t('Try it in a minute', '一分钟上手')}</h2>
    <ol class="tour">
      <li>${t('Open the display, and tap it once for sound.', '打开叫号屏，点按一下开启声音。')}</li>
      <li>${t('Take a number at the kiosk or on the phone.', '在取号机或手机上取一个号。')}</li>
      <li>${t('At the desk, choose a window and press N.', '在叫号台选择窗口，按 N 键叫号。')}</li>
    </ol>
  </section>`;

const keyForm = () =>
  html`<form class="card stack key" @submit=${submitted(({ key }) => useKey(key))}>
    <h2>${t('Set up this browser', '设置此浏览器')}</h2>
    ${field(t('Admin or manager key', '管理员或经理密钥'), html`<input name="key" type="password" .value=${tried} required />`, t('It signs in the back office, and makes keys for the kiosk and the desk.', '用于登录后台，并为取号机和叫号台创建密钥。'))}
    <button class="button primary">${t('Continue', '继续')}</button>
  </form>`;

function start() {
  setTitle();
  return html`<header class="bar">${logo()}<strong class="grow">Usher</strong>${languageSwitch()}</header>
    <main>
      <div class="hero">
        <div>
          <h1>${t('Take a number. Wait anywhere.', '取个号，随处等。')}</h1>
          <p>${t('Five screens run the hall, and all of them show the same line.', '五个页面管理整个大厅，排队信息实时同步。')}</p>
        </div>
        <div class="stub" aria-hidden="true"><p class="number">A001</p><p>${icon('arrow')}${t('Window 1', '1 号窗口')}</p></div>
      </div>
      <div class="stack below">
        ${busy ? html`<div class="card">${loading()}</div>` : screens()}${problem(failure)}
        ${busy ? nothing : branchId && !failure ? tour() : keyForm()}
        <p class="soft">${t('For developers:', '开发者：')} <a href="/openapi.json">openapi.json</a></p>
      </div>
    </main>`;
}

useOwnLanguage();
addEventListener('hashchange', () => useKey(takeKeyFromAddress()));
useKey(takeKeyFromAddress());
show(start);
