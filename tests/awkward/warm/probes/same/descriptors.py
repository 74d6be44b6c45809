"""Nothing of the parent's is open, and the streams are of the same kinds."""

import os
import sys

print(os.open(os.devnull, os.O_RDONLY), sorted(os.listdir("/dev/fd")), repr(sys.stdin.read()))
for stream in sys.stdin, sys.stdout, sys.stderr:
    print(stream, stream.seekable(), stream.isatty(), os.get_blocking(stream.fileno()))
