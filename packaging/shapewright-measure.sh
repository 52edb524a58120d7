#!/bin/sh
# In the archive, this starts the program with the libraries that came with it, whatever the system has.
libraries=${0%/*}/shapewright-libraries
exec "$libraries/loader" --library-path "$libraries" "$libraries/shapewright-measure" "$@"
