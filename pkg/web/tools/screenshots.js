// Photographs every page in each of its languages: npm run screenshots -- FOLDER [PATTERN]
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { launch } from '../test/browser.js';
import { gallery, visit } from '../test/gallery.js';
import { Server } from '../test/server.js';

const [folder = 'bin/screenshots', pattern = ''] = process.argv.slice(2);
const languages = readdirSync(new URL('../../words/catalogues', import.meta.url)).map((file) => file.replace('.json', ''));
const server = new Server();
const browser = await launch();
try {
  await server.start();
  for (const language of languages) {
    for (const view of await gallery(server, language)) {
      const path = join(folder, `${view.name}.${language}.png`);
      if (!path.match(pattern)) continue;
      const page = await browser.newPage({ viewport: view.viewport, reducedMotion: 'reduce' });
      page.on('pageerror', (error) => console.error(view.name, error));
      await visit(page, view);
      await page.screenshot({ path, fullPage: true });
      await page.close();
      console.log(path);
    }
  }
} finally {
  await browser.close();
  await server.remove();
}
