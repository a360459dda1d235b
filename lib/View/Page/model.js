// Names, colours and elements that the array and the panel share. Users' text only ever becomes a
// text node.
"use strict";

/**
 * @typedef {[number, number]} Coord
 * @typedef {[string, number]} Port
 * @typedef {{tile: Coord, port: Port}} End
 * @typedef {{used: number, limit: number}} Share
 * @typedef {Share & {items: {id: number, name: string}[]}} Holders
 * @typedef {{name: string, address: number, bytes: number, stack: boolean, fifo: string}} Region
 * @typedef {Share & {banks: number[], items: Region[]}} Memory
 * @typedef {{tile: Coord, kind: string, core: boolean, memory: Memory, s2mm: Holders,
 *            mm2s: Holders, locks: Holders, descriptors: Holders}} Tile
 * @typedef {{name: string, kind: string, source: End, destinations: End[], packet_ids: number[],
 *            hops: {tile: Coord, from: Port, to: Port}[]}} Route
 * @typedef {Share & {tile: Coord, direction: string}} Link
 * @typedef {{name: string, target: string, columns: number, rows: number, mem_rows: number,
 *            tiles: Tile[], links: Link[], routes: Route[], sequences: Sequence[]}} Device
 * @typedef {{name: string, dynamic: boolean, instructions?: number, bytes?: number}} Sequence
 * @typedef {{kind: string, message: string, place: string, tile?: Coord}} Finding
 * @typedef {Record<string, string | number>} Attributes
 */

const NEUTRAL = "#8a94a3";

/** @param {Element} node @param {Attributes} attributes @param {(Node | string)[]} children */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => Element} */
const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
/** @type {typeof html} */
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
const byId = (id) => document.getElementById(id);
/** @param {Coord} tile */
const tileName = ([col, row]) => `(${col}, ${row})`;
/** @param {Share} share */
const isFull = (share) => share.limit > 0 && share.used >= share.limit;
/** @param {number} used @param {number} limit */
const percent = (used, limit) => `${Math.floor((100 * used) / limit)}%`;
/** @param {number} bytes */
const size = (bytes) => (bytes < 1024 ? `${bytes} B` : `${+(bytes / 1024).toFixed(1)} KiB`);
/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Whether it does more than pass streams on. @param {Tile} tile */
const isOccupied = (tile) =>
  tile.core || [tile.memory, tile.s2mm, tile.mm2s, tile.locks, tile.descriptors].some((s) => s.used);

/** What a route carries, if not the design's own data. @param {Route} route */
function serviceOf(route) {
  if (route.source.port[0] === "Trace") return "trace";
  if (route.source.port[0] === "TileControl") return "tokens";
  return route.destinations.some((end) => end.port[0] === "TileControl") ? "control packets" : "";
}

/** @param {Route} route */
const routeName = (route) => route.name || serviceOf(route) || route.kind;

/** @param {Route} route */
function routeStory(route) {
  /** @param {End} end */
  const place = (end) => tileName(end.tile) + (route.hops.length ? ` ${end.port.join(" ")}` : "");
  const ids = route.packet_ids.length ? ` ${route.packet_ids.join(", ")}` : "";
  const ends = route.destinations.map(place).join(", ");
  return `${route.kind}${ids} from ${place(route.source)} to ${ends}`;
}

/** Gives each fifo one colour, for its route and its buffers. */
class Palette {
  /** @param {Route[]} routes */
  constructor(routes) {
    /** @type {Map<string | Route, string>} */
    this.colours = new Map();
    for (const route of routes) {
      // Steps of the golden angle keep successive hues far apart.
      const hue = (255 + 137.5 * this.colours.size) % 360;
      if (!this.colours.has(route.name || route))
        this.colours.set(route.name || route, `oklch(0.6 0.17 ${hue})`);
    }
  }

  /** @param {Route} route */
  ofRoute(route) {
    return serviceOf(route) ? NEUTRAL : this.colours.get(route.name || route);
  }

  /** @param {Region} region */
  ofRegion(region) {
    if (region.stack) return "#4b5563";
    return this.colours.get(region.fifo) ?? NEUTRAL;
  }
}

/**
 * Draws a range of addresses into a box.
 * @param {Memory} memory @param {[number, number]} range @param {Palette} palette
 * @param {{x: number, y: number, width: number, height: number}} box
 */
function memoryBar(memory, [begin, end], palette, box) {
  const scale = box.width / (end - begin);
  const bar = svg("g", {}, svg("rect", { ...box, class: "free" }));
  for (const region of memory.items) {
    const from = Math.max(begin, region.address);
    const to = Math.min(end, region.address + region.bytes);
    if (from >= to) continue;
    const shape = { x: box.x + (from - begin) * scale, width: Math.max((to - from) * scale, 0.8) };
    bar.append(svg("rect", { ...box, ...shape, fill: palette.ofRegion(region) },
      svg("title", {}, `${region.name}: ${size(region.bytes)}`)));
  }
  return bar;
}

/** The waits of the cycle, in its order. @param {Finding[]} findings */
const cycleOf = (findings) => findings.filter((finding) => finding.kind === "cycle_wait");
