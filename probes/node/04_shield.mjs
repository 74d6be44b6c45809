// A job is shielded by not being given the waiter's signal, and not even shutdown aborts it.

import { begin, log, outcome, row, section, shield, sleep, start, stopwatch } from "./_report.mjs";

function startJob(seconds) {
  return start(async (signal) => {
    try {
      await sleep(seconds, signal);
    } catch (error) {
      log("the job is cancelled");
      throw error;
    }
    log("the job finishes");
    return "result";
  });
}

async function abortingTheWaiterSparesTheJob() {
  section("Cancel the waiter");
  const elapsed = stopwatch();
  const job = startJob(0.1);
  const waiter = start((signal) => shield(job.promise, signal));
  waiter.cancel();
  row("awaiting the waiter", await outcome(waiter.promise));
  row("the waiter leaves at", elapsed());
  row("the job, then", job.state);
  row("awaiting the job", await outcome(job.promise));
  row("the job ends at", elapsed());
}

async function abortingTheJobFailsBoth() {
  section("Cancel the job");
  const job = startJob(10);
  const waiter = start((signal) => shield(job.promise, signal));
  job.cancel();
  row("awaiting the waiter", await outcome(waiter.promise));
  row("awaiting the job", await outcome(job.promise));
}

async function aDeadlineFreesTheWaiterOnly() {
  section("A shielded job under a deadline");
  const elapsed = stopwatch();
  const job = startJob(0.25);
  row("outside", await outcome(shield(job.promise, AbortSignal.timeout(50))));
  row("the waiter leaves at", elapsed());
  row("awaiting the job", await outcome(job.promise));
  row("the job ends at", elapsed());
}

function shutdownWaitsForTheJob() {
  section("Shutdown while the job runs");
  const job = startJob(0.1);
  start((signal) => shield(job.promise, signal)).cancel();
  row("the job, as main returns", job.state);
  process.on("exit", () => row("the job, after run()", job.state));
}

begin();
await abortingTheWaiterSparesTheJob();
await abortingTheJobFailsBoth();
await aDeadlineFreesTheWaiterOnly();
shutdownWaitsForTheJob();
