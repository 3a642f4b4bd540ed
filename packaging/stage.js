// @ts-check
// Gathers what an installer holds besides the app, and prints the path of the settings that add it.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { thirdPartyLicences } from "./licences.js";

const release = resolve(process.env.CARGO_TARGET_DIR ?? "target", "release");
const stage = join(release, "package");
const suffix = process.platform === "win32" ? ".exe" : "";
const platform = execFileSync("rustc", ["--print", "host-tuple"], { encoding: "utf8" }).trim();

/** The packages, with their least versions, of the libraries that the two programs link. */
function linkedPackages() {
  // dpkg-shlibdeps runs only where it finds a source package.
  mkdirSync(join(stage, "debian"), { recursive: true });
  writeFileSync(join(stage, "debian", "control"), "Source: throughline\n");
  const programs = ["throughline", "throughline-cli"].map((name) => join(release, name));
  const line = execFileSync("dpkg-shlibdeps", ["-O", ...programs], { cwd: stage, encoding: "utf8" });
  const packages = line.replace("shlibs:Depends=", "").trim().split(", ");
  // dpkg-shlibdeps overlooks what packed relocations need.
  const isPacked = execFileSync("readelf", ["--dynamic", ...programs], { encoding: "utf8" }).includes(
    "(RELR)",
  );
  return isPacked ? [...packages, "libc6 (>= 2.36)"] : packages;
}

/** @param {string} licences */
function debianSettings(licences) {
  /** @type {string[]} */
  const stated = JSON.parse(readFileSync("tauri.conf.json", "utf8")).bundle.linux.deb.depends;
  const linked = linkedPackages();
  const others = stated.filter((name) => !linked.some((entry) => entry.split(" ")[0] === name));
  const files = { "/usr/share/doc/throughline/copyright": licences };
  return { linux: { deb: { depends: [...linked, ...others], files } } };
}

mkdirSync(stage, { recursive: true });
const licences = join(stage, "THIRD-PARTY-LICENCES.txt");
writeFileSync(licences, thirdPartyLicences(platform));
// The bundler wants a second program under its platform's name, and installs it without.
const cli = join(stage, "throughline-cli");
copyFileSync(join(release, `throughline-cli${suffix}`), `${cli}-${platform}${suffix}`);

const bundle = {
  externalBin: [cli],
  ...(process.platform === "linux"
    ? debianSettings(licences)
    : { resources: { [licences]: "THIRD-PARTY-LICENCES.txt" } }),
};
const settings = join(stage, "bundle.json");
writeFileSync(settings, JSON.stringify({ bundle }));
console.log(settings);
