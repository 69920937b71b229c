// Checks the exports against the real programs that read them: Tiled and Node.
// Usage: node tests/interop.mjs PATH/TO/burrow
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

const program = path.resolve(process.argv[2]);
const vault = fs.readFileSync(new URL("stored/v1/districts/05-core-vault.ron", import.meta.url), "utf8");
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "burrow-"));
process.chdir(folder);
process.on("exit", () => fs.rmSync(folder, { recursive: true }));

const env = { ...process.env, QT_QPA_PLATFORM: "offscreen", XDG_CONFIG_HOME: folder, XDG_RUNTIME_DIR: folder };
const run = (command, ...args) => execFileSync(command, args, { env, encoding: "utf8", stdio: "pipe" });
const burrow = (...args) => run(program, ...args);
const read = (file) => fs.readFileSync(file, "utf8");

const awkward = "\"q\" \\ 'x' </script> ${x} <&> Ωμέγα 迷宮\nsecond line";
const text = JSON.stringify(awkward);
const extras = `properties: {"__proto__": ${text}, "timer": "ours"}, objects: [(name: ${text}, x: 10.0, y: 9.25)],`;
const timing = "hazards: (laser: (on: 1.2)), rhythms: [(x: 2, y: 1, offset: 1.8), (x: 18, y: 1)],";
fs.writeFileSync("vault.ron", vault.replace('"Core Vault",', () => `${text}, ${extras} ${timing}`));
const [{ grid }] = JSON.parse(burrow("check", "vault.ron", "--json"));

// Tiled writes every layer as it found the last one, so an empty last layer chooses the encoding.
burrow("convert", "vault.ron", "vault.tmx");
for (const encoding of ["csv", "base64", "base64 zlib", "base64 gzip", "base64 zstd"]) {
  for (const infinite of [0, 1]) {
    const [name, compression] = encoding.split(" ");
    const data = `<data encoding="${name}"${compression ? ` compression="${compression}"` : ""}`;
    const map = read("vault.tmx").replace('infinite="0"', `infinite="${infinite}"`);
    fs.writeFileSync("in.tmx", map.replace("<objectgroup", `<layer id="9" width="21" height="21">${data}/></layer><objectgroup`));
    run("tiled", "--export-map", "tmx", "in.tmx", "out.tmx");
    assert.ok(read("out.tmx").includes(data) && read("out.tmx").includes("<chunk") === !!infinite, encoding);
    assert.equal(burrow("diff", "vault.ron", "out.tmx"), "");
    run("tiled", "--export-map", "json", "out.tmx", "out.tmj");
    assert.equal(burrow("diff", "vault.ron", "out.tmj"), "");
  }
}

// A change made to Tiled's own model of the map: a belt, flipped, on a second layer.
run("tiled", "--export-map", "json", "vault.tmx", "map.json");
const map = JSON.parse(read("map.json"));
const belt = map.tilesets[0].tiles.find((tile) => tile.properties[0].value === "<").id + 1;
map.layers.push({ ...map.layers[0], id: 9, data: map.layers[0].data.map((_, cell) => (cell === 0 ? belt + 2 ** 31 : 0)) });
fs.writeFileSync("map.json", JSON.stringify(map));
run("tiled", "--export-map", "tmx", "map.json", "edited.tmx");
assert.deepEqual(JSON.parse(burrow("check", "edited.tmx", "--json"))[0].grid, [">" + grid[0].slice(1), ...grid.slice(1)]);

// A map must read as Tiled draws it. Each tile's picture is made one shade of red, which gives its number.
const glyphs = map.tilesets[0].tiles.map((tile) => tile.properties[0].value);
const shades = Array.from({ length: 256 * 160 }, (_, at) => [1 + (at >> 13) * 8 + ((at % 256) >> 5), 255, 0]);
fs.writeFileSync("shades.ppm", Buffer.concat([Buffer.from("P6 256 160 255\n"), Buffer.from(shades.flat())]));
const shaded = read("vault.tmx").replace("vault.tiles.png", "shades.ppm").replace(/<objectgroup.*<\/objectgroup>/s, "");
const marker = glyphs.indexOf("9") + 1;

