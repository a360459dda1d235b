// Draws the array. Each cell has its tile at the top right. Wires that go north or south run in a
// street to the left of the tile, and those that go east or west in one below it, a lane for each.

const CELL = { width: 170, height: 112 };
const BODY = { x: 62, y: 3, width: 104, height: 68 };
const LANE = 4.2;
const MARGIN = 16;
const OPPOSITE = { North: "South", South: "North", East: "West", West: "East" };

/** @typedef {{x: number, y: number, vertical?: boolean, local?: boolean, turn?: number}} Point */

/** @param {Point} tip @param {number} angle In radians, clockwise from east. */
function arrowHead(tip, angle, length = 6) {
  /** @param {number} turn */
  const corner = (turn) =>
    `${tip.x - length * Math.cos(angle + turn)},${tip.y - length * Math.sin(angle + turn)}`;
  return svg("polygon", { class: "head", points: `${tip.x},${tip.y} ${corner(0.5)} ${corner(-0.5)}` });
}

class ArrayDrawing {
  /** @param {Device} device @param {Palette} palette @param {Finding[]} findings */
  constructor(device, palette, findings) {
    this.device = device;
    this.palette = palette;
    this.findings = findings;
    this.tiles = new Map(device.tiles.map((tile) => [String(tile.tile), tile]));

    // Columns and rows beyond the last in use are left to the overview.
    const columns = device.tiles.map((tile) => tile.tile[0]);
    this.firstColumn = columns.length ? Math.min(...columns) : 0;
    this.columns = Math.max(0, ...columns) - this.firstColumn + 1;
    this.rows = Math.max(0, ...device.tiles.map((tile) => tile.tile[1])) + 1;
    this.width = this.columns * CELL.width + 2 * MARGIN;
    this.height = this.rows * CELL.height + 2 * MARGIN;

    /** The ports that lead into or out of each tile's body, from the top. @type {Map<string, string[]>} */
    this.localPorts = new Map();
    for (const { tile, from, to } of device.routes.flatMap((route) => route.hops)) {
      const ports = new Set(this.localPorts.get(String(tile)));
      if (this.isLocal(tile, from)) ports.add(`${false} ${from}`);
      if (this.isLocal(tile, to)) ports.add(`${true} ${to}`);
      this.localPorts.set(String(tile), [...ports].sort());
    }
  }

  /** A shim's South ports are its DMA and its way to the host. @param {Coord} tile @param {Port} port */
  isLocal(tile, [bundle]) {
    return !(bundle in OPPOSITE) || (bundle === "South" && tile[1] === 0);
  }

  /** @param {Coord} tile @returns {Point} */
  corner([col, row]) {
    return {
      x: MARGIN + (col - this.firstColumn) * CELL.width,
      y: MARGIN + (this.rows - 1 - row) * CELL.height,
    };
  }

  /** @param {Coord} tile @returns {Point} */
  centre(tile) {
    const { x, y } = this.corner(tile);
    return { x: x + BODY.x + BODY.width / 2, y: y + BODY.y + BODY.height / 2 };
  }

  /** @param {Coord} tile @param {Port} port @param {boolean} isMaster @returns {Point} */
  portPoint(tile, port, isMaster) {
    const { x, y } = this.corner(tile);
    const [bundle, channel] = port;
    if (this.isLocal(tile, port)) {
      const ports = this.localPorts.get(String(tile));
      const index = ports.indexOf(`${isMaster} ${port}`);
      const place = (index + 1) / (ports.length + 1);
      // Each port is approached in a lane of its own, as far as there is room.
      const turn = x + BODY.x - 16 + 3 * (index % 4);
      return { x: x + BODY.x, y: y + BODY.y + BODY.height * place, local: true, turn };
    }
    const heading = isMaster ? bundle : OPPOSITE[bundle];
    const lane = LANE * (channel + { North: 0, South: 6.5, East: 0, West: 4 }[heading]);
    if (bundle === "North" || bundle === "South")
      return { x: x + 3 + lane, y: bundle === "North" ? y : y + CELL.height, vertical: true };
    return { x: bundle === "West" ? x : x + CELL.width, y: y + BODY.height + 9 + lane };
  }

