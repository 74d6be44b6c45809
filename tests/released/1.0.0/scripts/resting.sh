#!/bin/sh
# Is excluded.
echo never
