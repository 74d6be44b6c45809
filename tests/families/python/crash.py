"""An address, and then a traceback through the library."""

import json

print(object())
json.loads("{")
