"""Ends in an exception."""

import json

json.loads("{")