  /** @param {Route} route */
  streamShapes(route) {
    let path = "";
    const heads = [];
    for (const { tile, from, to } of route.hops) {
      const a = this.portPoint(tile, from, false);
      const b = this.portPoint(tile, to, true);
      const { x, y } = this.corner(tile);
      const turn = y + BODY.height + 4;
      const slant = Math.sign(b.y - a.y) * 3;
      path += `M${a.x} ${a.y}`;
      if (a.vertical && b.vertical) path += `V${turn - slant}L${b.x} ${turn + slant}V${b.y}`;
      else if (a.vertical) path += `V${b.y}H${b.x}`;
      else if (b.vertical) path += `H${b.x}V${b.y}`;
      else path += `H${b.turn ?? a.turn ?? x + BODY.x}V${b.y}H${b.x}`;
      if (b.local) heads.push(arrowHead(b, 0));
      if (a.local) heads.push(svg("circle", { class: "head", cx: a.x - 1, cy: a.y, r: 2.6 }));
    }
    return { path, heads };
  }

  /** Shared memory and cascades go straight from body to body. @param {Route} route @param {number} lane */
  directShapes(route, lane) {
    const a = this.centre(route.source.tile);
    const b = this.centre(route.destinations[0].tile);
    const [dx, dy] = [Math.sign(b.x - a.x), Math.sign(b.y - a.y)];
    const shift = 9 * (lane % 2 ? -(lane + 1) / 2 : lane / 2);
    /** @param {Point} point @param {number} way */
    const edge = (point, way) => ({
      x: point.x + (way * dx * BODY.width) / 2 + (dx ? 0 : shift),
      y: point.y + (way * dy * BODY.height) / 2 + (dy ? 0 : shift),
    });
    const [from, to] = [edge(a, 1), edge(b, -1)];
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    return {
      path: `M${from.x} ${from.y}L${to.x - 6 * Math.cos(angle)} ${to.y - 6 * Math.sin(angle)}`,
      heads: [arrowHead(to, angle, 9)],
    };
  }

  drawRoutes() {
    const lanes = new Map();
    const waits = cycleOf(this.findings).map((finding) => finding.message);
    return this.device.routes.map((route, index) => {
      const pair = String([route.source, ...route.destinations].map((end) => String(end.tile)).sort());
      if (!route.hops.length) lanes.set(pair, (lanes.get(pair) ?? -1) + 1);
      const { path, heads } = route.hops.length
        ? this.streamShapes(route)
        : this.directShapes(route, lanes.get(pair));
      const style = { class: `route ${route.kind}`, color: this.palette.ofRoute(route) };
      const group = svg("g", { ...style, "data-route": index },
        svg("path", { class: "line", d: path }), svg("path", { class: "target", d: path }), ...heads);
      group.classList.toggle("in-cycle", waits.some((text) => text.includes(`\`${route.name}\``)));
      return group;
    });
  }

  /** @param {Link} link */
  drawLink(link) {
    // Each label lies halfway to the neighbour, beside that of the other direction.
    const { x, y } = this.centre(link.tile);
    const [dx, dy, arrow] = {
      North: [-25, -CELL.height / 2, "↑"],
      South: [25, CELL.height / 2, "↓"],
      East: [CELL.width / 2, -10, "→"],
      West: [-CELL.width / 2, 10, "←"],
    }[link.direction];
    const load = isFull(link) ? "full" : 2 * link.used > link.limit ? "busy" : "";
    return svg("g", { class: `link ${load}` },
      svg("title", {}, `${link.direction} from ${tileName(link.tile)}: ${link.used} of ${link.limit} wires`),
      svg("rect", { x: x + dx - 23, y: y + dy - 8, width: 46, height: 16, rx: 4 }),
      svg("text", { x: x + dx, y: y + dy + 4 }, `${arrow} ${link.used}/${link.limit}`));
  }

  /** @param {Tile} tile */
  drawMeters(tile) {
    /** @param {string} label @param {Share} share @param {number} x @param {number} y */
    const meter = (label, share, x, y) =>
      svg("text", { x, y, "text-anchor": x > 5 ? "end" : "start" },
        svg("tspan", { class: "label" }, `${label} `),
        svg("tspan", { class: isFull(share) ? "full" : "" }, `${share.used}/${share.limit}`));
    const right = BODY.width - 5;
    const shapes = [];
    if (tile.s2mm.limit)
      shapes.push(meter("in", tile.s2mm, 5, 46), meter("out", tile.mm2s, right, 46),
        meter("L", tile.locks, 5, 61), meter("D", tile.descriptors, right, 61));
    const { memory } = tile;
    if (!memory.limit) return shapes;
    const box = { x: 5, y: 21, width: BODY.width - 10, height: 10 };
    const edges = memory.banks.map((_, bank) => `M${5 + (bank * box.width) / memory.banks.length} 21v10`);
    return [...shapes, memoryBar(memory, [0, memory.limit], this.palette, box),
      svg("path", { class: "bank-edge", d: edges.slice(1).join("") }),
      svg("text", { x: right, y: 15, "text-anchor": "end" }, percent(memory.used, memory.limit))];
  }

