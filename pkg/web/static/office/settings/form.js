// The frame around every settings page: they all edit one description, and one button saves it.
import { t } from '../../lib/language.js';
import { html, nothing, submitted } from '../../lib/screen.js';
import { problem } from '../../lib/states.js';
import { attempt } from '../../lib/toast.js';
import { reveal } from './controls.js';
import { sectionOf } from './sections.js';
import { Spot } from './spot.js';
import { Wording } from './wording.js';

/** @typedef {import('./editor.js').Editor} Editor */

/** Someone who types on during a slow save keeps the caret: the save bar then tells them what came of it. @param {Editor} editor */
async function save(editor) {
  const watching = new AbortController();
  addEventListener('input', () => watching.abort(), { signal: watching.signal });
  const undisturbed = () => !watching.signal.aborted;
  await attempt(() => editor.save(undisturbed));
  if (editor.fault?.field && undisturbed()) goTo(editor.fault.field);
  watching.abort();
}

/** An item of a list of plain values has no control of its own. @param {string} field */
function goTo(field) {
  location.hash = sectionOf(field).id;
  const control = () => document.getElementById(field) ?? document.getElementById(field.replace(/\[\d+\]$/, ''));
  requestAnimationFrame(() => setTimeout(() => reveal(control())));
}

/** @param {Editor} editor */
function warningBar(editor) {
  if (!editor.warnings.length) return nothing;
  const words = new Wording(editor.stored);
  /** @param {import('./editor.js').Remark} warning */
  const row = (warning) =>
    html`<li class="row"><span class="grow">${words.sentence(warning)}</span>
      <button type="button" class="button small" @click=${() => goTo(warning.field)}>${t('Show', '查看')}</button></li>`;
  return html`<div class="warning-bar" role="status">
    <div class="row">
      <strong class="grow">${t('Saved. Check that this is what you meant:', '已保存。请确认以下内容是否符合您的本意：')}</strong>
      <button type="button" class="button small" @click=${() => editor.dismissWarnings()}>${t('Dismiss', '知道了')}</button>
    </div>
    <ul>${editor.warnings.map(row)}</ul>
  </div>`;
}

/** @param {Editor} editor */
function news({ saving, meeting }) {
  if (saving) return t('Saving…', '正在保存…');
  if (meeting === 'merged') {
    return t(
      'Someone else saved first. Their changes are now in this form, with yours. Look it over and save again.',
      '其他人先保存了修改，已与您的修改合并。请检查后再次保存。',
    );
  }
  if (meeting === 'clashing') {
    return t(
      'Not saved: someone else changed the same settings. Press Save to choose between yours and theirs.',
      '尚未保存：其他人修改了相同的设置。请点击“保存”，选择保留哪一方的修改。',
    );
  }
  return t('You have changes that are not saved.', '有尚未保存的修改。');
}

/** @param {Editor} editor */
function saveBar(editor) {
  return html`<div class="save-bar">
    ${editor.fault && problem(new Wording(editor.draft).sentence(editor.fault))}
    <div class="row">
      <span class="grow" role="status">${news(editor)}</span>
      <button type="button" class="button" ?disabled=${editor.saving} @click=${() => attempt(() => editor.discard())}>${t('Discard', '放弃修改')}</button>
      <button class="button primary" aria-disabled=${editor.saving}>${t('Save', '保存')}</button>
    </div>
  </div>`;
}

/** @param {Editor} editor @param {(root: Spot) => View} draw */
export const settingsForm = (editor, draw) =>
  html`<form class="stack settings" novalidate @submit=${submitted(() => editor.dirty && !editor.saving && save(editor))}>
    ${draw(new Spot(editor))}${editor.dirty ? saveBar(editor) : warningBar(editor)}
  </form>`;
