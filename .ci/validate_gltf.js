// Edits models through editor scripts and through the tests of random edits, and has Khronos's
// validator check each saved file. A kind of error that none of the file's sources has is a failure,
// and so is a newly unused object.
//
//   node .ci/validate_gltf.js EDITOR TEST_GLTF CORPUS [--all]
//
// NODE_PATH must lead to the npm package gltf-validator. .ci/run arranges that.

"use strict";

const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const validator = require("gltf-validator");

const SAMPLE = [
  "AcmeUnknownExtension", "AnimatedMorphCube", "AnimationPointer", "BoxDraco", "BoxMeshopt",
  "CamerasAndLights", "Fox", "MaterialVariants", "MultipleScenes", "NoScenes",
  "SimpleSparseAccessor", "WebpWithFallback",
];

/** One of the joints of the Fox, which is placed into every model. */
const JOINT = "b_Tail02_013";

/** These rightly gain unused objects: placeholders that hold indices, or nodes where there is no scene. */
const GAINS_UNUSED = /AcmeUnknownExtension|NoScenes|NonObjectExtras/;

/** @type {(text: string) => string} */
const quoted = JSON.stringify;

/** @type {(name: string) => string[]} */
const command = (name) => ["key ctrl+p", `type ${quoted(name)}`, "key enter"];

/** @type {(field: string, text: string) => string[]} */
const enter = (field, text) => [`click ${quoted(field)}`, "key ctrl+a", `type ${quoted(text)}`, "key enter"];

/** @type {(folder: string) => string | undefined} */
function modelIn(folder) {
  const name = fs.readdirSync(folder).find((file) => /\.(gltf|glb)$/i.test(file));
  return name && path.join(folder, name);
}

/** @typedef {{code: string, severity: number, pointer?: string, message: string}} Issue */

/** @type {(file: string) => Promise<Issue[]>} */
async function issuesIn(file) {
  const result = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), {
    maxIssues: 0,
    externalResourceFunction: async (uri) =>
      new Uint8Array(fs.readFileSync(path.resolve(path.dirname(file), decodeURIComponent(uri)))),
  });
  return result.issues.messages;
}

/** How many items of each table are unused. @type {(issues: Issue[]) => Map<string, number>} */
function unusedIn(issues) {
  const counts = new Map();
  for (const issue of issues.filter(({ code }) => code === "UNUSED_OBJECT")) {
    const table = issue.pointer.replace(/\/\d+/g, "");
    // Texture coordinates that no texture uses yet are part of their mesh, such as a new cube's.
    if (!table.includes("/attributes/")) counts.set(table, (counts.get(table) ?? 0) + 1);
  }
  return counts;
}

/** @type {(file: string, nodes: number[], hasMaterial: boolean) => number | undefined} */
function nodeWithMesh(file, nodes, hasMaterial) {
  const bytes = fs.readFileSync(file);
  const binary = bytes.toString("latin1", 0, 4) === "glTF";
  const json = JSON.parse(new TextDecoder().decode(binary ? bytes.subarray(20, 20 + bytes.readUInt32LE(12)) : bytes));
  return nodes.find((node) => {
    const primitives = json.meshes?.[json.nodes[node].mesh]?.primitives;
    return primitives?.length === 1 && (primitives[0].material !== undefined) === hasMaterial;
  });
}

/** Returns what the script printed. @type {(editor: string, lines: string[]) => string} */
function play(editor, lines) {
  const options = ["--headless", "--no-config", "--size", "1600x1400", "--script", "-"];
  const run = spawnSync(editor, options, { input: lines.join("\n") + "\n", encoding: "utf8", maxBuffer: 1 << 28 });
  if (run.status !== 0) throw run.error ?? new Error(run.stderr);
  return run.stdout;
}

/**
 * Each stage's commands, which follow those of the stage before.
 * @type {(nodes: number[], model: string, other: string) => Record<string, string[]>}
 */
function stages(nodes, model, other) {
  const [first, last] = [`@${nodes[0]}`, `@${nodes.at(-1)}`];
  const painted = nodeWithMesh(model, nodes, true);
  const bare = nodeWithMesh(model, nodes, false);
  const ifAny = (lines) => (nodes.length > 0 ? lines : []);
  return {
    "untouched.glb": [],
    "changed.gltf": ifAny([
      `select ${last}`, ...enter("Position/X", "1.5"), ...enter("Rotation/Y", "30"),
      ...enter("Scale/Z", "-2"), ...enter("Inspector/Name", "Ré \"named\""),
    ]),
    "added.glb": [
      ...(painted === undefined ? [] : [`select @${painted}`, "click Roughness"]),
      ...(bare === undefined ? [] : [`select @${bare}`, `click "Add a material"`, "click Metallic"]),
      ...command("Add cube"), ...command("Add spot light"),
      ...enter("Intensity", "7"), ...command("Add camera"), ...command("Add empty"),
      "select-grid", ...enter("Inspector/Spacing", "0.5"),
    ],
    "duplicated.gltf": ["select", ...command("Select all"), ...command("Duplicate")],
    "reparented.glb": ifAny([`reparent ${last} "Empty 2"`]),
    "placed.gltf": [
      ...ifAny([`place ${quoted(model)} 3 0 0`, ...command("Duplicate")]), `place ${quoted(other)} 0 0 3`,
    ],
    "pruned.glb": ifAny([`select ${last}`, ...command("Delete")]),
    "deleted.gltf": ifAny([...command("Undo"), `select ${first}`, ...command("Delete")]),
    "undone.glb": [...command("Undo"), ...command("Undo")],
    "tidied.gltf": command("Remove unused data"),
  };
}

