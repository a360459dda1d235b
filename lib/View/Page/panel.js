// The side panel: a hang, one tile, the routes and the sequences.

/** @param {string} colour */
const swatch = (colour) => html("span", { class: "swatch", style: `background: ${colour}` });

/** @param {string} title @param {Share} share @param {(amount: number) => string} print */
const shareHeading = (title, share, print = String) =>
  html("h3", {}, title,
    html("span", { class: isFull(share) ? "full" : "faint" }, `${print(share.used)} of ${print(share.limit)}`));

/** @param {Memory} memory @param {Palette} palette */
function memorySection(memory, palette) {
  if (!memory.limit) return [];
  const bytes = memory.limit / memory.banks.length;
  const box = { x: 0, y: 0, width: 240, height: 11 };
  const banks = memory.banks.map((used, bank) =>
    html("div", { class: "bank" }, html("span", { class: "faint" }, String(bank)),
      svg("svg", { viewBox: `0 0 ${box.width} ${box.height}`, preserveAspectRatio: "none" },
        memoryBar(memory, [bank * bytes, (bank + 1) * bytes], palette, box)),
      percent(used, bytes)));
  const rows = memory.items.map((region) =>
    html("tr", {}, html("td", {}, swatch(palette.ofRegion(region)), region.name || "unnamed"),
      html("td", {}, `0x${region.address.toString(16)}`), html("td", {}, size(region.bytes))));
  return [shareHeading("Memory by bank", memory, size), ...banks, html("table", {}, ...rows)];
}

/** @param {string} title @param {Holders} holders */
function holdersSection(title, holders) {
  if (!holders.limit) return [];
  const ids = new Map();
  for (const { id, name } of holders.items) ids.set(name, [...(ids.get(name) ?? []), id]);
  const rows = [...ids].map(([name, list]) =>
    html("tr", {}, html("td", {}, name || "unnamed"), html("td", { class: "ids" }, list.join(", "))));
  return [shareHeading(title, holders), html("table", {}, ...rows)];
}

/** @param {Tile | undefined} tile @param {Palette} palette */
function tilePanel(tile, palette) {
  if (!tile)
    return [html("p", { class: "faint" }, "Click a tile for its memory map. On each tile, in and out are " +
      "S2MM and MM2S channels, L is locks and D is descriptors. Circuits are solid, packets " +
      "dashed, and shared memory dotted.")];
  return [
    html("h2", {}, `${tile.kind} ${tileName(tile.tile)}`),
    ...memorySection(tile.memory, palette),
    ...holdersSection("S2MM channels (in)", tile.s2mm),
    ...holdersSection("MM2S channels (out)", tile.mm2s),
    ...holdersSection("Locks (L)", tile.locks),
    ...holdersSection("Descriptors (D)", tile.descriptors),
  ];
}

/** Named routes come first. @param {Route[]} routes @param {Palette} palette */
function routeList(routes, palette) {
  const byName = new Intl.Collator("en", { numeric: true }).compare;
  return [...routes.entries()]
    .sort(([, a], [, b]) => Number(!a.name) - Number(!b.name) || byName(routeName(a), routeName(b)))
    .map(([index, route]) => {
      const { source, destinations } = route;
      const to = destinations.length === 1 ? tileName(destinations[0].tile) : counted(destinations.length, "end");
      return html("li", { "data-route": index, tabindex: 0 }, swatch(palette.ofRoute(route)),
        html("bdi", {}, routeName(route)), html("span", { class: "faint" }, ` ${tileName(source.tile)} → ${to}`));
    });
}

/** @param {Sequence[]} sequences */
function sequencePanel(sequences) {
  const items = sequences.map(({ name, dynamic, instructions, bytes }) =>
    html("li", {}, html("bdi", {}, `@${name}`), html("span", { class: "faint" }, dynamic
      ? " depends on scalar arguments, so its descriptors are not counted"
      : ` ${counted(instructions, "instruction")}, ${size(bytes)}`)));
  return items.length ? [html("h2", {}, "Sequences"), html("ul", {}, ...items)] : [];
}

/** @param {Finding[]} findings */
function hangPanel(findings) {
  if (!findings.length) return [];
  const cycle = cycleOf(findings);
  const items = findings.map((finding) => {
    const item = html("li", finding.tile ? { "data-tile": String(finding.tile), tabindex: 0 } : {});
    if (cycle.includes(finding)) item.append(html("span", { class: "step" }, String(cycle.indexOf(finding) + 1)));
    if (finding.kind === "fix") item.append(html("b", {}, "Fix: "));
    item.append(finding.message, html("span", { class: "faint" }, ` ${finding.place}`));
    return item;
  });
  return [html("h2", {}, cycle.length ? "Wait cycle" : "Why the run stops"), html("ul", {}, ...items)];
}
