import { solve } from "#expogo";
import { module } from "../expogo/module";
import type * as Library from "./types";

export const expogo: typeof Library.expogo = {
  async path(x, y) {
    await module.load();
    const { path, jumps } = solve(`${String(x)},${String(y)}`);
    return jumps === undefined ? null : path;
  },
};
