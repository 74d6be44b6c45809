# An address, and then a backtrace through the library.
use Carp;
use File::Find;
print {*STDOUT} [], "\n";
find(sub { confess "found" }, ".");
