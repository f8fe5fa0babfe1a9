// Copies the libraries that the pages load from node_modules into static/third-party, or with --check compares them.
// The folder is not called "vendor" because Go leaves those out of a module's download.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';

const modules = new URL('../../../node_modules/', import.meta.url);
const thirdParty = new URL('../static/third-party/', import.meta.url);

const litFiles = [
  'LICENSE',
  'lit-html.js',
  'directive.js',
  'directive-helpers.js',
  'directives/keyed.js',
  'directives/live.js',
  'directives/repeat.js',
];

const copies = [
  ...litFiles.map((file) => [`lit-html/${file}`, `lit-html/${file}`]),
  ['uqr/LICENSE', 'uqr/LICENSE'],
  ['uqr/dist/index.mjs', 'uqr/uqr.js'],
  ['@fontsource-variable/inter/LICENSE', 'inter/LICENSE'],
  ['@fontsource-variable/inter/files/inter-latin-wght-normal.woff2', 'inter/inter.woff2'],
  ['@fontsource-variable/noto-sans-arabic/LICENSE', 'noto-sans-arabic/LICENSE'],
  [
    '@fontsource-variable/noto-sans-arabic/files/noto-sans-arabic-arabic-wght-normal.woff2',
    'noto-sans-arabic/noto-sans-arabic.woff2',
  ],
];

function put(path, content) {
  const target = new URL(path, thirdParty);
  if (!process.argv.includes('--check')) {
    mkdirSync(new URL('.', target), { recursive: true });
    writeFileSync(target, content);
  } else if (!readFileSync(target).equals(content)) {
    console.error(`third-party/${path} differs from its package: run npm run vendor`);
    process.exitCode = 1;
  }
}

for (const [from, to] of copies) {
  put(to, readFileSync(new URL(from, modules)));
  if (!to.endsWith('.js')) continue;
  const typesFrom = from.includes('/directive') ? from : from.split('/')[0];
  put(to.replace(/\.js$/, '.d.ts'), Buffer.from(`export * from '${typesFrom}';\n`));
}
