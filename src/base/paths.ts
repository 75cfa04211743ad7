import fs from "node:fs";
import path from "node:path";
import { unlessUnreadable } from "./errors.ts";

/** The path rules of a platform, which need not be this one. */
export function pathsOf(platform: string): typeof path.posix {
  return platform === "win32" ? path.win32 : path.posix;
}

/** A path in the form in which paths are compared: lower case, with forward slashes. */
export function comparablePath(path: string): string {
  return path.normalize("NFC").toLowerCase().replace(/[\\/]+/g, "/");
}

/**
 * One spelling for all of a folder's. A history may come from another system, so a Windows path is known by its form:
 * `C:\Work`, `\\?\c:\work` and WSL's `/mnt/c/Work` are all `c:/work`. Other paths keep their case.
 */
export function portablePath(folder: string): string {
  const plain = folder.replace(/^\\\\\?\\(?=[a-z]:)/i, "").replace(/^\/mnt\/([a-z])(?=\/|$)/i, "$1:");
  return /^[a-z]:|^\\\\/i.test(plain) ? comparablePath(plain) : plain.normalize("NFC");
}

/** Whether `inner` is the folder `outer` or lies beneath it. Case is ignored in Windows paths, and where `platform` does. */
export function isWithin(inner: string | undefined, outer: string, platform?: string): boolean {
  const ignoresCase = platform === "darwin" || platform === "win32";
  const holdsAs = (spell: (folder: string) => string): boolean =>
    inner !== undefined && `${spell(inner)}/`.startsWith(spell(outer).replace(/\/*$/, "/"));
  return holdsAs(portablePath) || holdsAs(ignoresCase ? comparablePath : String);
}

/** Whether one of two folders is within the other. */
export function overlap(a: string, b: string, platform?: string): boolean {
  return isWithin(a, b, platform) || isWithin(b, a, platform);
}

/** Resolves links as far as the path can be followed. Whoever uses the rest reports what is wrong with it. */
export function realPath(target: string): string {
  const parent = path.dirname(target);
  return unlessUnreadable(() => fs.realpathSync(target)) ??
    (parent === target ? target : path.join(realPath(parent), path.basename(target)));
}

/** `shop` for `/code/shop/` and for `C:\code\shop`. */
export function lastName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

/** A path as seen from a folder. The history may be another system's, so the folder's form says how they are joined. */
export function pathFrom(folder: string | undefined, target: string): string {
  if (!folder || !target || /^(?:[\\/~$]|[a-z]:)/i.test(target)) return target;
  return pathsOf(/^(?:[a-z]:|\\\\)/i.test(folder) ? "win32" : "linux").join(folder, target);
}
