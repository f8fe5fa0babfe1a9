// The pages of the back office, by the fragment that opens each.
import { t } from '../lib/language.js';
import { Deliveries } from './deliveries/deliveries.js';
import { Keys } from './keys.js';
import { LiveHall } from './live.js';
import { Reports } from './reports/reports.js';
import { settingsForm } from './settings/form.js';
import { sections } from './settings/sections.js';

/** @typedef {{view: (scene: import('../lib/hall.js').Scene) => View, onBoard?: (board: Board) => void}} OpenPage */
/** @typedef {{id: string, title: () => string, open: (office: import('./main.js').Office, scene: import('../lib/hall.js').Scene) => OpenPage}} Page */

/** @param {import('./settings/sections.js').Section} section @returns {Page} */
const settingsPage = ({ id, title, draw }) => ({
  id,
  title,
  open: (office) => ({
    view: ({ board }) => office.editor.view((editor) => settingsForm(editor, (root) => draw(root, board))),
  }),
});

/** @type {{heading: () => string, pages: Page[]}[]} */
export const menu = [
  {
    heading: () => t('Run', '运营'),
    pages: [
      { id: 'hall', title: () => t('Live hall', '实时大厅'), open: (office) => new LiveHall(office) },
      { id: 'reports', title: () => t('Reports', '报表'), open: (office, scene) => new Reports(office, scene) },
    ],
  },
  {
    heading: () => t('Settings', '设置'),
    pages: sections.map(settingsPage),
  },
  {
    heading: () => t('Connect', '接入'),
    pages: [
      { id: 'keys', title: () => t('Keys and devices', '密钥与设备'), open: (office) => new Keys(office) },
      { id: 'deliveries', title: () => t('Webhooks and failures', '推送与失败记录'), open: (office) => new Deliveries(office) },
    ],
  },
];

export const pageInAddress = () =>
  menu.flatMap(({ pages }) => pages).find(({ id }) => `#${id}` === location.hash) ?? menu[0].pages[0];
