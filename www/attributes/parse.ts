import type { AttributeRow, Parsed, Range } from "./table";

const MAX_FACTOR = 1000;

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[^\s,]+/g) ?? [];
}

/** Parses trimmed text that is not blank, or throws a message that says what is allowed. */
export function parseAttribute(name: string, row: AttributeRow, text: string, coreRange?: Range): Parsed<AttributeRow> {
  const invalid = (advice: string, quoted = text): Error => new Error(`${name}="${quoted}": ${advice}`);
  switch (row.type) {
    case "flag":
      return true;
    case "text":
    case "file":
      return text;
    case "list":
      return text.split(";").filter((item) => item.trim());
    case "integer": {
      if (!/^\d+$/.test(text)) throw invalid("expected a whole number, 0 or more");
      const value = Number(text);
      const [min, max] = (row.range === "core" ? coreRange : row.range) ?? [0, Infinity];
      if (value < min || value > max) throw invalid(`use ${min} to ${max}`, String(value));
      return value;
    }
    case "step": {
      if (/^\d+$/.test(text)) return Number(text);
      const share = Number(/^(\d*\.?\d+)\s*%$/.exec(text)?.[1]);
      if (!(share <= 100)) throw invalid("expected a whole number, 0 or more, or a share up to 100%");
      return `${share}%`;
    }
    case "factor": {
      const factor = Number(text.replace(/[x×]$/i, ""));
      if (!(factor > 0 && factor <= MAX_FACTOR))
        throw invalid(`give a number above 0 and up to ${MAX_FACTOR}, such as 0.5`);
      return factor;
    }
    case "parts": {
      const parts = text
        .toLowerCase()
        .split(";")
        .map((part) =>
          part
            .trim()
            .replace(/\s*,\s*/g, ",")
            .replace(/\s+/g, " "),
        );
      if (parts.some((part) => part && !row.forms.includes(part.replace(/-?\d+/g, "N"))))
        throw invalid(`use any of these, with a number for each N: ${row.forms.join("; ")}`);
      return parts.filter(Boolean);
    }
    case "pair": {
      const [, first, second] = /^(\d+)[\s,]+(\d+)$/.exec(text) ?? [];
      if (!second) throw invalid(`give ${row.expected}`);
      return [Number(first), Number(second)];
    }
    case "keyword": {
      const word = text.toLowerCase();
      if (!row.values.includes(word)) throw invalid(`use ${row.values.join(", ")}`, word);
      return word;
    }
    case "keywords": {
      const words = wordsOf(text);
      if (words.some((word) => !row.values.includes(word))) throw invalid(`use any of ${row.values.join(", ")}`);
      return words;
    }
    case "subset": {
      const words = wordsOf(text);
      const allowed = ["all", "none", ...row.values.flatMap((value) => [value, `no-${value}`])];
      if (words.some((word) => !allowed.includes(word)))
        throw invalid(`use all, none, or any of ${row.values.join(", ")}; no- before one leaves it out`);
      const startsFull = words.includes("all") || words.every((word) => word.startsWith("no-"));
      return row.values.filter((value) => (startsFull || words.includes(value)) && !words.includes(`no-${value}`));
    }
  }
}
