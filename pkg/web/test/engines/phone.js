// The phone page as a customer uses it, over WebDriver: things are found by their role and their words.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { By } from 'selenium-webdriver';
import { sizes } from '../browser.js';

const PATIENCE_MS = 30_000;
const shots = new URL('../../../../bin/screenshots/', import.meta.url);

function noteFaults() {
  window.faults = [];
  addEventListener('error', ({ message }) => window.faults.push(message));
  addEventListener('unhandledrejection', ({ reason }) => window.faults.push(String(reason)));
  addEventListener('securitypolicyviolation', ({ violatedDirective }) => window.faults.push(violatedDirective));
}

function afterFrames(done) {
  requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(done)));
}

export class Phone {
  constructor(driver, name) {
    this.driver = driver;
    this.name = name;
  }

  async open(address) {
    await this.driver.get(address);
    await this.driver.executeScript(noteFaults);
  }

  async reload() {
    await this.driver.navigate().refresh();
    await this.driver.executeScript(noteFaults);
  }

  /** Waits for an element to be shown. */
  async find(xpath) {
    const shown = async () => {
      for (const element of await this.driver.findElements(By.xpath(xpath))) {
        // The page may have replaced the element since it was found.
        if (await element.isDisplayed().catch(() => false)) return element;
      }
    };
    return this.driver.wait(shown, PATIENCE_MS).catch(async (cause) => {
      throw new Error(`no ${xpath} in:\n${await this.driver.findElement(By.css('body')).getText()}`, { cause });
    });
  }

  sees = (words) => this.find(`//body[contains(normalize-space(), "${words}")]`);

  heading = (words) => this.find(`//h1[contains(., "${words}")]`);

  field = (label) => this.find(`//label[contains(., "${label}")]//*[self::input or self::select]`);

  async press(words) {
    await (await this.find(`//button[contains(., "${words}")]`)).click();
  }

  /** While `during` runs, the page's requests get no answer, so it can learn only from its socket. */
  async bySocketAlone(during) {
    await this.driver.executeScript(() => {
      const { fetch } = window;
      const released = new Promise((release) => {
        window.releaseRequests = release;
      });
      window.fetch = (...request) => released.then(() => fetch(...request));
    });
    await during();
    await this.driver.executeScript(() => window.releaseRequests());
  }

  /** Photographs the page, which must have thrown nothing and must fit a phone's width. */
  async inspect(step) {
    // WebKit photographs the last frame that it drew.
    await this.driver.executeAsyncScript(afterFrames);
    mkdirSync(shots, { recursive: true });
    writeFileSync(new URL(`${this.name}-${step}.png`, shots), await this.driver.takeScreenshot(), 'base64');
    const found = await this.driver.executeScript(() => ({
      faults: window.faults,
      width: window.innerWidth,
      overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    }));
    assert.deepEqual(found, { faults: [], width: sizes.phone.width, overflow: 0 }, step);
  }
}
