// A touch screen shows no scroll bar, so the kiosk says when there are more services below.
import { icon } from '../lib/icons.js';
import { t } from '../lib/language.js';
import { html, nothing, redraw } from '../lib/screen.js';

/** A press moves less than a screenful, so that no service is skipped. */
const STEP = 0.7;

let hidden = false;

function measure() {
  const edge = document.querySelector('main')?.getBoundingClientRect().bottom ?? 0;
  const end = document.querySelector('.choices > :last-child')?.getBoundingClientRect().bottom ?? 0;
  if (hidden === end > edge + 1) return;
  hidden = !hidden;
  redraw();
}

function scrollOn() {
  const main = document.querySelector('main');
  main?.scrollBy(0, main.clientHeight * STEP);
}

export function watchForMore() {
  for (const change of ['scroll', 'resize']) addEventListener(change, measure, { capture: true });
  document.fonts.addEventListener('loadingdone', measure);
}

export function moreButton() {
  requestAnimationFrame(measure);
  if (!hidden) return nothing;
  return html`<div class="more"><button type="button" class="button primary" @click=${scrollOn}>${t('kiosk.moreServicesBelow')}${icon('arrow')}</button></div>`;
}
