# An address, and then a backtrace through the library.
require "set"
p Object.new
Set.new(1)