  /** @param {Coord} coord */
  drawTile(coord) {
    const tile = this.tiles.get(String(coord));
    const { x, y } = this.corner(coord);
    const kind = coord[1] === 0 ? "shim" : coord[1] <= this.device.mem_rows ? "mem" : "core";
    const group = svg("g", { class: `tile ${kind}`, transform: `translate(${x + BODY.x} ${y + BODY.y})` },
      svg("rect", { class: "body", width: BODY.width, height: BODY.height, rx: 6 }),
      svg("text", { x: 5, y: 15 }, svg("tspan", { class: "name" }, String(coord)),
        svg("tspan", { class: "label" }, ` ${kind}`)));
    if (tile) fill(group, { "data-tile": String(coord), tabindex: 0, role: "button" }, []);
    if (tile && isOccupied(tile)) group.append(...this.drawMeters(tile));
    else group.classList.add("idle");
    for (const finding of this.findings)
      if (String(finding.tile) === String(coord))
        group.classList.add(finding.kind === "cycle_wait" ? "in-cycle" : "waits");
    return group;
  }

  /** Numbers each wait on the top edge of its tile, with an arrow where the cycle leaves the tile. */
  drawCycle() {
    const steps = cycleOf(this.findings).map((finding, index) => ({ tile: finding.tile, index }))
      .filter((step) => step.tile);
    const points = steps.map((step) => {
      const here = steps.filter((other) => String(other.tile) === String(step.tile));
      const { x, y } = this.centre(step.tile);
      const spacing = Math.min(24, BODY.width / here.length);
      return { x: x + spacing * (here.indexOf(step) - (here.length - 1) / 2), y: y - BODY.height / 2 - 5 };
    });
    return points.map((a, position) => {
      const next = (position + 1) % points.length;
      const b = points[next];
      const badge = svg("g", { class: "wait" }, svg("circle", { cx: a.x, cy: a.y, r: 9 }),
        svg("text", { x: a.x, y: a.y + 4 }, String(steps[position].index + 1)));
      if (String(steps[position].tile) === String(steps[next].tile)) return badge;
      const bend = Math.min(0.45, 70 / Math.hypot(b.x - a.x, b.y - a.y));
      const via = { x: (a.x + b.x) / 2 + bend * (b.y - a.y), y: (a.y + b.y) / 2 - bend * (b.x - a.x) };
      const angle = Math.atan2(b.y - via.y, b.x - via.x);
      const tip = { x: b.x - 9 * Math.cos(angle), y: b.y - 9 * Math.sin(angle) };
      badge.prepend(svg("path", { class: "line", d: `M${a.x} ${a.y}Q${via.x} ${via.y} ${tip.x} ${tip.y}` }),
        arrowHead(tip, angle, 9));
      return badge;
    });
  }

  /** @param {Element} root */
  draw(root) {
    const tiles = [];
    for (let col = 0; col < this.columns; ++col)
      for (let row = 0; row < this.rows; ++row) tiles.push(this.drawTile([this.firstColumn + col, row]));
    root.setAttribute("viewBox", `0 0 ${this.width} ${this.height}`);
    root.classList.toggle("has-cycle", cycleOf(this.findings).length > 0);
    root.replaceChildren(...tiles, ...this.drawRoutes(),
      ...this.device.links.map((link) => this.drawLink(link)), ...this.drawCycle());
  }

  /** The whole device, a unit for each tile, darker where memory is fuller. @param {Element} root */
  drawOverview(root) {
    const { columns, rows } = this.device;
    const waiting = new Set(this.findings.map((finding) => String(finding.tile)));
    const squares = [];
    for (let col = 0; col < columns; ++col)
      for (let row = 0; row < rows; ++row) {
        const tile = this.tiles.get(String([col, row]));
        const square = svg("rect", { x: col + 0.08, y: rows - row - 0.92, width: 0.84, height: 0.84 });
        if (tile) {
          const weight = isOccupied(tile) ? 0.5 + (0.5 * tile.memory.used) / (tile.memory.limit || 1) : 0.25;
          fill(square, { class: waiting.has(String(tile.tile)) ? "waits" : "used", "fill-opacity": weight }, []);
        }
        squares.push(square);
      }
    root.setAttribute("viewBox", `-0.1 -0.1 ${columns + 0.2} ${rows + 0.2}`);
    root.replaceChildren(...squares, svg("rect", { class: "window" }));
  }
}
