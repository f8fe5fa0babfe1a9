// Time as the server tells it: a screen's own clock may be minutes or years out.

/** Answers carry whole seconds and take a while to arrive, so a smaller difference is noise. */
const NOISE_MS = 2000;

let skewMs = 0;

/** @param {string} serverTime */
export function setClock(serverTime) {
  const measured = Date.parse(serverTime) - Date.now();
  if (Math.abs(measured - skewMs) > NOISE_MS) skewMs = measured;
}

export const nowMs = () => Date.now() + skewMs;

/** @param {string} time */
export const secondsUntil = (time) => Math.max(0, Math.ceil((Date.parse(time) - nowMs()) / 1000));

/** @param {string} time */
export const secondsSince = (time) => Math.max(0, Math.floor((nowMs() - Date.parse(time)) / 1000));

/** The API's times carry the branch's offset, so their digits are the branch's wall clock. @param {string} time */
export const clockOf = (time) => time.slice(11, 16);

/** @param {string} time */
export const dayOf = (time) => time.slice(0, 10);

/** @param {string} time */
export const dayAndClockOf = (time) => `${dayOf(time)} ${clockOf(time)}`;

/** The present, with the offset of a time that the server gave. @param {string} sample */
export function nowLike(sample) {
  const wallMs = Date.parse(`${sample.slice(0, 19)}Z`);
  const offsetMs = Math.round((wallMs - Date.parse(sample)) / 60_000) * 60_000;
  return new Date(nowMs() + offsetMs).toISOString().slice(0, 19);
}

/** A time of today as its clock, and any other with its day. @param {string} time @param {string} now */
export const whenText = (time, now = nowLike(time)) => (dayOf(time) === dayOf(now) ? clockOf(time) : dayAndClockOf(time));

/** @param {string} day @param {number} count */
export const addDays = (day, count) => dayOf(new Date(Date.parse(day) + count * 86_400_000).toISOString());

/** @param {number} seconds */
export const minutesAndSeconds = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

/** @param {number} ms @returns {Promise<void>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Between half and all of a wait, so that screens that failed together do not return together. @param {number} ms */
export const jitter = (ms) => ms * (0.5 + Math.random() / 2);

/** Frames and boards can come many times a second in a rush. */
const MIN_RELOAD_MS = 700;

/** Gives a function that reloads shortly, once for all the times that it is called until then. @param {() => void} reload */
export function shortly(reload) {
  let planned = false;
  return () => {
    if (planned) return;
    planned = true;
    setTimeout(() => {
      planned = false;
      reload();
    }, MIN_RELOAD_MS);
  };
}

/** Calls back when the page is looked at again, or the network returns. @param {() => void} callback @param {AbortSignal} signal */
export function onWaking(callback, signal) {
  const wake = () => document.hidden || callback();
  document.addEventListener('visibilitychange', wake, { signal });
  addEventListener('online', wake, { signal });
}
