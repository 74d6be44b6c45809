#!/bin/sh
# Ends in an empty line.
echo one
echo
