// An aborted signal stays aborted: it cuts every later await that is given it, and no other.

import { begin, describe, log, outcome, row, section, settle, sleep, start, stopwatch } from "./_report.mjs";

async function workThenCleanUp(signal, cleanUp, workSeconds = 10) {
  try {
    await sleep(workSeconds, signal);
  } finally {
    try {
      await cleanUp();
    } catch (error) {
      row("the await in clean-up", "is cut short");
      throw error;
    }
    row("the await in clean-up", "completes");
  }
}

async function finallyWithoutAwaitRunsWhole() {
  section("Clean-up with no await");
  const task = start(async (signal) => {
    try {
      await sleep(10, signal);
    } finally {
      log("clean-up begins");
      log("clean-up ends");
    }
  });
  task.cancel();
  row("awaiting the task", await outcome(task.promise));
}

async function theSameSignalCutsCleanUpAtOnce() {
  section("Clean-up that awaits");
  for (const seconds of [0.05, 0.3]) {
    row("clean-up asks for", `${seconds.toFixed(2)} s`);
    const task = start((signal) => workThenCleanUp(signal, () => sleep(seconds, signal)));
    const elapsed = stopwatch();
    task.cancel();
    await outcome(task.promise);
    row("cancel() to end of task", elapsed());
  }
}

async function aSecondAbortDoesNothing() {
  section("A second cancel() cuts clean-up");
  const task = start((signal) => workThenCleanUp(signal, () => sleep(0.3, signal)));
  let events = 0;
  task.signal.addEventListener("abort", () => events++);
  for (const reason of ["first", "second"]) {
    log(`the ${reason} abort()`);
    task.cancel(reason);
    await settle();
  }
  row("abort events", events);
  row("the signal's reason", describe(task.signal.reason));
  row("awaiting the task", await outcome(task.promise));
}

async function cleanUpWithoutTheSignalCannotBeCut() {
  section("A second cancel() against protected clean-up");
  const task = start((signal) => workThenCleanUp(signal, () => sleep(0.1)));
  const elapsed = stopwatch();
  task.cancel();
  await settle();
  task.cancel();
  const result = await outcome(task.promise);
  row("the task ends at", elapsed());
  row("awaiting the task", result);
}

async function aSwallowedAbortComesAgain() {
  section("A task that swallows the cancel");
  const task = start(async (signal) => {
    await sleep(10, signal).catch(() => log("caught the cancel"));
    row("the next await", await outcome(sleep(0.01, signal)));
    return "value";
  });
  task.cancel();
  row("awaiting the task", await outcome(task.promise));
  row("the signal is still aborted", task.signal.aborted);
}

async function anAbortCannotBeTakenBack() {
  section("cancel() twice, then uncancel() twice");
  log("a signal has a flag and no counter, so there is nothing like uncancel()");
  const task = start((signal) => sleep(10, signal));
  task.cancel();
  task.cancel();
  row("the flag can be cleared", Reflect.set(task.signal, "aborted", false));
  row("awaiting the task", await outcome(task.promise));
}

function nodeWaitsForALeftoverAndAbortsNothing() {
  section("Shutdown with a leftover task");
  const elapsed = stopwatch();
  const leftover = start((signal) => workThenCleanUp(signal, () => sleep(0.3), 0.1));
  process.on("exit", () => {
    row("run() lasts", elapsed());
    row("the leftover task", leftover.state);
  });
  log("main returns");
}

begin();
await finallyWithoutAwaitRunsWhole();
await theSameSignalCutsCleanUpAtOnce();
await aSecondAbortDoesNothing();
await cleanUpWithoutTheSignalCannotBeCut();
await aSwallowedAbortComesAgain();
await anAbortCannotBeTakenBack();
nodeWaitsForALeftoverAndAbortsNothing();
