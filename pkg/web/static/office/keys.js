// Keys for staff and devices, and the addresses of the hall's screens.
import { publicAddress } from '../lib/address.js';
import { asRefusal } from '../lib/api.js';
import { ask, choiceField, field } from '../lib/dialog.js';
import { icon } from '../lib/icons.js';
import { t } from '../lib/language.js';
import { qrCode } from '../lib/qr.js';
import { html, live, nothing, redraw, typed } from '../lib/screen.js';
import { empty, Fetched, problem } from '../lib/states.js';
import { roleName, windowLabel } from '../lib/terms.js';
import { dayOf } from '../lib/time.js';
import { attempt } from '../lib/toast.js';
import { copyable } from './copy.js';
import { table } from './figures.js';
import { Unheard } from './unheard.js';

/** The page that a branch's key opens. @type {Record<string, string>} */
const pageFor = { display: 'display', kiosk: 'kiosk', clerk: 'desk', manager: 'office' };

/** @param {Branch} branch @param {Key} made @param {string} query more of the link's query */
function handOver(branch, { role, name, key = '' }, query) {
  const link = pageFor[role] && `${publicAddress(branch, pageFor[role])}${query}#key=${key}`;
  ask({
    title: `${roleName(role)} · ${name}`,
    body: html`<p class="banner">${t('office.thisIsShownOnce')}</p>
      ${link && html`${qrCode(link, t('office.qrCodeOfPairingLink'))}${copyable(t('office.linkToOpenOnDevice'), link)}`}
      ${copyable(t('gate.key'), key)}`,
  });
}

export class Keys {
  displayQuery = '';

  /** @param {import('./main.js').Office} office */
  constructor({ api, branchId, entry }) {
    this.api = api;
    this.unheard = new Unheard(entry, `key.${branchId}`);
    this.holder = entry.holder;
    this.admin = entry.holder.role === 'admin';
    /** @type {Fetched<Key[]>} */
    this.keys = new Fetched(async () => {
      /** @type {Key[]} */
      const keys = await api.all('/keys', this.admin ? {} : { branchId });
      return keys
        .filter((key) => (key.branchId ?? branchId) === branchId)
        .sort((a, b) => a.role.localeCompare(b.role) || a.name.localeCompare(b.name));
    });
  }

  /** @param {Branch} branch @param {string} title @param {string[]} roles */
  make(branch, title, roles) {
    ask({
      title,
      body: html`${field(t('staff.name'), html`<input name="name" maxlength="100" required autocomplete="off" />`, t('office.whoseItIs'))}
        ${
          roles.length > 1
            ? choiceField(
                t('office.role'),
                'role',
                roles.map((role) => [role, roleName(role)]),
              )
            : nothing
        }
        ${field(t('office.expiresAfterDaysOptional'), html`<input name="days" type="number" min="1" max="3650" />`)}`,
      confirm: t('office.create'),
      submit: async ({ name, role = roles[0], days }) => {
        const branchId = pageFor[role] ? branch.branchId : undefined;
        const body = { name, role, branchId, expiresInSeconds: Number(days) * 86_400 || undefined };
        await this.create(branch, { method: 'POST', path: '/keys', body });
      },
    });
  }

  /** @param {Branch} branch @param {import('./unheard.js').Write} write */
  async create(branch, write) {
    try {
      const earlier = this.unheard.otherThan(write);
      // Nobody saw the key of an unanswered request, so it is of no use to anyone.
      /** @type {Key | null | undefined} */
      const unseen = earlier && (await this.unheard.outcomeOf(earlier));
      if (unseen) await this.revoke(unseen.keyId);
      /** @type {Key} */
      const made = await this.unheard.send(write);
      handOver(branch, made, made.role === 'display' ? this.displayQuery : '');
    } finally {
      this.keys.reload();
    }
  }

  /** Someone else may have been first. @param {string} keyId */
  async revoke(keyId) {
    try {
      await this.api.call('DELETE', `/keys/${keyId}`);
    } catch (thrown) {
      if (asRefusal(thrown).error !== 'KEY_NOT_FOUND') throw thrown;
    } finally {
      this.keys.reload();
    }
  }