function assertReadAsDrawn(layers, edit = (text) => text) {
  fs.writeFileSync("drawn.tmx", edit(shaded.replace("</map>", `${layers}</map>`)));
  run("tiled", "--export-map", "json", "drawn.tmx", "drawn.tmj");
  // The rasterizer does not open templates, so the editor fills them in.
  run("tiled", "--detach-templates", "--export-map", "tmx", "drawn.tmx", "whole.tmx");
  run("tmxrasterizer", "--no-smoothing", "whole.tmx", "drawn.ppm");
  const picture = fs.readFileSync("drawn.ppm");
  const [header, width, height] = picture.toString("latin1", 0, 20).match(/P6\s(\d+) (\d+)\s255\s/);
  const shade = (x, y) => picture[header.length + 3 * (y * width + x)];
  for (const file of ["drawn.tmx", "drawn.tmj"]) {
    burrow("convert", file, "read.json");
    const district = JSON.parse(read("read.json"));
    if (layers.includes("<object ")) {
      const pixels = Array.from({ length: width * height }, (_, at) => [at % width, Math.floor(at / width)]);
      const marked = pixels.filter(([x, y]) => shade(x, y) === marker);
      const middle = (axis) => (marked.reduce((sum, pixel) => sum + pixel[axis] + 0.5, 0) / marked.length) / 32 - 0.5;
      assert.deepEqual(district.objects.map(({ x, y }) => [x, y]), marked.length ? [[middle(0), middle(1)]] : [], layers);
    } else {
      const drawn = grid.map((row, y) => [...row].map((_, x) => glyphs[shade(32 * x + 16, 32 * y + 16) - 1]).join(""));
      assert.deepEqual(load(district, true), drawn, layers);
    }
  }
}

const layer = (attributes) => {
  const cells = Array.from({ length: 441 }, (_, cell) => (cell === 3 * 21 + 4 ? marker : 0));
  return `<layer width="21" height="21" ${attributes}><data encoding="csv">${cells}</data></layer>`;
};
for (const attributes of ["", 'opacity="0"', 'visible="0"', 'offsetx="64"', 'offsetx="10" offsety="50"']) {
  assertReadAsDrawn(layer(attributes));
  assertReadAsDrawn(`<group ${attributes}>${layer('offsety="32"')}</group>`);
}
const object = (attributes) => `<objectgroup offsetx="32"><object id="7" x="96" y="192" ${attributes}/></objectgroup>`;
const tile = `gid="${marker}" width="64" height="32"`;
for (const attributes of [tile, `gid="${marker}"`, `${tile} rotation="90"`, `${tile} visible="0"`]) {
  assertReadAsDrawn(object(attributes));
}
for (const alignment of ["topleft", "center", "bottom", "right"]) {
  assertReadAsDrawn(object(tile), (text) => text.replace("<tileset ", `<tileset objectalignment="${alignment}" `));
}
const tileset = shaded.match(/<tileset.*<\/tileset>/s)[0];
fs.writeFileSync("tiles.tsx", tileset.replace(' firstgid="1"', ""));
run("tiled", "--export-tileset", "json", "tiles.tsx", "tiles.json");
fs.writeFileSync("thing.tx", `<template><tileset firstgid="1" source="tiles.tsx"/><object ${tile}/></template>`);
assertReadAsDrawn(object('template="thing.tx"'));
assertReadAsDrawn(layer(""), (text) => text.replace(tileset, '<tileset firstgid="1" source="tiles.json"/>'));

function load({ half, overrides }, flips) {
  const flip = (glyph) => (flips && { "<": ">", ">": "<" }[glyph]) || glyph;
  const rows = half.map((row) => [...row, ...[...row].slice(0, 10).reverse().map(flip)]);
  for (const { x, y, tile } of overrides) rows[y][x] = tile;
  return rows.map((row) => row.join(""));
}

fs.writeFileSync("package.json", '{"type": "module"}');
for (const flips of [true, false]) {
  fs.writeFileSync("project.ron", `(export: (language: JavaScript, folder: "${flips}", flips_conveyors: ${flips}))`);
  burrow("export", ".");
  const { default: [district] } = await import(pathToFileURL(`${flips}/districts.js`));
  assert.deepEqual(load(district, flips), grid);
  assert.deepEqual([district.version, district.rhythms], [2, [{ x: 2, y: 1, offset: 1.8 }, { x: 18, y: 1 }]]);
  assert.deepEqual([district.name, Object.entries(district.properties)[0]], [awkward, ["__proto__", awkward]]);
  assert.ok(!read(`${flips}/districts.js`).includes("</script>"));
}
console.log("Tiled and Node read the exports, and Burrow reads what Tiled writes.");
