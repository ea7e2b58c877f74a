// The table of a class is one stop for Tab, and the arrow keys move about in it.
for (const table of document.querySelectorAll("table.marks")) {
  const rows = [...table.tBodies[0].rows];
  const steps = {
    ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
    PageUp: [-10, 0], PageDown: [10, 0], Home: [0, -99], End: [0, 99],
  };
  const within = (list, index) => list[Math.max(0, Math.min(index, list.length - 1))];
  const linksIn = (row) => [...row.querySelectorAll("a")];
  let stop = table.querySelector("a");
  if (stop) stop.tabIndex = 0;

  table.addEventListener("focusin", (event) => {
    stop.tabIndex = -1;
    stop = event.target;
    stop.tabIndex = 0;
  });
  table.addEventListener("keydown", (event) => {
    if (!(event.key in steps) || event.altKey) return;
    const [down, across] = steps[event.key];
    const row = event.target.closest("tr");
    const column = linksIn(row).indexOf(event.target);
    const link = within(linksIn(within(rows, rows.indexOf(row) + down)), column + across);
    link.focus({ preventScroll: true });
    link.scrollIntoView({ block: "nearest", inline: "nearest" });
    event.preventDefault();
  });
}
