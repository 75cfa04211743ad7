import fs from "node:fs";

/** Some file systems keep times in steps of two seconds, so a younger listing could miss a change. */
const SETTLED_MS = 2500;

/** Remembers what was made of each folder's entries, for as long as the folder's own times stay the same. */
export class FolderCache<Listing> {
  #known = new Map<string, { changed: number; inode: number; listing: Listing }>();

  /** Throws what the file system throws. */
  list(folder: string, make: (entries: fs.Dirent[]) => Listing): Listing {
    const stats = fs.statSync(folder);
    const changed = Math.max(stats.ctimeMs || 0, stats.mtimeMs);
    const known = this.#known.get(folder);
    if (known?.changed === changed && known.inode === stats.ino) return known.listing;
    const isSettled = Date.now() - changed > SETTLED_MS;
    const listing = make(fs.readdirSync(folder, { withFileTypes: true }));
    if (isSettled) this.#known.set(folder, { changed, inode: stats.ino, listing });
    else this.#known.delete(folder);
    return listing;
  }
}
