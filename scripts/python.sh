# Sourced by run and test. Sets $python to the first Python that is new enough.
for python in python3 python python3.15 python3.14 python3.13 python3.12 python3.11; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
done
echo "Hexfire needs Python 3.11 or later, and found $(python3 --version 2>/dev/null || echo none)." \
    "Get it from https://www.python.org/downloads/" >&2
exit 1
