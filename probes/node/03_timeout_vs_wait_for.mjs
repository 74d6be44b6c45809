// A deadline is an AbortError inside and outside; only its cause tells that time ran out.

import { begin, describe, log, outcome, row, section, sleep, start, stopwatch } from "./_report.mjs";

async function slowBody(signal) {
  try {
    await sleep(10, signal);
  } catch (error) {
    row("inside", `raises ${describe(error)}`);
    throw error;
  }
}

async function reportTheError(block) {
  const error = await block.catch((thrown) => thrown);
  row("outside", `raises ${describe(error)}`);
  row("its __cause__", describe(error.cause));
}

async function theDeadlineIsTheCause() {
  section("The deadline fires");
  const elapsed = stopwatch();
  await reportTheError(slowBody(AbortSignal.timeout(50)));
  row("the block lasts", elapsed());
}

async function aRaceAbandonsTheBody() {
  section("The deadline fires under wait_for");
  log("the nearest thing to wait_for is Promise.race against a timer");
  const body = start((signal) => sleep(0.15, signal, "value"));
  const elapsed = stopwatch();
  const result = await outcome(Promise.race([body.promise, sleep(0.05, undefined, "too slow")]));
  row("the block lasts", elapsed());
  row("outside", result);
  row("the body, then", body.state);
  row("awaiting the body", await outcome(body.promise));
}

async function aSwallowedDeadlineCutsTheNextAwait() {
  section("The body swallows the cancel and works on");
  const elapsed = stopwatch();
  const limit = AbortSignal.timeout(50);

  async function block() {
    await sleep(10, limit).catch(() => {});
    return sleep(0.1, limit, "value");
  }

  row("outside", await outcome(block()));
  row("the block lasts", elapsed());
  row("expired()", limit.aborted);
}

async function anOutsideAbortHasAnotherCause() {
  section("A cancel from outside");
  const task = start((signal) => slowBody(AbortSignal.any([signal, AbortSignal.timeout(5000)])));
  task.cancel();
  await reportTheError(task.promise);
}

async function theFirstReasonWins() {
  section("A cancel from outside, in the same turn as the deadline");
  const limit = AbortSignal.timeout(10);
  const task = start((signal) => slowBody(AbortSignal.any([signal, limit])));
  limit.addEventListener("abort", () => queueMicrotask(task.cancel));
  await reportTheError(task.promise);
  row("expired()", limit.aborted);
}

async function aNewSignalGivesCleanUpABudget() {
  section("A deadline inside a cancelled task's clean-up");
  const task = start(async (signal) => {
    try {
      await sleep(10, signal);
    } finally {
      log("clean-up begins");
      row("the bounded clean-up", await outcome(sleep(10, AbortSignal.timeout(50))));
    }
  });
  const elapsed = stopwatch();
  task.cancel();
  row("awaiting the task", await outcome(task.promise));
  row("cancel() to end of task", elapsed());
}

async function anEarlyErrorLeavesAtOnce() {
  section("The body fails before the deadline");

  async function failingBody(signal) {
    await sleep(0.05, signal);
    throw new RangeError();
  }

  const elapsed = stopwatch();
  row("outside", await outcome(failingBody(AbortSignal.timeout(200))));
  row("the block lasts", elapsed());
}

begin();
await theDeadlineIsTheCause();
await aRaceAbandonsTheBody();
await aSwallowedDeadlineCutsTheNextAwait();
await anOutsideAbortHasAnotherCause();
await theFirstReasonWins();
await aNewSignalGivesCleanUpABudget();
await anEarlyErrorLeavesAtOnce();
