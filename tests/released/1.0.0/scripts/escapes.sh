#!/bin/sh
# Prints what is not plain text, and what later releases use as markers.
printf 'a\r\n\377 \033[0m отмена\n<exit 1> <no newline>\n<stderr>\n<file a>\n<signal SIGABRT>\nlast'
