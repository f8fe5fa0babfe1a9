// Two clerks at one window.
import { ask } from '../lib/dialog.js';
import { t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { actorName } from '../lib/terms.js';
import { clockOf } from '../lib/time.js';
import { attempt } from '../lib/toast.js';

/** @typedef {import('./post.js').Post} Post */

/** @param {Post} post @param {string} who */
export function askToTakeOver(post, who) {
  ask({
    title: t(`${post.label} is in use`, `${post.label}正在使用中`),
    body: html`<p>${t(`${who} is working this window, so nothing was done. Taking over changes no ticket, and they are told at once.`, `${who} 正在使用该窗口，操作未执行。接管不会改变任何号码，对方会立即收到提示。`)}</p>`,
    confirm: t('Take over', '接管'),
    submit: () => post.send('take-over'),
  });
}

/** Tells a clerk who opens an occupied window, or whose window has been taken. @param {Post} post @param {() => void} chooseAnother */
export function rivalBanner(post, chooseAnother) {
  const { rival } = post;
  if (!rival) return nothing;
  const [who, since] = [actorName(rival), clockOf(rival.sinceTime)];
  const text = post.worked
    ? t(`${who} took this window over at ${since}.`, `${who} 已于 ${since} 接管本窗口。`)
    : t(`${who} has been working this window since ${since}.`, `${who} 自 ${since} 起在使用本窗口。`);
  return html`<div class="banner bad top" role="alert">
    <span>${text}</span>
    <button type="button" class="button small" @click=${chooseAnother}>${t('Choose another window', '选择其他窗口')}</button>
    <button type="button" class="button small" @click=${() => attempt(() => post.send('take-over'))}>${t('Take over', '接管')}</button>
  </div>`;
}