  /** @param {Branch} branch */
  unheardBanner(branch) {
    const { write } = this.unheard;
    if (!write) return nothing;
    const { name } = write.body;
    const text = t('office.noAnswerCameWhenKey', { name });
    return problem(text, () => attempt(() => this.create(branch, write)));
  }

  /** @param {Key} key */
  revokeButton({ keyId, name, role }) {
    if (keyId === this.holder.keyId) return html`<span class="tag">${t('office.yours')}</span>`;
    if (!this.admin && role === 'manager') return nothing;
    const question = {
      title: t('office.revokeName', { name }),
      body: html`<p>${t('office.itStopsWorkingAtOnce')}</p>`,
      confirm: t('office.revoke'),
      danger: true,
      submit: () => this.revoke(keyId),
    };
    return html`<button type="button" class="button small warn" aria-label="${t('office.revoke')} ${name}" @click=${() => ask(question)}>${t('office.revoke')}</button>`;
  }

  /** @param {Key[]} keys */
  list(keys) {
    if (!keys.length) return empty(t('office.noKeysYet'));
    const rows = keys.map((key) => [
      key.name,
      roleName(key.role),
      dayOf(key.createTime ?? ''),
      key.expireTime ? dayOf(key.expireTime) : t('office.never'),
      this.revokeButton(key),
    ]);
    return table(t('office.keys'), [t('staff.name'), t('office.role'), t('office.made'), t('office.expires'), ''], rows);
  }

  /** @param {import('../lib/hall.js').Scene} scene */
  screens({ branch, board }) {
    /** @param {Event} event */
    const limit = (event) => {
      this.displayQuery = typed(event);
      redraw();
    };
    const pair = t('office.pairDisplay');
    const shown = branch.displayNames === 'masked' ? t('office.theyShowMaskedNames') : t('office.theyShowNoPersonalData');
    const scopes = [
      ['', t('office.wholeHall')],
      ...branch.services.map(({ serviceType, name }) => [`&serviceType=${encodeURIComponent(serviceType)}`, name]),
      ...board.windows.map(({ windowId, windowNo, name }) => [`&windowId=${windowId}`, windowLabel(windowNo, name)]),
    ];
    if (!scopes.some(([query]) => query === this.displayQuery)) this.displayQuery = '';
    const scope = html`<select @change=${limit}>
      ${scopes.map(([query, name]) => html`<option value=${query} .selected=${live(query === this.displayQuery)}>${name}</option>`)}
    </select>`;
    return html`<section class="card stack">
      <div><h2>${t('office.screensThatNeedNoKey')}</h2><p class="soft">${shown}</p></div>
      ${field(t('office.displayShows'), scope)}
      ${copyable(t('staff.display'), publicAddress(branch, 'display') + this.displayQuery)}
      <div class="row">
        <p class="soft grow">${t('office.pairHallsOwnDisplays')}</p>
        <button type="button" class="button" @click=${() => this.make(branch, pair, ['display'])}>${icon('display')}${pair}</button>
      </div>
      ${copyable(t('office.phone'), publicAddress(branch, 'phone'))}
    </section>`;
  }

  /** @param {import('../lib/hall.js').Scene} scene */
  view(scene) {
    const [pair, staff] = [t('office.pairKiosk'), t('office.newStaffKey')];
    const roles = this.admin ? ['clerk', 'manager', 'app', 'admin'] : ['clerk'];
    return html`<section class="card stack">
        <div class="row">
          <h2 class="grow">${t('office.keys')}</h2>
          <button type="button" class="button" @click=${() => this.make(scene.branch, pair, ['kiosk'])}>${icon('kiosk')}${pair}</button>
          <button type="button" class="button primary" @click=${() => this.make(scene.branch, staff, roles)}>${icon('plus')}${staff}</button>
        </div>
        ${this.unheardBanner(scene.branch)}
        ${this.keys.view((keys) => this.list(keys))}
      </section>
      ${this.screens(scene)}`;
  }
}
