// Single-key shortcuts. They call and finish people, so typing that strays out of its field must never run them.
import { t } from '../lib/language.js';
import { deviceMemory } from '../lib/memory.js';
import { html, redraw, ticked } from '../lib/screen.js';
import { toast } from '../lib/toast.js';

/** A shortcut waits this long, to see whether it was the first letter of a word. */
const NEXT_LETTER_MS = 250;
/** Typing is over once the keys have been still for this long. */
const TYPING_PAUSE_MS = 2000;
/** Finish and Next are often pressed in one breath. More than two letters are a word. */
const MAX_AT_ONCE = 2;

const FIELDS = 'input:not([type=checkbox]), textarea, select';

export const typing = () => Boolean(document.activeElement?.matches(FIELDS));

export const keysOn = () => deviceMemory.get('shortcuts', true);

/** People who dictate or use a screen reader must be able to turn single keys off. */
export function keysSwitch() {
  /** @param {Event} event */
  const set = (event) => {
    deviceMemory.set('shortcuts', ticked(event));
    redraw();
  };
  return html`<label class="tick soft"><input type="checkbox" .checked=${keysOn()} @change=${set} />${t('desk.singleKeyShortcuts')}</label>`;
}

/** An input method or another layout may give no letter or digit, but the key's position still does. @param {KeyboardEvent} event */
const letterOf = (event) => (/^[a-z\d]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace(/Key|Digit/, ''));

/** @param {string} letter */
export const isDigit = (letter) => /^\d$/.test(letter);

/** @param {KeyboardEvent} event */
const writes = (event) => event.key.length === 1 || ['Process', 'Dead', 'Backspace'].includes(event.key);

/** @param {KeyboardEvent} event */
const pressesButtons = (event) => event.key === ' ' || event.key === 'Enter';

export class Shortcuts {
  /** The shortcuts that are waiting to see what follows. @type {(() => void)[]} */
  waiting = [];
  timer = 0;
  lastLetter = '';
  /** The field that was last typed in, until the clerk turns away from it. @type {Element | null} */
  field = null;
  typedAtMs = -Infinity;

  /** @param {(letter: string) => (() => void) | undefined} shortcutFor says what a key would do to what is on the screen now */
  constructor(shortcutFor) {
    this.shortcutFor = shortcutFor;
    addEventListener('keydown', (event) => this.pressed(event));
    // Firefox presses a button when the space bar comes up.
    addEventListener('keyup', (event) => this.straying && pressesButtons(event) && event.preventDefault());
    addEventListener('click', () => this.stopTyping(), { capture: true });
  }

  /** Whether someone is typing with no field to take it: because it has vanished, or because none had the caret. */
  get straying() {
    if (typing()) return false;
    return this.field?.isConnected === false || performance.now() - this.typedAtMs < TYPING_PAUSE_MS;
  }

  stopTyping() {
    this.field = null;
    this.typedAtMs = -Infinity;
  }

  /** @param {KeyboardEvent} event */
  pressed(event) {
    if (event.key === 'Escape' || event.key === 'Tab') return this.stopTyping();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const focused = document.activeElement;
    if (focused?.matches(FIELDS)) return this.typedIn(focused, event);
    if (!keysOn() || document.querySelector('dialog')) return;
    const underWay = this.straying || this.waiting.length > 0;
    if (pressesButtons(event) ? !underWay : !writes(event)) return;
    event.preventDefault();
    if (event.repeat) return;
    const letter = letterOf(event);
    const isNumber = this.waiting.length > 0 && isDigit(this.lastLetter) && isDigit(letter);
    this.lastLetter = letter;
    const shortcut = !this.straying && !isNumber && this.waiting.length < MAX_AT_ONCE && this.shortcutFor(letter);
    if (shortcut) this.runSoon(shortcut);
    else this.strayed();
  }

  /** @param {Element} field @param {KeyboardEvent} event */
  typedIn(field, event) {
    this.stopTyping();
    // Enter in a one-line field sends its form, and the clerk expects the field to go.
    if (event.key !== 'Enter' || field.matches('textarea')) this.field = field;
  }

  strayed() {
    clearTimeout(this.timer);
    this.waiting = [];
    this.typedAtMs = performance.now();
    toast(t('desk.thatLookedLikeTyping'), 'bad');
    redraw();
  }

  /** @param {() => void} shortcut */
  runSoon(shortcut) {
    clearTimeout(this.timer);
    this.waiting.push(shortcut);
    this.timer = setTimeout(() => {
      for (const run of this.waiting.splice(0)) run();
      redraw();
    }, NEXT_LETTER_MS);
  }
}
