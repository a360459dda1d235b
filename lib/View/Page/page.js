// What the page shows, and how it answers the pointer and the keyboard. The address keeps the
// choices, as in #tile=0,2&route=in&layer=load&device=0.

/** @type {{title: string, devices: Device[], hang?: {device: number, findings: Finding[]}}} */
const design = JSON.parse(byId("data").textContent);
const choices = new URLSearchParams(location.hash.slice(1));
/** Below this, the text of a tile cannot be read, so the array scrolls instead. */
const SMALLEST_FIT = 0.75;

/** @type {ArrayDrawing} */
let drawing;
let scale = 1;
/** The route that stays marked when the pointer leaves it. */
let pinned = -1;

/** @param {string} name @param {string} value Empty to drop the choice. */
function remember(name, value) {
  if (value) choices.set(name, value);
  else choices.delete(name);
  // In a notebook's frame, a bare fragment would count from the notebook's address.
  history.replaceState(null, "", new URL(`#${choices}`, location.href));
}

/** @param {string} selector @param {string} name @param {(node: HTMLElement) => boolean} has */
function mark(selector, name, has) {
  for (const node of document.querySelectorAll(selector)) node.classList.toggle(name, has(node));
}

/** @param {number} index -1 for none. */
function follow(index) {
  const route = drawing.device.routes[index];
  const ends = new Set(route ? [route.source, ...route.destinations].map((end) => String(end.tile)) : []);
  byId("array").classList.toggle("following", Boolean(route));
  mark("[data-route]", "followed", (node) => Number(node.dataset.route) === index);
  mark(".tile", "end", (node) => ends.has(node.dataset.tile));
  byId("status").replaceChildren(...(route
    ? [html("b", {}, html("bdi", {}, routeName(route))), `: ${routeStory(route)}`]
    : [html("span", { class: "faint" }, "Point at a route to follow it, and click to keep it.")]));
}

/** @param {string | null} key */
function chooseTile(key) {
  mark(".tile", "chosen", (node) => node.dataset.tile === key);
  byId("tile").replaceChildren(...tilePanel(drawing.tiles.get(key), drawing.palette));
}

/** @param {string | null} name */
function showLayer(name) {
  const layer = name === "load" ? "load" : "routes";
  byId("array").dataset.layer = layer;
  for (const button of document.querySelectorAll("button[data-layer]"))
    button.setAttribute("aria-pressed", String(button.dataset.layer === layer));
}

/** @param {Coord} tile */
function scrollToTile(tile) {
  const scroller = byId("scroller");
  const { x, y } = drawing.centre(tile);
  scroller.scrollTo(x * scale - scroller.clientWidth / 2, y * scale - scroller.clientHeight / 2);
  frameOverview();
}

/** Outlines on the overview what is in sight. */
function frameOverview() {
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = byId("scroller");
  fill(byId("overview").querySelector(".window"), {
    x: drawing.firstColumn + scrollLeft / scale / CELL.width,
    y: drawing.device.rows - drawing.rows + scrollTop / scale / CELL.height,
    width: Math.min(drawing.columns, clientWidth / scale / CELL.width),
    height: Math.min(drawing.rows, clientHeight / scale / CELL.height),
  }, []);
}

/** Keeps the middle of the view in place. @param {number} wanted */
function zoom(wanted) {
  const scroller = byId("scroller");
  const x = (scroller.scrollLeft + scroller.clientWidth / 2) / scale;
  const y = (scroller.scrollTop + scroller.clientHeight / 2) / scale;
  scale = Math.min(3, Math.max(0.1, wanted));
  fill(byId("array"), { width: Math.floor(drawing.width * scale), height: Math.floor(drawing.height * scale) }, []);
  scroller.scrollTo(x * scale - scroller.clientWidth / 2, y * scale - scroller.clientHeight / 2);
  frameOverview();
}

