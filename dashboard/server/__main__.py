"""Started by `floorcall dashboard`, which has checked the arguments: ADDRESS PORT [NAME...]."""

import sys

if __name__ == "__main__":
    from dashboard.server.serving import serve

    address, port, *names = sys.argv[1:]
    serve(address, int(port), names)
