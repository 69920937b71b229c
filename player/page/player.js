// The page's side of player/src: it draws what it is told, and passes on touches, keys and time.
const $ = (id) => document.getElementById(id);
const [LIVE, FINISHED, SHOWN] = [0, 1, 2];
const RUN_PREFIX = "burrow-run:";
const page = document.body.dataset;
// Only the editor's server numbers the versions of its districts.
const isServed = page.version !== "";
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Packed bytes travel as zlib in base64.
async function pipe(bytes, stream) {
  return new Uint8Array(await new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer());
}
async function decode(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return pipe(bytes, new DecompressionStream("deflate"));
}
async function encode(bytes) {
  let binary = "";
  for (const byte of await pipe(bytes, new CompressionStream("deflate"))) binary += String.fromCharCode(byte);
  return btoa(binary).replaceAll("=", "");
}

// A private window or a frame may have no storage.
function recall(name) {
  try { return JSON.parse(localStorage[name]); } catch { return null; }
}
function remember(name, value) {
  try { localStorage[name] = JSON.stringify(value); } catch {}
}

// What is drawn on, by number, and the elements that show some of them. Without a GPU, Chromium copies a canvas that
// can be drawn on at every frame, so those on the board are given a bitmap when theirs has changed.
const canvases = [];
const layers = [];
const changed = new Set();
const shown = {};
let context;
const bytesAt = (start, length) => new Uint8Array(game.memory.buffer, start, length);
const decoder = new TextDecoder();
const colour = (rgba) => "#" + (rgba >>> 0).toString(16).padStart(8, "0");

const host = {
  math_sin: Math.sin,
  math_cos: Math.cos,
  math_exp: Math.exp,
  math_tanh: Math.tanh,
  begin(number, side) {
    const canvas = (canvases[number] ??= new OffscreenCanvas(side, side));
    changed.add(number);
    if (canvas.width !== side || canvas.height !== side) canvas.width = canvas.height = side;
    context = canvas.getContext("2d");
    context.resetTransform();
    context.clearRect(0, 0, side, side);
    context.lineCap = context.lineJoin = "round";
  },
  place(x, y, scale, quarterTurns) {
    context.setTransform(scale, 0, 0, scale, x, y);
    context.rotate((quarterTurns * Math.PI) / 2);
    context.beginPath();
  },
  move_to: (x, y) => context.moveTo(x, y),
  line_to: (x, y) => context.lineTo(x, y),
  quad_to: (...points) => context.quadraticCurveTo(...points),
  circle: (x, y, radius) => context.arc(x, y, radius, 0, 2 * Math.PI),
  close: () => context.closePath(),
  ink: (rgba) => (context.fillStyle = context.strokeStyle = colour(rgba)),
  gradient: (radius) => (context.fillStyle = context.createRadialGradient(0, 0, 0, 0, 0, radius)),
  gradient_stop: (at, rgba) => context.fillStyle.addColorStop(at, colour(rgba)),
  fill: () => context.fill(),
  stroke(width) {
    context.lineWidth = width;
    context.stroke();
  },
  put_pixels(start, side) {
    context.putImageData(new ImageData(new Uint8ClampedArray(bytesAt(start, 4 * side * side)), side), 0, 0);
  },
  copy(number, x, y, side) {
    const inner = canvases[number].width - 2;
    context.drawImage(canvases[number], 1, 1, inner, inner, x, y, side, side);
  },
  lay(number, x, y, scale, opacity) {
    const { style } = (layers[number] ??= $("board").appendChild(document.createElement("canvas")));
    const percent = (pixels) => `${(100 * pixels) / canvases[number].width}%`;
    style.transform = `translate(${percent(x)},${percent(y)})scale(${scale})`;
    style.opacity = opacity;
    style.display = opacity ? "" : "none";
  },
  hide: (number) => layers[number] && (layers[number].style.display = "none"),
  clear_board() {
    $("board").replaceChildren();
    layers.length = 0;
  },
  show(nameStart, nameLength, start, length) {
    const name = decoder.decode(bytesAt(nameStart, nameLength));
    const text = decoder.decode(bytesAt(start, length));
    if (shown[name] === text) return;
    shown[name] = text;
    if (name.startsWith("--")) document.documentElement.style.setProperty(name, text);
    else $(name).textContent = text;
    if (name === "outcome") queueMicrotask(text ? readForm : clearForm);
  },
  async take_run(seed, start, length, purpose) {
    const text = RUN_PREFIX + (await encode(bytesAt(start, length).slice())) + ".";
    if (purpose === SHOWN) $("run").value = text;
    else if (purpose === LIVE) post("live", text).catch(() => {}).then(() => (isSendingLive = false));
    else if (isServed) send(seed, text);
  },
};
const game = await decode(page.wasm)
  .then(async (wasm) => (await WebAssembly.instantiate(wasm, { host })).instance.exports)
  .catch((error) => {
    $("notice").textContent = "This browser is too old to play. Please update it.";
    throw error;
  });

