/** Enough to keep a graphics card busy. */
const MAX_UNFINISHED = 3;

interface Fence {
  gl: WebGL2RenderingContext;
  sync: WebGLSync | null;
  time: number;
}

/**
 * The frames that the graphics card has yet to finish. A browser may queue dozens without slowing its animation frames,
 * so that the picture lags by seconds while the device seems fast.
 */
export class Backlog {
  readonly #fences: Fence[] = [];

  /** Call after each frame's draw calls. */
  add(gl: WebGL2RenderingContext): void {
    this.#fences.push({ gl, sync: gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0), time: performance.now() });
    gl.flush();
    this.#keepLast(MAX_UNFINISHED);
  }

  /** How long to wait before asking again, or `undefined` if there is room for another frame. */
  get waitMs(): number | undefined {
    const oldest = this.#fences.at(-MAX_UNFINISHED);
    // A lost context answers with null.
    if (!oldest?.sync || oldest.gl.getSyncParameter(oldest.sync, oldest.gl.SYNC_STATUS) !== oldest.gl.UNSIGNALED)
      return undefined;
    // That is less than a frame takes, so the card does not run out of work.
    return (performance.now() - oldest.time) / (MAX_UNFINISHED + 1);
  }

  clear(): void {
    this.#keepLast(0);
  }

  #keepLast(count: number): void {
    for (const { gl, sync } of this.#fences.splice(0, this.#fences.length - count)) gl.deleteSync(sync);
  }
}
