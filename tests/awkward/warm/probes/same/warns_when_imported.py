"""This warning is shown only when __main__ does the importing."""

import json
import warnings

import _deprecated

print(json.dumps(_deprecated.NAME), warnings.filters[0])
