// Where the identity provider sends staff back to.
import { Api, asRefusal } from '../lib/api.js';
import { rememberKey } from '../lib/gate.js';
import { t, useLanguage, useOwnLanguage } from '../lib/language.js';
import { takeJourney, tradeCode } from '../lib/oidc.js';
import { html, setTitle, show } from '../lib/screen.js';
import { loading, lonePage, problem } from '../lib/states.js';
import { providerReason, roleReason, serverReason } from './reasons.js';

const answer = new URLSearchParams(location.search);
const journey = takeJourney();

const waysOut = () =>
  journey
    ? html`<a class="button primary" href=${journey.returnTo}>${t('Start again', '重新开始')}</a>`
    : html`<a class="button primary" href="/desk">${t('Desk', '叫号台')}</a>
        <a class="button" href="/office">${t('Back office', '管理后台')}</a>`;

/** @param {string} why */
const fail = (why) => show(() => lonePage(t('Not signed in', '登录未成功'), html`${problem(why)}${waysOut()}`));

/** @param {import('../lib/oidc.js').Journey} journey @param {Key} holder */
async function enter({ screen, roles, returnTo }, { key = '', keyId, role }) {
  if (roles && !roles.includes(role)) {
    // Nobody could sign out of a key that opens no page. If this fails, the key is held by no one and expires.
    await new Api(key).call('DELETE', `/keys/${keyId}`).catch(asRefusal);
    return fail(roleReason(role, roles));
  }
  rememberKey(screen, key);
  location.replace(returnTo);
}

async function finish() {
  if (!journey) return fail(t('No sign-in was begun in this tab.', '当前标签页没有进行中的登录。'));
  const { secrets, branchId } = journey;
  if (!secrets) return fail(t('This sign-in has ended.', '本次登录已经结束。'));
  if (answer.get('state') !== secrets.state)
    return fail(t('This answer belongs to another sign-in.', '登录结果与本次请求不符。'));
  const code = answer.get('code');
  if (!code || answer.has('error')) {
    console.warn('The provider answered:', answer.get('error'), answer.get('error_description'));
    return fail(providerReason(answer.get('error') ?? ''));
  }
  try {
    await enter(journey, await tradeCode(code, secrets, branchId));
  } catch (thrown) {
    const refusal = asRefusal(thrown);
    console.warn('Usher answered:', refusal.fault);
    fail(serverReason(refusal));
  }
}

history.replaceState(null, '', location.pathname);
if (journey) useLanguage(journey.language);
else useOwnLanguage();
setTitle(t('Sign in', '登录'));
show(() => html`<main class="lone">${loading()}</main>`);
finish();
