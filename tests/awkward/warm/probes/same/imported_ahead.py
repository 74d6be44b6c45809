"""The same modules are there, in the same order."""

import asyncio
import json
import sys

print(*sys.modules)
print(*globals(), sys.path[0], sys.argv[1:])
print(json.dumps(asyncio.run(asyncio.sleep(0.001, "slept"))))
