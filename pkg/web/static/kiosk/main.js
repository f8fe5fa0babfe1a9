import { listFromQuery } from '../lib/address.js';
import { stayAwake } from '../lib/awake.js';
import { passGate } from '../lib/gate.js';
import { Hall } from '../lib/hall.js';
import { icon, logo } from '../lib/icons.js';
import { languageSwitch, t, useHallLanguage, useLanguage } from '../lib/language.js';
import { html, keyed, setTitle, show } from '../lib/screen.js';
import { serviceChoice } from '../lib/services.js';
import { hallPending, staleBanner } from '../lib/states.js';
import { OnSiteCode } from './code.js';
import { moreButton, watchForMore } from './more.js';
import { outcome } from './outcome.js';
import { listenForScans } from './scanner.js';
import { Visit } from './visit.js';

/** @typedef {import('../lib/hall.js').Scene} Scene */

const serviceTypes = listFromQuery('serviceType').map((type) => type.toUpperCase());

/** @param {Service} service */
const offered = (service) => !serviceTypes.length || serviceTypes.includes(service.serviceType);

/** @param {Scene} scene @param {Visit} visit */
function prompt({ branch, board }, visit) {
  if (visit.busy) return t('One moment…', '请稍候…');
  const open = branch.services
    .filter(offered)
    .some(({ serviceType }) => board.services.some((line) => line.serviceType === serviceType && line.taking));
  return open ? t('Touch the screen to choose', '请点按屏幕进行选择') : t('No numbers are being given just now', '当前暂不发号');
}

/** @param {Scene} scene @param {Visit} visit */
const choosing = (scene, visit) =>
  html`<h1>${t('Take a number', '请取号')}</h1>
    <p class="lead" role="status">${prompt(scene, visit)}</p>
    <div class="stack choices" aria-busy=${visit.busy}>${serviceChoice(scene, offered, (choice) => visit.take(choice))}</div>`;

/** @param {Hall} hall @param {Visit} visit @param {OnSiteCode} code */
function kiosk(hall, visit, code) {
  const { scene } = hall;
  if (!scene) return hallPending(hall);
  setTitle(t('Kiosk', '取号机'), scene.branch.name);
  return html`<div class="kiosk">
    <header class="bar">${logo()}<strong class="grow">${scene.branch.name}</strong>${languageSwitch(useLanguage)}</header>
    ${keyed(visit.turn, html`<main>${staleBanner(hall)}${outcome(scene, visit) ?? choosing(scene, visit)}</main>`)}
    ${moreButton()}
    <footer>
      <p class="scan">${icon('scan')}${t('Already have a ticket? Scan it to check in or rejoin.', '已有号票？扫码即可签到或重新排队。')}</p>
      ${code.text && html`<p class="code"><span>${t('On-site code', '现场验证码')}</span><b class="number">${code.text}</b></p>`}
    </footer>
  </div>`;
}

async function start() {
  const { api, holder } = await passGate({
    screen: 'kiosk',
    roles: ['kiosk'],
    accounts: false,
    title: () => t('Pair this kiosk', '配对取号机'),
    help: () =>
      t(
        'Make a kiosk key in the back office, under Keys and devices. Open its link here, or paste it. This is needed once.',
        '请在后台“密钥与设备”中创建取号机密钥，在本机打开配对链接或粘贴到此处。只需配对一次。',
      ),
  });
  const branchId = Number(holder.branchId);
  let greeted = false;
  /** @param {Scene} scene */
  const onBoard = ({ branch, board }) => {
    if (!greeted) useHallLanguage(branch);
    greeted = true;
    visit.keepUpWith(board);
  };
  const hall = new Hall(branchId, { onBoard, key: api.key });
  const visit = new Visit(api, hall);
  const code = new OnSiteCode(api, branchId);
  listenForScans((text) => visit.scan(text));
  watchForMore();
  stayAwake();
  show(() => kiosk(hall, visit, code));
}

useHallLanguage(null);
start();
