// Shows example files in the site's pages, so that a page shows what its figures play and the tests run.
import { readFileSync } from "node:fs";
import { join } from "node:path";

const escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** A row for each numbered line of a trace, whose comment is that step's energy. */
function listing(trace) {
  const rows = [...trace.matchAll(/^(\d+): ([^#\n]*)(?:# (.*))?$/gm)].map(([, step, commands, energy]) => {
    const lines = commands.trim().split("; ").map(escape).join("<br>");
    return `<tr><th scope="row">${step}</th><td>${lines}</td><td>${energy ? escape(energy) : "<strong>fails</strong>"}</td></tr>`;
  });
  return `<thead><tr><th>Step</th><th>Commands</th><th>Energy</th></tr></thead><tbody>${rows.join("")}</tbody>`;
}

/** Fills each empty `<pre data-include>` and `<table data-trace>` from the file that it names in `folder`. */
export function withIncludes(page, folder) {
  const read = (path) => readFileSync(join(folder, path), "utf8");
  return page
    .replace(/<pre [^>]*data-include="(.*?)">/g, (tag, path) => `${tag}<code>${escape(read(path).trimEnd())}</code>`)
    .replace(/<table class="listing" data-trace="(.*?)">/g, (tag, path) => tag + listing(read(path)));
}