function fit() {
  const scroller = byId("scroller");
  const whole = () => Math.min(scroller.offsetWidth / drawing.width, scroller.offsetHeight / drawing.height);
  byId("overview").style.display = "none";
  if (whole() < SMALLEST_FIT || drawing.device.columns > 2 * drawing.columns + 8) byId("overview").style.display = "";
  zoom(Math.min(1.4, Math.max(SMALLEST_FIT, whole())));
}

function filterRoutes() {
  const wanted = byId("filter").value.toLowerCase();
  for (const item of byId("routes").children)
    item.hidden = !routeName(drawing.device.routes[item.dataset.route]).toLowerCase().includes(wanted);
}

/** @param {number} index */
function showDevice(index) {
  const device = design.devices[index];
  const findings = design.hang?.device === index ? design.hang.findings : [];
  drawing = new ArrayDrawing(device, new Palette(device.routes), findings);
  drawing.draw(byId("array"));
  drawing.drawOverview(byId("overview"));
  byId("device").value = String(index);
  byId("summary").textContent = [device.target, counted(device.tiles.filter((tile) => tile.core).length, "core"),
    counted(device.routes.length, "route"), counted(device.links.filter(isFull).length, "full link")].join(" · ");
  byId("hang").replaceChildren(...hangPanel(findings));
  byId("routes").replaceChildren(...routeList(device.routes, drawing.palette));
  byId("sequences").replaceChildren(...sequencePanel(device.sequences));
  filterRoutes();
  chooseTile(choices.get("tile"));
  pinned = device.routes.findIndex((route) => route.name === choices.get("route"));
  follow(pinned);
  fit();
  scrollToTile(drawing.tiles.get(choices.get("tile"))?.tile ?? findings.find((finding) => finding.tile)?.tile ??
    [drawing.firstColumn, 0]);
}

/** @param {Event} event */
const routeAt = (event) => Number(event.target.closest("[data-route]")?.dataset.route ?? -1);

/** @param {Event} event */
function pick(event) {
  const tile = event.target.closest("[data-tile]")?.dataset.tile;
  const index = routeAt(event);
  const isInArray = Boolean(event.target.closest("#scroller"));
  if (tile) {
    remember("tile", tile);
    chooseTile(tile);
    if (!isInArray) scrollToTile(drawing.tiles.get(tile).tile);
  } else if (index >= 0 || isInArray) {
    pinned = index === pinned ? -1 : index;
    const route = drawing.device.routes[pinned];
    remember("route", route?.name);
    follow(index);
    if (route && !isInArray) scrollToTile(route.source.tile);
  }
}

function listen() {
  for (const type of ["pointerover", "focusin"])
    document.addEventListener(type, (event) => follow(routeAt(event) >= 0 ? routeAt(event) : pinned));
  document.addEventListener("click", pick);
  document.addEventListener("keydown", (event) => event.key === "Enter" && pick(event));
  for (const button of document.querySelectorAll("button[data-layer]"))
    button.addEventListener("click", () => {
      remember("layer", button.dataset.layer);
      showLayer(button.dataset.layer);
    });
  byId("zoom-in").addEventListener("click", () => zoom(scale * 1.25));
  byId("zoom-out").addEventListener("click", () => zoom(scale / 1.25));
  byId("filter").addEventListener("input", filterRoutes);
  byId("scroller").addEventListener("scroll", frameOverview);
  byId("device").addEventListener("change", (event) => {
    remember("device", event.target.value);
    showDevice(Number(event.target.value));
  });
  byId("overview").addEventListener("click", (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY)
      .matrixTransform(byId("overview").getScreenCTM().inverse());
    scrollToTile([Math.floor(x), drawing.device.rows - 1 - Math.floor(y)]);
  });
  window.addEventListener("resize", fit);
}

document.title = byId("title").textContent = design.title;
byId("device").append(...design.devices.map((device, value) => html("option", { value }, `@${device.name}`)));
byId("device").hidden = design.devices.length === 1;
listen();
showLayer(choices.get("layer"));
const chosenDevice = Number(choices.get("device") ?? design.hang?.device ?? 0);
showDevice(chosenDevice in design.devices ? chosenDevice : 0);
