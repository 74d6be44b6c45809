"""When this prints depends on the collector, and so on the imports made ahead."""

import json


def generator():
    try:
        yield
    finally:
        print("closed")


json.kept = generator()
next(json.kept)