function give(bytes) {
  bytesAt(game.buffer(bytes.length), bytes.length).set(bytes);
}
async function load(text) {
  give(await decode(text).catch(() => []));
  const isLoaded = game.load(Math.random() * 1e9);
  $("notice").textContent = isLoaded ? "" : "This link is cut short, or is for a newer page. Ask for it again.";
  animate();
}

// Frames

let side = 1;
let lastFrame = null;
let isFrameDue = false;
function animate() {
  if (!isFrameDue) requestAnimationFrame(frame);
  isFrameDue = true;
}
function frame(now) {
  isFrameDue = false;
  const isMoving = game.frame((now - (lastFrame ?? now)) / 1000, side);
  present();
  lastFrame = isMoving ? now : null;
  if (!isMoving) return;
  animate();
  playSound();
  sendLive(now);
}
function present() {
  for (const number of changed) {
    const [canvas, layer] = [canvases[number], layers[number]];
    if (!layer) continue;
    if (layer.width !== canvas.width || !layer.style.zIndex) {
      layer.width = layer.height = canvas.width;
      Object.assign(layer.style, { zIndex: number, width: `${(100 * canvas.width) / side}%` });
    }
    layer.getContext("bitmaprenderer").transferFromImageBitmap(canvas.transferToImageBitmap());
  }
  changed.clear();
}
function resize() {
  const room = $("room").getBoundingClientRect();
  const snap = (length) => Math.floor(length * devicePixelRatio + 0.01) / devicePixelRatio;
  const length = snap(Math.min(room.width, room.height));
  side = Math.max(1, Math.round(length * devicePixelRatio));
  const [left, top] = [room.width, room.height].map((whole) => snap((whole - length) / 2));
  $("board").style.cssText = `width:${length}px;height:${length}px;left:${left}px;top:${top}px`;
  animate();
}

// Sound. It is queued a moment ahead, since a worklet needs HTTPS.

const CHUNK = 1024;
let audio;
let queuedUntil = 0;
let isMuted = recall("burrow-muted");
function wakeSound() {
  if (isMuted) return;
  audio ??= new AudioContext({ sampleRate: game.sample_rate() });
  if (audio.state !== "running") audio.resume();
}
function playSound() {
  if (isMuted || audio?.state !== "running") return;
  const now = Math.ceil(audio.currentTime * audio.sampleRate);
  if (queuedUntil < now) queuedUntil = now + CHUNK;
  for (; queuedUntil < now + 4 * CHUNK; queuedUntil += CHUNK) {
    const buffer = audio.createBuffer(1, CHUNK, audio.sampleRate);
    const start = game.sound(CHUNK);
    buffer.copyToChannel(new Float32Array(game.memory.buffer, start, CHUNK), 0);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start(queuedUntil / audio.sampleRate);
  }
}
function mute(wanted) {
  remember("burrow-muted", (isMuted = wanted));
  $("mute").textContent = isMuted ? "Unmute" : "Mute";
}

// Touches and keys

const isControl = (event) => event.target.closest?.("button, form");
let finger = null;
function on(type, act) {
  addEventListener(type, (event) => { act(event); animate(); }, { passive: false });
}
// This is what stops pull-to-refresh and swipe-back in Safari.
on("touchstart", (event) => isControl(event) || event.preventDefault());
on("contextmenu", (event) => isControl(event) || event.preventDefault());
on("pointerdown", (event) => {
  if (isControl(event)) return;
  document.activeElement.blur();
  finger = event.pointerId;
  game.touch(event.clientX, event.clientY);
});
on("pointermove", (event) => event.pointerId === finger && game.drag(event.clientX, event.clientY));
on("pointerup", (event) => event.pointerId === finger && game.lift());
// Browsers differ in which of these may start sound.
for (const type of ["mousedown", "touchend", "click", "keydown"]) on(type, wakeSound);

