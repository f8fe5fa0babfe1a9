// What is known of the ticket at the window: its papers, its case and its history.
import { timeline } from '../lib/history.js';
import { t } from '../lib/language.js';
import { html, nothing, repeat } from '../lib/screen.js';
import { problem } from '../lib/states.js';
import { caseView, hasCaret } from './case.js';

/** @param {unknown} value */
const answerText = (value) => (typeof value === 'boolean' ? (value ? t('page.yes') : t('page.no')) : String(value));

/** @param {Papers} papers */
function papersView({ checklist, confirmed, draft }) {
  if (!checklist && !draft) return nothing;
  const state = confirmed ? t('desk.confirmedByCustomer') : t('desk.notConfirmed');
  return html`<section class="card stack">
    <div class="row spread"><h2>${t('desk.papers')}</h2>${checklist && html`<span class="tag ${confirmed ? 'good' : ''}">${state}</span>`}</div>
    ${checklist && html`<ul class="bullets">${checklist.items.map((item) => html`<li>${item.text}</li>`)}</ul>`}
    ${draft && html`<dl class="facts">${draft.answers.map(({ label, value }) => html`<dt>${label}</dt><dd>${answerText(value)}</dd>`)}</dl>`}
  </section>`;
}

/** @param {import('./post.js').Post} post */
function aboutCurrent({ open, current, scene }) {
  if (!open) return nothing;
  const { papers } = open.note;
  return html`<div class="stack">
    ${problem(papers.failure, () => papers.reload())}${papers.value && papersView(papers.value)}
    <section class="card stack"><h2>${t('desk.historyOf', { ticketNo: current?.ticketNo })}</h2>${open.dossier.view(({ history }) => timeline(history, scene.branch))}</section>
  </div>`;
}

/** A form stays while it has text or the caret, also when its ticket has left. @param {import('./post.js').Post} post */
export function dossierView(post) {
  const { open, notes } = post;
  notes.closeAllBut((note) => note === open?.note || hasCaret(note));
  const hasCase = Boolean(open?.note.papers.value && open.dossier.value?.ticket.userId);
  const forms = repeat(
    [...notes.open.values()].filter((note) => note !== open?.note || hasCase || note.unsaved || hasCaret(note)),
    (note) => note.subject.ticketId,
    (note) =>
      caseView(
        note,
        post.held.some(({ ticketId }) => ticketId === note.subject.ticketId),
      ),
  );
  return html`<div class="dossier">${aboutCurrent(post)}${forms}</div>`;
}
