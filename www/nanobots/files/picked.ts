// Files that the reader has chosen or dropped.
import { roleByName, type Role } from "#nanobots";
import type { AttachedFile } from "../../files/attached-file";
import { parseFile, readFile, type FileContent } from "./open";

/** A file whose role is known. One in a zip is unpacked only when it is read. */
export interface PickedFile {
  name: string;
  role: Role;
  read: () => Promise<AttachedFile>;
  /** Present if the file had to be parsed to learn what it is. */
  content?: FileContent;
}

export interface PickedFiles {
  loose: PickedFile[];
  archives: AttachedFile[];
  /** Those of the loose files that are other programs' models. */
  importable: AttachedFile[];
}

export async function readPicked(files: File[], signal: AbortSignal): Promise<PickedFiles> {
  const picked: PickedFiles = { loose: [], archives: [], importable: [] };
  // One at a time, since each file may need a worker.
  for (const file of await Promise.all(files.map((file) => readFile(file.name, file)))) {
    const role = roleByName(file.name);
    // A trace can be very long, so it is parsed only when it is shown.
    const content = role === "trace" ? undefined : await parseFile(file, role, signal);
    if (content?.kind === "importable") picked.importable.push(file);
    if (content?.kind === "archive") picked.archives.push(file);
    else
      picked.loose.push({ name: file.name, role: role ?? roleOf(content), read: () => Promise.resolve(file), content });
  }
  return picked;
}

function roleOf(content: FileContent | undefined): Role {
  if (content?.kind === "refused") return content.role;
  return content?.kind === "trace" || content?.kind === "traceText" ? "trace" : "target";
}
