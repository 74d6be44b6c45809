// An abort arrives as an ordinary Error, so every catch block swallows it.

import { begin, describe, outcome, row, section, sleep, start } from "./_report.mjs";

function ancestry(value) {
  const prototype = Object.getPrototypeOf(value);
  return prototype ? [prototype.constructor.name, ...ancestry(prototype)] : [];
}

async function whatACancelIs() {
  section("What a cancel is");
  const task = start((signal) => sleep(10, signal));
  task.cancel();
  const error = await task.promise.catch((thrown) => thrown);
  row("a cancel arrives as", describe(error));
  row("its MRO", ancestry(error).join(", "));
  row("subclass of Exception", error instanceof Error);
  row("it is the signal's reason", error === task.signal.reason);
  row("its cause is the signal's reason", error.cause === task.signal.reason);
}

async function whichHandlerCatchesIt() {
  section("Which handler catches it");
  const task = start(async (signal) => {
    try {
      await sleep(10, signal);
    } catch {
      return "catch catches it";
    }
  });
  task.cancel();
  row("the handler for ordinary errors", await task.promise.catch(() => "catch misses it"));
}

async function aCancelBeforeTheFirstStep() {
  section("A cancel before the first step");
  let started = false;

  async function work(signal) {
    started = true;
    await sleep(10, signal);
  }

  row("awaiting the task", await outcome(work(AbortSignal.abort())));
  row("the body started", started);
}

begin();
await whatACancelIs();
await whichHandlerCatchesIt();
await aCancelBeforeTheFirstStep();
