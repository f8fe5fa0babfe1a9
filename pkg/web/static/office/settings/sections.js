// The settings pages. They all edit one description.
import { t } from '../../lib/language.js';
import { branchSettings } from './branch.js';
import { hoursSettings } from './hours.js';
import { noticesSettings } from './notices.js';
import { papersSettings } from './papers.js';
import { rulesSettings } from './rules.js';
import { servicesSettings } from './services.js';
import { windowsSettings } from './windows.js';

/** @typedef {{id: string, title: () => string, draw: (root: import('./spot.js').Spot, board?: Board) => View}} Section */

/** @type {Section[]} */
export const sections = [
  { id: 'branch', title: () => t('Branch', '网点'), draw: branchSettings },
  { id: 'services', title: () => t('Services', '业务'), draw: servicesSettings },
  { id: 'windows', title: () => t('Windows', '窗口'), draw: windowsSettings },
  { id: 'rules', title: () => t('Rules', '规则'), draw: rulesSettings },
  { id: 'hours', title: () => t('Hours', '营业时间'), draw: hoursSettings },
  { id: 'papers', title: () => t('Checklists and forms', '材料与表单'), draw: papersSettings },
  { id: 'notices', title: () => t('Notices', '通知'), draw: noticesSettings },
];

/** The page that has a field. @param {string} field */
export function sectionOf(field) {
  const id = /^services\[\d+\]\.(checklist|form)/.test(field) ? 'papers' : field.match(/^\w+/)?.[0];
  return sections.find((section) => section.id === id) ?? sections[0];
}
