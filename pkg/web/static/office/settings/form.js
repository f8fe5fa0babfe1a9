// The frame around every settings page: they all edit one description, and one button saves it.
import { t } from '../../lib/language.js';
import { html, nothing, submitted } from '../../lib/screen.js';
import { problem } from '../../lib/states.js';
import { attempt } from '../../lib/toast.js';
import { Spot } from './spot.js';

/** @typedef {import('./editor.js').Editor} Editor */

/** The page that has a field. @param {string} field */
function pageOf(field) {
  if (/^services\[\d+\]\.(checklist|form)/.test(field)) return 'papers';
  return field.match(/^(services|windows|rules|hours|notices)\b/)?.[1] ?? 'branch';
}

/** @param {Editor} editor */
async function save(editor) {
  await attempt(() => editor.save());
  const { refusal } = editor;
  if (!refusal?.field || refusal.error === 'BRANCH_CHANGED') return;
  goTo(refusal.field);
}

/** An item of a list of plain values has no control of its own. @param {string} field */
function goTo(field) {
  location.hash = pageOf(field);
  const control = () => document.getElementById(field) ?? document.getElementById(field.replace(/\[\d+\]$/, ''));
  requestAnimationFrame(() =>
    setTimeout(() => {
      control()?.focus();
      control()?.scrollIntoView({ block: 'center' });
    }),
  );
}

/** @param {Editor} editor */
function warningBar(editor) {
  if (!editor.warnings.length) return nothing;
  /** @param {import('./editor.js').Warning} warning */
  const row = ({ field, message }) =>
    html`<li class="row"><span class="grow">${message}</span>
      <button type="button" class="button small" @click=${() => goTo(field)}>${t('Show', '查看')}</button></li>`;
  return html`<div class="warning-bar" role="status">
    <div class="row">
      <strong class="grow">${t('Saved. Check that this is what you meant:', '已保存。请确认以下内容是否符合您的本意：')}</strong>
      <button type="button" class="button small" @click=${() => editor.dismissWarnings()}>${t('Dismiss', '知道了')}</button>
    </div>
    <ul>${editor.warnings.map(row)}</ul>
  </div>`;
}

/** @param {Editor} editor */
function saveBar(editor) {
  const news = editor.merged
    ? t(
        'Someone else saved first. Their changes are now in this form, with yours. Look it over and save again.',
        '其他人先保存了修改，已与您的修改合并。请检查后再次保存。',
      )
    : t('You have changes that are not saved.', '有尚未保存的修改。');
  return html`<div class="save-bar">
    ${problem(editor.refusal?.message)}
    <div class="row">
      <span class="grow" role="status">${news}</span>
      <button type="button" class="button" @click=${() => attempt(() => editor.discard())}>${t('Discard', '放弃修改')}</button>
      <button class="button primary" aria-disabled=${editor.saving}>${t('Save', '保存')}</button>
    </div>
  </div>`;
}

/** @param {Editor} editor @param {(root: Spot) => View} draw */
export const settingsForm = (editor, draw) =>
  html`<form class="stack settings" novalidate @submit=${submitted(() => editor.dirty && save(editor))}>
    ${draw(new Spot(editor))}${editor.dirty ? saveBar(editor) : warningBar(editor)}
  </form>`;
