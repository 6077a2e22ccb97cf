// Ties each trace's table on the rules page to the figure beside it, through the figure's public interface.
for (const table of document.querySelectorAll("table.listing")) {
  const figure = table.parentElement?.querySelector("cubelab-nanobots");
  if (!figure) continue;
  const rows = [...table.querySelectorAll("tbody tr")];
  // The picture shows the commands that come next.
  const mark = (): void => {
    const current = Math.min(figure.step, rows.length - 1);
    rows.forEach((row, index) => row.setAttribute("aria-current", index === current ? "step" : "false"));
  };
  for (const type of ["load", "change"]) figure.addEventListener(type, mark);
  rows.forEach((row, index) =>
    row.addEventListener("click", () => {
      figure.pause();
      void figure.seek(index);
    }),
  );
}
