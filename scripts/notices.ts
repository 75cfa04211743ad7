import fs from "node:fs";
import path from "node:path";
import manifest from "../package.json" with { type: "json" };

export const NOTICES_FILE = "THIRD_PARTY_NOTICES.txt";
const LEGAL_NAME = /^(licen[cs]e|copying|notice|third[-_]party)/i;
const RULE = "=".repeat(80);

interface Package {
  folder: string;
  name: string;
  version: string;
  license: string;
}

/** The licence texts of every package that one of the files belongs to. Fails for a package that has none. */
export function noticesFor(files: string[]): string {
  const packages = new Map(files.map((file) => packageOf(file)).map((found) => [found.folder, found]));
  const sections = [...packages.values()].filter(({ name }) => name !== manifest.name).map(section).sort();
  return [`${manifest.name} includes the following packages.`, ...sections].join("\n\n") + "\n";
}

function packageOf(file: string): Package {
  for (let folder = path.dirname(file); folder !== path.dirname(folder); folder = path.dirname(folder)) {
    const label = path.join(folder, "package.json");
    // Some packages put a nameless package.json in a subfolder, only to set its module type.
    const found = fs.existsSync(label) ? JSON.parse(fs.readFileSync(label, "utf8")) : {};
    if (found.name && found.version) return { ...found, folder };
  }
  throw new Error(`Cannot tell which package ${file} belongs to`);
}

function section({ folder, name, version, license }: Package): string {
  const texts = fs.readdirSync(folder).filter((entry) => LEGAL_NAME.test(entry)).sort()
    .flatMap((entry) => filesOf(path.join(folder, entry)))
    .map((file) => fs.readFileSync(file, "utf8").replaceAll("\r\n", "\n").trim());
  if (texts.length === 0) throw new Error(`${name} ${version} is bundled, but has no licence file in ${folder}`);
  return [`${RULE}\n${name} ${version} (${license})\n${RULE}`, ...texts].join("\n\n");
}

function filesOf(target: string): string[] {
  if (!fs.statSync(target).isDirectory()) return [target];
  return fs.readdirSync(target).sort().flatMap((entry) => filesOf(path.join(target, entry)));
}
