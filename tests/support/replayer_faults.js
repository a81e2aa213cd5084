// Goes through some steps of the replayer, and lists what is wrong with the boxes on its table.
(root, steps) => {
  const faults = new Set();
  const slider = root.querySelector(".rp-slider");
  const box = node => node.getBoundingClientRect();
  const named = node => `${node.className} "${node.textContent}"`;
  const apart = (one, other) => [
    Math.max(one.left - other.right, other.left - one.right),
    Math.max(one.top - other.bottom, other.top - one.bottom),
  ];
  const distance = (one, other) => Math.hypot(...apart(box(one), box(other)).map(gap => Math.max(gap, 0)));
  const heights = new Set();
  for (const step of steps) {
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    const all = names => [...root.querySelectorAll(`.rp-stage :is(${names}):not(.rp-ghost *)`)];
    const stage = box(root.querySelector(".rp-stage"));
    const parts = all(".rp-card, .rp-plate, .rp-bet, .rp-won, .rp-pill, .rp-run").map(node => [node, box(node)]);
    parts.forEach(([node, edges], index) => {
      for (const [other, otherEdges] of parts.slice(index + 1)) {
        if (Math.max(...apart(edges, otherEdges)) < -0.5) faults.add(`${named(node)} covers ${named(other)}`);
      }
      if (edges.left < stage.left - 0.5 || edges.right > stage.right + 0.5) faults.add(`${named(node)} is off the table`);
    });
    for (const node of all(".rp-card, .rp-plate, .rp-status")) {
      if (node.scrollWidth > node.clientWidth + 1) faults.add(`${named(node)} is too narrow`);
    }
    for (const chips of all(".rp-bet, .rp-won")) {
      const seat = chips.closest(".rp-seat");
      const own = distance(chips, seat.querySelector(".rp-plate"));
      for (const other of all(".rp-plate, .rp-hole .rp-card").filter(node => !seat.contains(node))) {
        if (distance(chips, other) < 3 * own) faults.add(`${named(chips)} could belong to ${named(other)}`);
      }
    }
    heights.add(Math.round(box(slider).top - stage.top));
  }
  if (Math.max(...heights) - Math.min(...heights) > 1) faults.add(`the buttons move: ${[...heights]}`);
  return [...faults];
}
