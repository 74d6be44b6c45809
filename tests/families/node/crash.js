// More than a pipe holds, a warning with a process id, and then a stack through the library.
console.log("x".repeat(300000));
process.emitWarning("careful");
setImmediate(() => require("fs").readFileSync("absent"));
