// Corners of cancellation whose behaviour changed from one version of Node to the next.

import { getMaxListeners } from "node:events";

import { begin, describe, row, section } from "./_report.mjs";

const yesNo = (fact) => (fact ? "yes" : "no");

function whenACombinedSignalIsAborted() {
  section("AbortSignal.any");
  const first = new AbortController();
  const second = new AbortController();
  const either = AbortSignal.any([first.signal, second.signal]);
  first.signal.addEventListener("abort", () => {
    row("aborted yet in its source's listener", yesNo(either.aborted));
    second.abort("second");
  });
  first.abort("first");
  row("its reason, if that listener aborts another", describe(either.reason));
}

function howManyListenersASignalTakes() {
  section("Listeners");
  row("limit before the leak warning", getMaxListeners(new AbortController().signal) || "none");
}

function compiles(source) {
  try {
    new Function(source);
    return true;
  } catch {
    return false;
  }
}

function whatThereIsForCleanUp() {
  section("Features");
  row("Promise.withResolvers exists", yesNo("withResolvers" in Promise));
  row("AsyncDisposableStack exists", yesNo("AsyncDisposableStack" in globalThis));
  row("await using compiles", yesNo(compiles("async () => { await using resource = null; }")));
}

begin();
whenACombinedSignalIsAborted();
howManyListenersASignalTakes();
whatThereIsForCleanUp();
