// What the Node probes share: sections, rows and log lines, and a promise with a signal of its own.

import { setImmediate, setTimeout } from "node:timers/promises";

let sections = 0;

export function begin() {
  console.log("Node.js", process.version);
}

export function section(title) {
  console.log(`\n== ${++sections}. ${title}`);
}

export function row(label, value) {
  // Spelt as Python spells them, so that equal answers compare equal in a matrix.
  const shown = typeof value === "boolean" ? (value ? "True" : "False") : value;
  console.log(`  ${label.padEnd(46)}  ${shown}`);
}

export function log(text) {
  console.log(`    | ${text}`);
}

export function sleep(seconds, signal, value) {
  return setTimeout(seconds * 1000, value, { signal });
}

/** Lets everything else run on to its next real wait. */
export function settle() {
  return setImmediate();
}

/**
 * Returns a function that tells the time since now, rounded down to 0.05 s, of which every wait here is a multiple.
 * Node's timers count whole milliseconds, so each may fire one early, or a few late.
 */
export function stopwatch() {
  const start = performance.now();
  return () => `${(Math.floor((performance.now() - start + 3) / 50) * 0.05).toFixed(2)} s`;
}

/** An error by its name, an aggregate as AggregateError[TypeError], a string in quotes. */
export function describe(value) {
  if (value instanceof AggregateError) return `${value.name}[${value.errors.map(describe).join(", ")}]`;
  if (value instanceof Error) return value.name;
  return typeof value === "string" ? `'${value}'` : String(value);
}

/** Awaits the promise and says what it returns or raises. */
export async function outcome(promise) {
  try {
    return `returns ${describe(await promise)}`;
  } catch (error) {
    return `raises ${describe(error)}`;
  }
}

/** Node has no tasks. The nearest thing is an async function that is handed a signal of its own. */
export function start(work) {
  const controller = new AbortController();
  const task = {
    signal: controller.signal,
    cancel: (reason) => controller.abort(reason),
    promise: work(controller.signal),
    state: "running",
  };
  task.promise.then(
    (value) => (task.state = `returned ${describe(value)}`),
    (error) => (task.state = `raised ${describe(error)}`),
  );
  return task;
}

/** Node has no shield either. This stops waiting when the signal is aborted, and leaves the job alone. */
export function shield(job, signal) {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
    job.then(resolve, reject);
  });
}
