// Promise.all is no task group: it reports the first error, and aborts nobody.

import { begin, describe, outcome, row, section, sleep, start, stopwatch } from "./_report.mjs";

async function fail(error, after) {
  if (after > 0) await sleep(after);
  throw error;
}

async function sibling(name, cancelled, signal) {
  try {
    await sleep(0.2, signal);
  } catch (error) {
    cancelled.push(name);
    throw error;
  }
}

/** Runs two siblings and the other children under Promise.all, and tells how they ended. */
function startGroup(otherChildren) {
  const cancelled = [];
  let children;
  const group = start((signal) => {
    children = [...otherChildren(signal), sibling("a", cancelled, signal), sibling("b", cancelled, signal)];
    return Promise.all(children);
  });
  group.cancelledSiblings = () => Promise.allSettled(children).then(() => cancelled.join(", ") || "none");
  return group;
}

async function oneFailureAbortsNobody() {
  section("One child fails");
  const elapsed = stopwatch();
  const group = startGroup(() => [fail(new RangeError(), 0.05)]);
  row("the group", await outcome(group.promise));
  row("the group lasts", elapsed());
  row("siblings cancelled", await group.cancelledSiblings());
}

async function theSecondFailureIsLost() {
  section("Two children fail in one turn");
  const children = [fail(new RangeError(), 0), fail(new TypeError(), 0)];
  row("the group", await outcome(Promise.all(children)));
  const results = await Promise.allSettled(children);
  row("Promise.allSettled keeps", results.map((result) => describe(result.reason)).join(", "));
}

async function anAbortedChildIsAFailure() {
  section("A child ends as cancelled");
  const group = startGroup(() => [sleep(10, AbortSignal.abort())]);
  row("the group", await outcome(group.promise));
  row("siblings cancelled", await group.cancelledSiblings());
}

async function anOutsideAbortReachesAllWhoHaveTheSignal() {
  section("The parent is cancelled from outside");
  const group = startGroup(() => []);
  group.cancel();
  row("the group", await outcome(group.promise));
  row("siblings cancelled", await group.cancelledSiblings());
}

async function anErrorInCleanUpReplacesTheAbort() {
  section("The parent is cancelled, and a child fails in clean-up");

  async function failInCleanUp(signal) {
    try {
      await sleep(10, signal);
    } finally {
      throw new RangeError();
    }
  }

  const group = start((signal) => Promise.all([failInCleanUp(signal)]));
  group.cancel();
  row("the group", await outcome(group.promise));
}

async function promiseAllIsGather() {
  section("The same failure under gather");
  const survivor = start((signal) => sleep(0.2, signal, "finished"));
  row("gather", await outcome(Promise.all([survivor.promise, fail(new RangeError(), 0.05)])));
  row("the sibling, then", survivor.state);
  row("awaiting the sibling", await outcome(survivor.promise));
}

begin();
await oneFailureAbortsNobody();
await theSecondFailureIsLost();
await anAbortedChildIsAFailure();
await anOutsideAbortReachesAllWhoHaveTheSignal();
await anErrorInCleanUpReplacesTheAbort();
await promiseAllIsGather();
