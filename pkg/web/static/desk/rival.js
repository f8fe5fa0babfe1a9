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
    title: t('desk.isInUse', { window: post.label }),
    body: html`<p>${t('desk.isWorkingThisWindow', { who })}</p>`,
    confirm: t('desk.takeOver'),
    submit: () => post.send('take-over'),
  });
}

/** Tells a clerk who opens an occupied window, or whose window has been taken. @param {Post} post @param {() => void} chooseAnother */
export function rivalBanner(post, chooseAnother) {
  const { rival } = post;
  if (!rival) return nothing;
  const [who, since] = [actorName(rival), clockOf(rival.sinceTime)];
  const text = post.worked ? t('desk.tookThisWindowOverAt', { who, since }) : t('desk.workingWindowSince', { who, since });
  return html`<div class="banner bad top" role="alert">
    <span>${text}</span>
    <button type="button" class="button small" @click=${chooseAnother}>${t('desk.chooseAnotherWindow')}</button>
    <button type="button" class="button small" @click=${() => attempt(() => post.send('take-over'))}>${t('desk.takeOver')}</button>
  </div>`;
}
