// What a bad network does to a page.

/** Requests reach the server, and their answers are lost, until the function that this gives is called. */
export async function loseAnswers(page, pattern) {
  const lose = (route) => route.fetch().then(() => route.abort());
  await page.route(pattern, lose);
  return () => page.unroute(pattern, lose);
}

/** The next request with this method reaches the server, and its answer waits for `release`. */
export async function holdAnswer(page, pattern, method) {
  const hold = { reached: false };
  const released = new Promise((resolve) => {
    hold.release = resolve;
  });
  let taken = false;
  await page.route(pattern, async (route) => {
    if (taken || route.request().method() !== method) return route.fallback();
    taken = true;
    const response = await route.fetch();
    hold.reached = true;
    await released;
    await route.fulfill({ response });
  });
  return hold;
}

/** Makes a page fetch what it shows, as it does on waking. */
export const wake = (page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

/** Whether all of an element is on the screen, with nothing over its middle. */
export const inSight = (locator) =>
  locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const corners = [top + 2, bottom - 2].map((y) => document.elementFromPoint((left + right) / 2, y));
    return left >= 0 && right <= innerWidth && corners.every((found) => element.contains(found));
  });