/** @type {(file: string, before: Issue[], mayGainUnused: boolean) => Promise<string[]>} */
async function newIssuesIn(file, before, mayGainUnused) {
  const name = path.basename(file);
  const known = new Set(before.map((issue) => issue.code));
  const issues = await issuesIn(file);
  const failures = issues
    .filter(({ severity, code }) => severity === 0 && !known.has(code))
    .map((issue) => `${name}: ${issue.code} at ${issue.pointer}: ${issue.message}`);
  for (const [table, count] of mayGainUnused ? [] : unusedIn(issues)) {
    const were = unusedIn(before).get(table) ?? 0;
    if (count > were) failures.push(`${name}: ${table} has ${count} unused, and had ${were}`);
  }
  return failures;
}

/** Checks what the seeded tests of random edits save. @type {(tests: string, corpus: string) => Promise<string[]>} */
async function checkRandomEdits(tests, corpus) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "zui-validate-"));
  try {
    const env = { ...process.env, ZUI_KEEP_SAVES: folder, ZUI_GLTF_CORPUS: corpus };
    const run = spawnSync(tests, ["Random edits of*"], { env, encoding: "utf8" });
    if (run.status !== 0) throw run.error ?? new Error(run.stdout);
    const saved = fs.readdirSync(folder).filter((name) => name.endsWith(".after.glb"));
    const failures = saved.length > 0 ? [] : ["the tests left no files"];
    for (const name of saved) {
      const before = await issuesIn(path.join(folder, name.replace(".after.", ".before.")));
      failures.push(...(await newIssuesIn(path.join(folder, name), before, GAINS_UNUSED.test(name))));
    }
    return failures;
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/** @type {(name: string, checked: Promise<string[]>) => Promise<void>} */
async function report(name, checked) {
  const failures = await checked.catch((error) => [String(error)]);
  console.log(`${name}: ${failures.length === 0 ? "nothing new" : "FAILED"}`);
  for (const failure of failures.slice(0, 8)) console.log(`  ${failure}`);
  if (failures.length > 0) process.exitCode = 1;
}

/** Returns the failures. @type {(editor: string, model: string, other: string) => Promise<string[]>} */
async function check(editor, model, other) {
  const open = `open ${quoted(model)}`;
  const nodes = JSON.parse(play(editor, [open, "state"])).entities.map((entity) => entity.node);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "zui-validate-"));
  try {
    const save = (name) => `save ${quoted(path.join(folder, name))}`;
    const edits = Object.entries(stages(nodes, model, other));
    play(editor, [
      open, ...edits.flatMap(([name, lines]) => [...lines, save(name)]),
      `open ${quoted(path.join(folder, "placed.gltf"))}`, `place ${quoted(other)} 0 0 6`, save("reopened.glb"),
      open, `place ${quoted(other)} 0 0 0`, ...(model === other ? [] : [`select ${JOINT}`, ...command("Delete")]),
      save("jointless.glb"),
      open, ...(nodes.length > 0 ? [`select @${nodes.at(-1)}`, ...command("Delete")] : []), save("less.gltf"),
      "select", ...(nodes.length > 1 ? [...command("Select all"), ...command("Delete")] : []), save("emptied.glb"),
    ]);
    const before = [...(await issuesIn(model)), ...(await issuesIn(other))];
    const failures = [];
    for (const name of [...edits.map(([stage]) => stage), "reopened.glb", "jointless.glb", "less.gltf", "emptied.glb"]) {
      failures.push(...(await newIssuesIn(path.join(folder, name), before, GAINS_UNUSED.test(model))));
    }
    return failures;
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

async function main() {
  const [editor, tests, corpus, all] = process.argv.slice(2);
  if (!corpus) throw new Error("usage: validate_gltf.js EDITOR TEST_GLTF CORPUS [--all]");
  const folders = fs.readdirSync(corpus, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const other = modelIn(path.join(corpus, "Fox"));
  for (const name of all === "--all" ? folders.map((entry) => entry.name) : SAMPLE) {
    await report(name, check(editor, modelIn(path.join(corpus, name)), other));
  }
  await report("Random edits", checkRandomEdits(tests, corpus));
}

main();
