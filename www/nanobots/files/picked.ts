// Files that the reader has chosen or dropped.
import { entryName, roleByName, type Role } from "#nanobots";
import type { AttachedFile } from "../../files/attached-file";
import { withSavedUrl } from "../../files/download";
import { savedIdOf, savedUrl } from "../../files/saved-url";
import { withContext } from "../../support/errors";
import { parseFile, readFile, type FileContent } from "./open";

export type SavedFile = AttachedFile & { url: string };

/** A loose file, or an entry of a zip, which is unpacked only when its URL is fetched. */
export interface ListedFile {
  url: string;
  name: string;
  role: Role;
  /** The zip and the folders in it, or empty for a loose file. */
  folder: string;
}

export interface PickedFile {
  file: SavedFile;
  role: Role;
  /** Absent for a trace, which can be very long, and so is parsed only when it is shown. */
  content: FileContent | undefined;
}

export async function readPicked(files: File[], signal: AbortSignal): Promise<PickedFile[]> {
  const picked: PickedFile[] = [];
  // One at a time, since each file may need a worker.
  for (const [index, file] of (await Promise.all(files.map((file) => readFile(file.name, file)))).entries()) {
    const role = roleByName(file.name);
    const content = role === "trace" ? undefined : await parseFile(file, role, signal);
    picked.push({ file: withSavedUrl(file, files[index]), role: role ?? roleOf(content), content });
  }
  // An OBJ file often comes with materials and textures, which are not needed.
  const isExtra = ({ file, role, content }: PickedFile): boolean =>
    content?.kind === "refused" && role === "target" && !roleByName(file.name);
  return picked.some(({ content }) => content?.kind === "importable")
    ? picked.filter((file) => !isExtra(file))
    : picked;
}

/** The models and traces in a zip. */
export async function listArchive(archive: SavedFile): Promise<ListedFile[]> {
  const { listZip } = await import("../../files/zip");
  const found = withContext(archive.name, () => listZip(archive.bytes)).flatMap((path, index) => {
    const name = entryName(path) ?? "";
    const role = roleByName(name);
    const folder = `${archive.name}/${path.slice(0, -name.length)}`;
    return role ? [{ url: savedUrl(savedIdOf(archive.url) ?? "", name, index), name, role, folder }] : [];
  });
  if (found.length === 0)
    throw new Error(`${archive.name}: the zip holds no model (.mdl, .vox, .stl or .obj) and no trace (.nbt)`);
  return found;
}

function roleOf(content: FileContent | undefined): Role {
  if (content?.kind === "refused") return content.role;
  return content?.kind === "trace" || content?.kind === "traceText" ? "trace" : "target";
}
