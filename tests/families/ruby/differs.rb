# Ruby 3.4 prints a hash in another way.
p({ a: 1 })
