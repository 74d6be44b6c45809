// Object.groupBy came with Node 21.
console.log(typeof Object.groupBy);