const STEERING = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft", "KeyW", "KeyD", "KeyS", "KeyA"];
const ACTIONS = { " ": game.pause, Escape: game.pause, r: () => game.skip(0), Enter: () => shown.outcome && goOn() };
function onKey(event) {
  const isDown = event.type === "keydown";
  if (isDown && (event.ctrlKey || event.metaKey || (shown.outcome && isControl(event)))) return;
  const steering = STEERING.indexOf(event.code);
  if (steering < 0 && !(isDown && ACTIONS[event.key])) return;
  event.preventDefault();
  if (event.repeat) return;
  if (steering < 0) ACTIONS[event.key]();
  else game.key(steering % 4, isDown);
}
on("keydown", onKey);
on("keyup", onKey);
for (const type of ["blur", "pagehide", "visibilitychange"]) on(type, game.pause);
$("restart").onclick = () => game.skip(0);
$("skip").onclick = () => game.skip(1);
$("mute").onclick = () => mute(!isMuted);

// After a run

const form = $("result");
function readForm() {
  const [name, comment] = [$("tester"), $("comment")].map((field) => new TextEncoder().encode(field.value));
  give([...name, ...comment]);
  game.set_feedback(form.rating.value || 3, name.length);
  if (shown.outcome) game.hand_over(SHOWN);
  $("copy").textContent = "Copy run";
}
function clearForm() {
  form.reset();
  $("tester").value = recall("burrow-tester") ?? "";
  readForm();
}
function goOn() {
  document.activeElement.blur();
  game.go_on();
}
form.oninput = () => {
  remember("burrow-tester", $("tester").value);
  readForm();
};
form.onchange = () => shown.outcome && game.hand_over(FINISHED);
form.onsubmit = (event) => {
  event.preventDefault();
  goOn();
};
// The newer clipboard call needs HTTPS.
$("copy").onclick = () => {
  $("run").select();
  if (document.execCommand("copy")) $("copy").textContent = "Copied";
};
$("save").onclick = () => {
  const href = "data:application/octet-stream," + $("run").value;
  Object.assign(document.createElement("a"), { href, download: `${shown.district}.run.txt` }).click();
};

// The editor, when it serves the page

const post = (path, body) => fetch(path, { method: "POST", body, signal: AbortSignal.timeout(5000) });
const unsent = (isServed && recall("burrow-unsent")) || {};
let isSending = false;
async function send(seed, text) {
  if (text) remember("burrow-unsent", Object.assign(unsent, { [seed]: text }));
  if (isSending) return;
  isSending = true;
  for (let oldest; (oldest = Object.entries(unsent)[0]); ) {
    const response = await post("run", oldest[1]).catch(() => null);
    if (!response || response.status === 404 || response.status === 429 || response.status >= 500) {
      $("notice").textContent = "Your run will be sent when the editor answers.";
      await wait(1000);
      continue;
    }
    $("notice").textContent = response.ok ? "" : await response.text();
    if (unsent[oldest[0]] === oldest[1]) delete unsent[oldest[0]];
    remember("burrow-unsent", unsent);
  }
  isSending = false;
}
let isSendingLive = false;
let lastLive = 0;
function sendLive(now) {
  if (!isServed || isSendingLive || now < lastLive + 150) return;
  [isSendingLive, lastLive] = [true, now];
  game.hand_over(LIVE);
}
async function follow() {
  for (let version = page.version; ; ) {
    try {
      const response = await fetch(`districts?after=${version}`, { signal: AbortSignal.timeout(25000) });
      const [latest, text] = (await response.text()).split(" ");
      if (!response.ok) throw response;
      if (latest === version) continue;
      // A comment that is being typed belongs to the run on the old version.
      while (shown.outcome && document.activeElement.matches("#tester, #comment")) await wait(100);
      await load(text);
      version = latest;
    } catch {
      await wait(400);
    }
  }
}

const loadLinked = () => load(unescape(location.hash.slice(1)) || page.districts);
resize();
new ResizeObserver(resize).observe($("room"));
on("resize", resize);
on("hashchange", loadLinked);
mute(isMuted);
await loadLinked();
if (isServed) {
  send();
  follow();
}
