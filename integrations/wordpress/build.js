// Packs the plugin as a zip that WordPress installs: node integrations/wordpress/build.js [OUT]
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { crc32, deflateRawSync } from 'node:zlib';

const HERE = dirname(fileURLToPath(import.meta.url));
const FOLDER = 'pageprint';

// One date for every file, so that the same sources give the same zip.
const DOS_DATE = ((2026 - 1980) << 9) | (1 << 5) | 1;
const [ZIP_VERSION, UTF8_NAMES, DEFLATED] = [20, 0x800, 8];

function littleEndian(size, values) {
  const bytes = Buffer.alloc(size * values.length);
  values.forEach((value, i) => bytes.writeUIntLE(value, i * size, size));
  return bytes;
}
const u16 = (...values) => littleEndian(2, values);
const u32 = (...values) => littleEndian(4, values);

function zip(files) {
  const [entries, directory] = [[], []];
  let offset = 0;
  for (const { path, data } of files) {
    const [name, packed] = [Buffer.from(path), deflateRawSync(data)];
    const header = Buffer.concat([
      u16(ZIP_VERSION, UTF8_NAMES, DEFLATED, 0, DOS_DATE),
      u32(crc32(data), packed.length, data.length),
      u16(name.length, 0),
    ]);
    const entry = Buffer.concat([u32(0x04034b50), header, name, packed]);
    entries.push(entry);
    directory.push(u32(0x02014b50), u16(ZIP_VERSION), header, u16(0, 0, 0), u32(0, offset), name);
    offset += entry.length;
  }
  const listing = Buffer.concat(directory);
  const end = [u32(0x06054b50), u16(0, 0, files.length, files.length), u32(listing.length, offset), u16(0)];
  return Buffer.concat([...entries, listing, ...end]);
}

const files = readdirSync(join(HERE, FOLDER), { recursive: true })
  .map((path) => `${FOLDER}/${path.replaceAll(sep, '/')}`)
  .filter((path) => !path.includes('/.') && statSync(join(HERE, path)).isFile())
  .sort()
  .map((path) => ({ path, data: readFileSync(join(HERE, path)) }));

const out = resolve(process.argv[2] ?? join(HERE, 'pageprint.zip'));
mkdirSync(dirname(out), { recursive: true });
writeFileSync(out, zip(files));
console.log(out);
