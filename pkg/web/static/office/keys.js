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
    body: html`<p class="banner">${t('This is shown once. Anyone who has it can act in this role.', '仅显示一次。持有者即拥有该角色的权限，请妥善保管。')}</p>
      ${link && html`${qrCode(link, t('QR code of the pairing link', '配对链接二维码'))}${copyable(t('Link to open on the device', '在设备上打开此链接'), link)}`}
      ${copyable(t('Key', '密钥'), key)}`,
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
      body: html`${field(t('Name', '名称'), html`<input name="name" maxlength="100" required autocomplete="off" />`, t('Whose it is, or where it stands. Shown in history.', '使用人或设备位置，会显示在历史记录中。'))}
        ${
          roles.length > 1
            ? choiceField(
                t('Role', '角色'),
                'role',
                roles.map((role) => [role, roleName(role)]),
              )
            : nothing
        }
        ${field(t('Expires after days (optional)', '有效天数（选填）'), html`<input name="days" type="number" min="1" max="3650" />`)}`,
      confirm: t('Create', '创建'),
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
    const text = t(
      `No answer came when the key for ${name} was made. Try again to see it; no second one is made.`,
      `为 ${name} 创建密钥时服务器没有应答。重试即可查看该密钥，不会重复创建。`,
    );
    return problem(text, () => attempt(() => this.create(branch, write)));
  }

  /** @param {Key} key */
  revokeButton({ keyId, name, role }) {
    if (keyId === this.holder.keyId) return html`<span class="tag">${t('Yours', '当前使用')}</span>`;
    if (!this.admin && role === 'manager') return nothing;
    const question = {
      title: t(`Revoke ${name}?`, `吊销 ${name}？`),
      body: html`<p>${t('It stops working at once.', '吊销后立即失效。')}</p>`,
      confirm: t('Revoke', '吊销'),
      danger: true,
      submit: () => this.revoke(keyId),
    };
    return html`<button type="button" class="button small warn" aria-label="${t('Revoke', '吊销')} ${name}" @click=${() => ask(question)}>${t('Revoke', '吊销')}</button>`;
  }

  /** @param {Key[]} keys */
  list(keys) {
    if (!keys.length) return empty(t('No keys yet', '还没有密钥'));
    const rows = keys.map((key) => [
      key.name,
      roleName(key.role),
      dayOf(key.createTime ?? ''),
      key.expireTime ? dayOf(key.expireTime) : t('Never', '长期'),
      this.revokeButton(key),
    ]);
    return table(
      t('Keys', '密钥'),
      [t('Name', '名称'), t('Role', '角色'), t('Made', '创建日期'), t('Expires', '有效期至'), ''],
      rows,
    );
  }

  /** @param {import('../lib/hall.js').Scene} scene */
  screens({ branch, board }) {
    /** @param {Event} event */
    const limit = (event) => {
      this.displayQuery = typed(event);
      redraw();
    };
    const pair = t('Pair a display', '配对叫号屏');
    const scopes = [
      ['', t('The whole hall', '整个大厅')],
      ...branch.services.map(({ serviceType, name }) => [`&serviceType=${encodeURIComponent(serviceType)}`, name]),
      ...board.windows.map(({ windowId, windowNo, name }) => [`&windowId=${windowId}`, windowLabel(windowNo, name)]),
    ];
    if (!scopes.some(([query]) => query === this.displayQuery)) this.displayQuery = '';
    const scope = html`<select @change=${limit}>
      ${scopes.map(([query, name]) => html`<option value=${query} .selected=${live(query === this.displayQuery)}>${name}</option>`)}
    </select>`;
    return html`<section class="card stack">
      <div><h2>${t('Screens that need no key', '无需密钥的页面')}</h2><p class="soft">${t('They show no personal data.', '这些页面不显示个人信息。')}</p></div>
      ${field(t('The display shows', '叫号屏显示范围'), scope)}
      ${copyable(t('Display', '叫号屏'), publicAddress(branch, 'display') + this.displayQuery)}
      <div class="row">
        <p class="soft grow">${t('Pair the hall’s own displays, so that strangers’ screens cannot crowd them out.', '请配对大厅自己的叫号屏，以免被其他人打开的页面挤占连接。')}</p>
        <button type="button" class="button" @click=${() => this.make(branch, pair, ['display'])}>${icon('display')}${pair}</button>
      </div>
      ${copyable(t('Phone', '手机取号'), publicAddress(branch, 'phone'))}
    </section>`;
  }

  /** @param {import('../lib/hall.js').Scene} scene */
  view(scene) {
    const [pair, staff] = [t('Pair a kiosk', '配对取号机'), t('New staff key', '新建员工密钥')];
    const roles = this.admin ? ['clerk', 'manager', 'app', 'admin'] : ['clerk'];
    return html`<section class="card stack">
        <div class="row">
          <h2 class="grow">${t('Keys', '密钥')}</h2>
          <button type="button" class="button" @click=${() => this.make(scene.branch, pair, ['kiosk'])}>${icon('kiosk')}${pair}</button>
          <button type="button" class="button primary" @click=${() => this.make(scene.branch, staff, roles)}>${icon('plus')}${staff}</button>
        </div>
        ${this.unheardBanner(scene.branch)}
        ${this.keys.view((keys) => this.list(keys))}
      </section>
      ${this.screens(scene)}`;
  }
}
