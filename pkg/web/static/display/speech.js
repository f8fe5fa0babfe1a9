// What a display says, and in which languages.
import { baseOf, catalogueFor, isLoaded, load, textIn } from '../lib/catalogue.js';
import { translatedName, windowIn } from '../lib/names.js';
import { ownName } from '../lib/terms.js';

/** More would leave the next call waiting too long. */
const MAX_SPOKEN = 4;
/** Some engines never report the end of a sentence. */
const MAX_SENTENCE_MS = 9000;

/** A language without a catalogue is announced in English. @param {Branch} branch */
function spokenLanguages({ spokenLanguages, languages, locale = 'en' }) {
  const tags = [spokenLanguages, languages].find((list) => list?.length) ?? [locale];
  return [...new Set(tags.map((tag) => (catalogueFor(tag) ? tag : 'en')))].slice(0, MAX_SPOKEN);
}

/** Fetches the sentences before the first call needs them. @param {Branch} branch */
export function prepareSpeech(branch) {
  for (const tag of spokenLanguages(branch)) load(catalogueFor(tag) ?? 'en');
}

/** @param {Branch} branch @param {Call} call @param {AbortSignal} ended */
export async function speakCall(branch, { ticketNo, windowNo, windowId }, ended) {
  const window = windowIn(branch, windowId);
  for (const tag of spokenLanguages(branch)) {
    const language = catalogueFor(tag) ?? 'en';
    if (!isLoaded(language)) continue;
    const windowName = ownName(windowNo, translatedName(window, language) ?? window?.name, language);
    await speak(
      textIn(language, windowName ? 'display.callByName' : 'display.call', { ticketNo, windowNo, windowName }),
      tag,
      ended,
    );
  }
}

/** @param {string} text @param {string} tag @param {AbortSignal} ended @returns {Promise<void> | void} */
function speak(text, tag, ended) {
  if (ended.aborted || typeof speechSynthesis === 'undefined') return;
  // A voice of another language would read gibberish. Some engines list no voices and still speak.
  const voices = speechSynthesis.getVoices();
  if (voices.length && !voices.some((voice) => baseOf(voice.lang) === baseOf(tag))) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = tag;
  utterance.rate = 0.9;
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      ended.removeEventListener('abort', cutShort);
      resolve();
    };
    const cutShort = () => {
      speechSynthesis.cancel();
      done();
    };
    const timer = setTimeout(cutShort, MAX_SENTENCE_MS);
    ended.addEventListener('abort', cutShort);
    utterance.onend = utterance.onerror = done;
    speechSynthesis.speak(utterance);
  });
}
